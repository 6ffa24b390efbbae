// Words that a pane shares with its details.

import { waitInWords } from '../../analysis/report/current-step.ts';
import { type AgentReport, agentById, type Report, type WorktreeReport } from '../../analysis/report/report.ts';
import type { Asker } from '../../analysis/report/spending.ts';
import { blindSpotInWords, whoIs } from '../../analysis/report/words.ts';
import { gapInWords } from '../../analysis/session/gaps.ts';
import { isBusy } from '../../analysis/session/status.ts';
import type { Turn } from '../../analysis/turns/turns.ts';
import { duration, markedDollars } from '../../basics/figures.ts';
import { sum } from '../../basics/lists.ts';
import type { Shown } from '../shown.ts';
import { toolInWords } from './activity.ts';
import { dim, dotted, type Line, span } from './line.ts';
import { WARNING } from './marks.ts';

const MODES: Readonly<Record<string, string>> = {
  default: 'asks before edits',
  acceptEdits: 'edits without asking',
  plan: 'plan mode',
  auto: 'auto mode',
  dontAsk: 'denies what no rule allows',
  bypassPermissions: 'never asks',
};

export function modeInWords({ session: { permissionMode: mode = '' } }: Report): Line {
  const words = Object.hasOwn(MODES, mode) ? (MODES[mode] ?? mode) : mode;
  return mode === 'bypassPermissions' ? span(words, WARNING) : dim(words);
}

/** Who asks for what, while the session waits. */
export function askInWords(report: Report): string {
  const { waitingOn } = report.session;
  if (!waitingOn) return waitInWords(report);
  const { agentId, tool, input } = waitingOn;
  return `${whoIs(report, agentId)} asks: ${tool === 'AskUserQuestion' ? input : `${toolInWords(tool)} ${input}`}`.trim();
}

export const hasTurnEnded = ({ session }: Report): boolean => !isBusy(session.status);

/** After a rewind it need not be the latest turn that has any words. */
export const turnOfLastWords = ({ turns, session }: Report): Turn | undefined =>
  turns.findLast(({ lastWords }) => lastWords && lastWords.text === session.lastWords);

/** Why some of the run's calls may be missing. That it is still going on is no such reason. */
export const whyCallsAreMissing = ({ coverage }: Report): string[] =>
  coverage.calls.filter(({ kind }) => kind !== 'unfinished').map(gapInWords);

export const timeWorked = ({ stints }: AgentReport, now: number): string =>
  stints[0]?.from ? duration(sum(stints, ({ from, to = now }) => to - from)) : '';

/** How long it took, or has taken so far. */
export function timeOfTurn({ report, now }: Shown, turn: Turn): string {
  const isRunning = turn === report.turns.at(-1) && !hasTurnEnded(report);
  const end = turn.endedAt ?? (isRunning ? now : undefined);
  return turn.at && end ? duration(end - turn.at) : '';
}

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
