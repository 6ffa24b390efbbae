import { alertsOfBoard } from '../runtime/monitor/alerts.ts';
import type { Board } from '../runtime/monitor/board.ts';
import type { Channel } from '../runtime/monitor/channel.ts';
import { alertHandler } from './alert-handler.ts';
import { hasScreen } from './has-screen.ts';
import type { ShowFlags } from './show-flags.ts';

/** The screen on a terminal, and plain lines anywhere else. */
export async function show(channel: Channel, flags: ShowFlags): Promise<void> {
  if (hasScreen()) await (await import('./screen.ts')).runScreen(channel, flags);
  else await (await import('./narrate.ts')).narrate(channel, flags);
}

/** The alerts cover every row, also while one of them is open, so the screen raises none of its own. */
export async function showBoard(board: Board, flags: ShowFlags): Promise<void> {
  const onAlert = alertHandler(flags);
  const stopAlerts = onAlert && alertsOfBoard(board, onAlert);
  try {
    if (!hasScreen()) return await (await import('./narrate-jobs.ts')).narrateJobs(board);
    const { runScreen } = await import('./screen.ts');
    await runScreen(board, { ...flags, notify: false, onAlert: undefined });
  } finally {
    stopAlerts?.();
  }
}
