// A session or a job as one row of a board.

import { type Problem, problemsOf } from '../../analysis/report/problems.ts';
import type { Report } from '../../analysis/report/report.ts';
import { type ResultPhrase, resultPhrases } from '../../analysis/report/result-words.ts';
import { isBusy, isOver, type Status } from '../../analysis/session/status.ts';
import type { Checked } from '../../analysis/trust/checked.ts';
import type { OpenCall } from '../../analysis/work/open-calls.ts';
import type { CostBasis } from '../../basics/figures.ts';
import { urgencyOf } from '../../client/records/registry.ts';
import type { Match } from '../search/search.ts';

/** Until its files have been read, it has only what the registry and its transcript's two ends tell. */
export interface Listing {
  readonly id: string;
  /** What the person called a job. */
  readonly name?: string;
  readonly title?: string;
  readonly cwd?: string;
  /** Its folder, or for a worktree the main checkout. */
  readonly project?: string;
  readonly branch?: string;
  readonly tmux?: string;
  readonly updatedAt: number;
  readonly status?: Status;
  readonly statusSince?: number;
  readonly waitingFor?: string;
  readonly waitingOn?: OpenCall;
  readonly outcome?: 'success' | 'error';
  readonly error?: string;
  readonly lastPrompt?: string;
  readonly lastWords?: string;
  readonly model?: string;
  /** Every model on its bill. */
  readonly models?: readonly string[];
  readonly contextTokens?: number;
  /** Where the client compacts, or else the model's window. */
  readonly contextLimit?: number;
  readonly cost?: { readonly usd: number; readonly basis: CostBasis };
  /** Errors, warnings and denials, the gravest first. */
  readonly problems?: readonly Problem[];
  readonly work?: { readonly calls: number; readonly failedCalls: number; readonly files: readonly string[] };
  /** What its work has come to. Absent while a turn goes on. */
  readonly result?: { readonly checked: Checked; readonly phrases: readonly ResultPhrase[] };
  /** Kept only while the session goes on, since a board may list thousands that are over. */
  readonly report?: Report;
  /** Why a search lists it. */
  readonly match?: Match;
  /** The text typed on the board, if it was found in its transcript. */
  readonly foundFor?: string;
  /** Why it cannot be read. */
  readonly fault?: string;
  /** The fault is only that its log has no record yet. */
  readonly isUnwritten?: boolean;
}

/** More than a preview has room for. */
const FILES_KEPT = 20;

export function listingOf(report: Report): Listing {
  const { session, main, cost, work } = report;
  const { cwd, branch, updatedAt, status, statusSince, waitingFor, waitingOn, outcome, error, lastWords } = session;
  return {
    ...{ cwd, branch, updatedAt, status, statusSince, waitingFor, waitingOn, outcome, error, lastWords },
    id: session.id ?? '',
    title: session.title ?? session.opening,
    lastPrompt: report.turns.at(-1)?.prompt.text,
    model: main.model ?? main.requestedModel,
    models: [...cost.byModel.keys()],
    contextTokens: main.contextTokens,
    contextLimit: main.compactsAt ?? main.contextWindow,
    cost: { usd: cost.totalUsd, basis: cost.basis },
    problems: problemsOf(report).filter(({ kind }) => kind !== 'info'),
    work: {
      calls: work.calls,
      failedCalls: work.failedCalls,
      files: work.files.slice(0, FILES_KEPT).map(({ path }) => path),
    },
    result: isBusy(status) ? undefined : { checked: report.trust.checked, phrases: resultPhrases(report) },
    report: isOver(status) ? undefined : report,
  };
}

/** When it entered its status, or else when it was last heard of. */
export const sinceOf = ({ statusSince, updatedAt }: Listing): number => statusSince ?? updatedAt;

/** Those that wait for you, the other live ones, and then the latest. Live rows keep their order while they work. */
export const byUrgency = (a: Listing, b: Listing): number =>
  urgencyOf(b.status) - urgencyOf(a.status) ||
  (a.status === 'waiting' ? sinceOf(a) - sinceOf(b) : sinceOf(b) - sinceOf(a));
