import { counted } from '../../basics/figures.ts';
import { agentById, type Report, type WorktreeReport } from '../../report/report.ts';
import { blindSpotInWords, whoIs } from '../../report/words.ts';
import { DIM, dim, dotted, type Line, line, paragraph, spaces, span, spread } from '../draw/line.ts';
import { WARNING } from '../draw/marks.ts';
import type { PaneOf, Row } from './pane.ts';

/** Redaction can give several the same name, so the place in the list is part of the key. */
export const keyOfWorktree = (report: Report, tree: WorktreeReport): string =>
  report.redacted ? String(report.worktrees.indexOf(tree)) : tree.path;

const isBlind = ({ unseenFiles, unseenCount, isCheckout }: WorktreeReport) =>
  !isCheckout && unseenFiles.length + unseenCount > 0;

export function ownerOfWorktree(report: Report, tree: WorktreeReport): Line {
  const agent = agentById(report, tree.agentId);
  if (agent) return dotted(whoIs(report, agent.id), dim(agent.status));
  return dim(tree.isCheckout ? 'this session' : "not this session's");
}

function whyNone({ worktreesUnknown, subagents }: Report): string {
  if (worktreesUnknown) return `not known: ${worktreesUnknown}`;
  return subagents.some(({ isolated }) => isolated) ? 'none left on disk' : 'none';
}

export const worktreesPane: PaneOf = ({ report }, width) => {
  const { worktrees } = report;
  if (worktrees.length === 0) return { brief: dim(whyNone(report)), rows: [] };

  const rowOf = (tree: WorktreeReport): Row => ({
    key: keyOfWorktree(report, tree),
    subject: { kind: 'worktree', key: keyOfWorktree(report, tree) },
    forms: () => {
      const style = isBlind(tree) ? WARNING : DIM;
      const heading = spread(span(tree.name), ownerOfWorktree(report, tree), width);
      const sight = span(blindSpotInWords(tree), style);
      return [
        [dotted(tree.agentId ? whoIs(report, tree.agentId) : tree.name, sight)],
        [heading, line(spaces(2), sight)],
        [heading, ...paragraph(blindSpotInWords(tree), width, style, spaces(2))],
      ];
    },
  });
  const blind = worktrees.filter(isBlind).length;
  return {
    brief: dotted(counted(worktrees.length, 'worktree'), blind > 0 && span(`${blind} behind`, WARNING)),
    rows: worktrees.toSorted((a, b) => Number(b.agentId !== undefined) - Number(a.agentId !== undefined)).map(rowOf),
  };
};
