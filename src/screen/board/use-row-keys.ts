import { isOver } from '../../analysis/session/status.ts';
import type { Board } from '../../runtime/monitor/board.ts';
import type { Listing } from '../../runtime/monitor/listing.ts';
import { useKeys } from '../hooks/use-keys.tsx';
import { useScreen } from '../hooks/use-screen.ts';

/** The keys that lead from the selected row back to its session. */
export function useRowKeys(board: Board | undefined, selected: Listing | undefined): void {
  const { host, say, copy } = useScreen();
  const { id = '', status, tmux } = selected ?? {};
  const isSession = selected !== undefined && board?.scope.kind === 'sessions';

  const jump = () => board?.jumpTo(id) || say('That pane is not in this tmux server.');
  const reopen = () => board?.resumeInWindow(id) || say('tmux could not open a window.');
  useKeys({
    jumpToPane: host.isInTmux && tmux !== undefined && jump,
    copyResume: isSession && (() => copy(board.resumeCommand(id) ?? '', 'the command that resumes it.')),
    // A live session is not resumed, since two clients would then write to one transcript.
    resume: isSession && host.isInTmux && isOver(status) && reopen,
  });
}
