// Words that a pane shares with its details.
import { duration, markedDollars } from '../../basics/figures.ts';
import { sum } from '../../basics/lists.ts';
import { type AgentReport, agentById, type Report, type WorktreeReport } from '../../report/report.ts';
import type { Asker } from '../../report/spending.ts';
import { blindSpotInWords, whoIs } from '../../report/words.ts';
import { dim, dotted, type Line } from './line.ts';

export const timeWorked = ({ stints }: AgentReport, now: number): string =>
  stints[0]?.from ? duration(sum(stints, ({ from, to = now }) => to - from)) : '';

export const askerCost = ({ usd, basis }: Asker): string => markedDollars(usd, basis);

export const isOwnWorktree = ({ agentId, isCheckout }: WorktreeReport): boolean => agentId !== undefined || isCheckout;

/** Another session's worktree is not meant to see this one's work. */
export const stateOfWorktree = (tree: WorktreeReport): string =>
  isOwnWorktree(tree) ? blindSpotInWords(tree) : (tree.branch ?? 'no branch');

export function ownerOfWorktree(report: Report, tree: WorktreeReport): Line {
  const agent = agentById(report, tree.agentId);
  if (agent) return dotted(whoIs(report, agent.id), dim(agent.status));
  return dim(tree.isCheckout ? 'this session' : "not this session's");
}
