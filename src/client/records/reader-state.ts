import { MINUTE } from '../../basics/figures.ts';
import { worktreeAround } from '../worktree-paths.ts';
import type { ChainState } from './chain.ts';
import type { CopyState } from './copies.ts';
import type { Event, Origin, Thread, Total } from './events.ts';
import type { LatestReplies } from './reply-ids.ts';
import type { Awaited } from './row.ts';

/** All that one record needs to know of those before it. Plain data, so that reading can resume from a checkpoint. */
export interface ReaderState {
  origin?: Origin;
  sessionId: string;
  seq: number;
  at: number;
  /** The latest time so far, since the clock last stepped back. */
  latestAt: number;
  startCwd?: string;
  cwd?: string;
  version?: string;
  branch?: string;
  mode?: string;
  /** Whether a record has been seen that a run can begin with. */
  hasBegun: boolean;
  copies: CopyState;
  latestReplies: LatestReplies;
  awaited: Awaited[];
  chain: ChainState;
  /** Totals that await the next timed record. */
  openTotals: Total[];
  /** Events that await the next record to learn their session. */
  held: Event[];
  betweenRuns: boolean;
  /** Client 1.0 writes subagents inline and unnamed: each row's uuid, to that of its chain's first row. */
  sidechains: Record<string, Thread>;
}

/** Only a subagent's file comes with its session's id. */
export const initialState = (sessionId = ''): ReaderState => ({
  origin: sessionId ? 'transcript' : undefined,
  sessionId,
  seq: 0,
  at: 0,
  latestAt: 0,
  hasBegun: Boolean(sessionId),
  copies: { phase: 'opening' },
  latestReplies: {},
  awaited: [],
  chain: {},
  openTotals: [],
  held: [],
  betweenRuns: !sessionId,
  sidechains: {},
});

/** A log's next session is another run, with a clock and a folder of its own. */
export function setSession(state: ReaderState, sessionId: string): void {
  if (state.origin === 'log' && sessionId !== state.sessionId) {
    const hasBegun = state.hasBegun && !state.sessionId;
    Object.assign(state, { at: 0, latestAt: 0, mode: undefined, startCwd: undefined, cwd: undefined, hasBegun });
  }
  state.sessionId = sessionId;
}

/** Rows are written a little out of order. A longer step back means that a clock was wrong. */
export const MOST_DISORDER = 10 * MINUTE;

export function setTime(state: ReaderState, time: number): void {
  state.latestAt = time < state.latestAt - MOST_DISORDER ? time : Math.max(state.latestAt, time);
  // A log is in order of writing, but its times come from several threads.
  state.at = state.origin === 'log' ? state.latestAt : time;
}

/** A `cd` into one of the project's folders does not move the session. Entering a worktree does. */
const isSubfolder = (path: string, parent: string | undefined) =>
  parent !== undefined && path.startsWith(`${parent}/`) && !worktreeAround(path.slice(parent.length));

export function setFolder(state: ReaderState, cwd: string, startCwd = cwd): void {
  state.startCwd ??= startCwd;
  if (isSubfolder(cwd, state.startCwd)) state.cwd = state.startCwd;
  else if (!isSubfolder(cwd, state.cwd)) state.cwd = cwd;
}
