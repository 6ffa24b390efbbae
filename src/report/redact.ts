import type { Show } from '../findings/finding.ts';
import type { Mark } from '../formats/events.ts';
import type { ToolUse } from '../session/subagents.ts';
import type { Report } from './report.ts';

export const HIDDEN = '[hidden]';

export const textFilter = (redacting: boolean | undefined): Show => (redacting ? () => HIDDEN : (text) => text);

export const hide = (text: string | undefined): string | undefined => (text ? HIDDEN : text);

/** The client's stock reasons, such as `permission prompt`, are plain words. Anything else may quote a command. */
export const hideReason = (reason: string | undefined): string | undefined =>
  reason && /^(permission prompt|input needed|dialog open|worker request|sandbox request)$/.test(reason)
    ? reason
    : hide(reason);

const hideTool = (use: ToolUse): ToolUse => ({ ...use, summary: hide(use.summary) ?? '' });

/** A title or a file's name is its mark's id too. */
function hideMark(mark: Mark): Mark {
  if (mark.type === 'title') return { ...mark, id: mark.type, text: HIDDEN };
  if ('file' in mark) return { ...mark, id: mark.type, file: HIDDEN };
  return 'text' in mark ? { ...mark, text: HIDDEN } : mark;
}

/** Hides titles, paths, commands, descriptions and error texts. Findings hide their own, as they are worded. */
export function redact(report: Report): Report {
  const { session, main } = report;
  return {
    ...report,
    redacted: true,
    session: {
      ...session,
      title: hide(session.title),
      opening: hide(session.opening),
      cwd: hide(session.cwd),
      error: hide(session.error),
      waitingFor: hideReason(session.waitingFor),
    },
    main: { ...main, lastTool: main.lastTool && hideTool(main.lastTool) },
    subagents: report.subagents.map((agent) => ({
      ...agent,
      description: hide(agent.description),
      worktreePath: hide(agent.worktreePath),
      recentTools: agent.recentTools.map(hideTool),
      choice: { ...agent.choice, chain: agent.choice.chain.map((link) => ({ ...link, where: hide(link.where) })) },
    })),
    consultations: report.consultations.map((asked) => ({ ...asked, source: undefined })),
    worktrees: report.worktrees.map((worktree) => ({
      ...worktree,
      name: worktree.agentId ? `agent-${worktree.agentId}` : HIDDEN,
      path: HIDDEN,
      branch: hide(worktree.branch),
      unseenFiles: worktree.unseenFiles.map(() => HIDDEN),
      unseenCommits: worktree.unseenCommits.map((commit) => ({ ...commit, subject: HIDDEN })),
    })),
    denials: report.denials.map((denial) => ({ ...denial, input: HIDDEN })),
    changes: [],
    marks: report.marks.map(hideMark),
  };
}
