import type { Problem } from '../analysis/report/problems.ts';
import type { AgentReport, Report, WorktreeReport } from '../analysis/report/report.ts';
import type { ChangedFile } from '../analysis/work/work.ts';
import type { CostBasis } from '../basics/figures.ts';

export interface TodayTotal {
  readonly usd: number;
  readonly basis: CostBasis;
  readonly sessions: number;
  /** Why history is storing nothing, if so. */
  readonly storeFault?: string;
}

/** The run as the screen shows it. Panes and details are drawn from this alone. */
export interface Shown {
  readonly report: Report;
  readonly now: number;
  /** Without those that were dismissed. */
  readonly problems: readonly Problem[];
  readonly dismissedCount: number;
  /** The main thread's latest text. It is whole once the turn has ended. */
  readonly lastWords?: string;
  /** Over all sessions. */
  readonly today?: TodayTotal;
}

/** What a page of details is about. It holds a key, since the page follows its subject through later reports. */
export type Subject =
  | { readonly kind: 'main' | 'cost' | 'tools' | 'work' }
  | { readonly kind: 'agent' | 'worktree' | 'file' | 'problem' | 'turn' | 'answer'; readonly key: string }
  /** A row of the activity, with its repeats, or a single call by its id. */
  | { readonly kind: 'entry' | 'call'; readonly key: string }
  | { readonly kind: 'advice'; readonly agentId: string | null };

export const keyOfSubject = (subject: Subject): string => Object.values(subject).join();

/** An agent's id changes once its launch is tied to its file. Its call's id does not. */
export const keyOfAgent = (agent: AgentReport): string => agent.callId ?? agent.id;

/** Redaction can give several worktrees one path, so then the key is the place in the list. */
export const keyOfWorktree = (report: Report, tree: WorktreeReport): string =>
  report.redacted ? String(report.worktrees.indexOf(tree)) : tree.path;

export const keyOfFile = (report: Report, file: ChangedFile, index: number): string =>
  report.redacted ? String(index) : file.path;

/** A warning dismissed in one session still shows in the next. */
export const keyOfDismissal = ({ session }: Report, problem: Problem): string => `${session.id}:${problem.key}`;
