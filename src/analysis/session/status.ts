import { MINUTE } from '../../basics/figures.ts';
import { bySeq, type Mark, type Reply, type Total } from '../../client/records/events.ts';
import type { LiveStatus } from '../../client/records/registry.ts';
import { ofType } from './marks.ts';
import type { Evidence } from './session-facts.ts';

export type Status = LiveStatus | 'ended' | 'lost';

/** What is known of the client's process, apart from its records. */
export type Presence =
  | { readonly kind: 'live'; readonly status?: LiveStatus; readonly waitingFor?: string; readonly since?: number }
  /** Its registry entry names a dead process, or its pipe has closed. */
  | { readonly kind: 'gone' }
  | { readonly kind: 'unknown' };

export const isOver = (status: Status | undefined): boolean => status === 'ended' || status === 'lost';

export interface Turn {
  readonly finished: boolean;
  readonly outcome?: 'success' | 'error';
  readonly error?: string;
  /** The client wrote its closing total, as it does on exit. */
  readonly closed: boolean;
}

const LOST_AFTER = 30 * MINUTE;
/** Older clients never say why a reply stopped, so a last reply that calls no tool is taken as the end after this. */
const SETTLED_AFTER = MINUTE;

interface TurnFacts {
  readonly marks: readonly Mark[];
  readonly lastWork: Reply | undefined;
  readonly totals: readonly Total[];
  readonly quietFor: number;
}

export function lastTurnOf(
  { inputKind }: Pick<Evidence, 'inputKind'>,
  { marks, lastWork, totals, quietFor }: TurnFacts,
): Turn {
  const state = totals.findLast(({ result }) => !result);
  const closed = state !== undefined && state.until === undefined;
  const opening = ofType(marks, 'prompt', 'request').findLast((mark) => mark.type === 'prompt' || mark.opensTurn);
  const ending = ofType(marks, 'failure', 'interrupt').at(-1);
  const last = [opening, lastWork, ending]
    .filter((step) => step !== undefined)
    .sort(bySeq)
    .at(-1);

  const closing = totals.findLast(({ result }) => result);
  if (closing && (!last || last.seq < closing.seq)) {
    const error = closing.result?.error;
    return { finished: true, outcome: error === undefined ? 'success' : 'error', error: error || undefined, closed };
  }
  // A log's turn is over only when its result says so.
  if (!last || (inputKind !== 'transcript' && !closed)) return { finished: false, closed };
  if (last.kind === 'mark' && last.type === 'failure')
    return { finished: true, outcome: 'error', error: last.text, closed };
  if (last.kind === 'reply' && last.stop && last.stop !== 'tool_use' && last.stop !== 'pause_turn') {
    return { finished: true, outcome: 'success', closed };
  }
  const turnEnd = ofType(marks, 'turn-end').at(-1);
  const finished =
    last === ending ||
    (turnEnd !== undefined && last.seq < turnEnd.seq) ||
    (last.kind === 'reply' && !last.usesTool && quietFor > SETTLED_AFTER);
  return { finished, closed };
}

export function statusOf(
  evidence: Pick<Evidence, 'superseded'>,
  turn: Turn,
  presence: Presence,
  agentsRun: boolean,
  quietFor: number,
): Status {
  const done = turn.finished && !agentsRun;
  // A live process may be a later run of the same session.
  if (evidence.superseded) return turn.finished ? 'ended' : 'lost';
  if (presence.kind === 'live') return presence.status ?? (done ? 'idle' : 'working');
  if (turn.closed || done) return 'ended';
  return presence.kind === 'gone' || quietFor > LOST_AFTER ? 'lost' : 'working';
}
