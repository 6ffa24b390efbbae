import { MINUTE } from '../../basics/figures.ts';
import type { HookStop, Mark, Reply, Total } from '../../client/records/events.ts';
import type { LiveStatus } from '../../client/records/registry.ts';
import { ofType, opensTurn } from './marks.ts';
import type { Evidence } from './session-facts.ts';

export type Status = LiveStatus | 'ended' | 'lost';

/** What is known of the client's process, apart from its records. */
export type Presence =
  | { readonly kind: 'live'; readonly status?: LiveStatus; readonly waitingFor?: string; readonly since?: number }
  /** Its registry entry names a dead process, or its pipe has closed. */
  | { readonly kind: 'gone' }
  | { readonly kind: 'unknown' };

export const isBusy = (status: Status | undefined): boolean => status === 'working' || status === 'waiting';

export const isOver = (status: Status | undefined): boolean => status === 'ended' || status === 'lost';

export interface LastTurn {
  readonly finished: boolean;
  /** There has been no turn yet. */
  readonly isUnstarted?: boolean;
  readonly outcome?: 'success' | 'error';
  readonly error?: string;
  /** The client has exited: it wrote its closing total, or `run` stopped it. */
  readonly closed: boolean;
  readonly hookStop?: HookStop;
  /** The rule for which `run` stopped the job. */
  readonly stoppedFor?: string;
}

export const LOST_AFTER = 30 * MINUTE;
/** Older clients never say why a reply stopped, so a last reply that calls no tool is taken as the end after this. */
export const SETTLED_AFTER = MINUTE;

interface TurnFacts {
  readonly marks: readonly Mark[];
  readonly lastWork: Reply | undefined;
  readonly hasOpenCalls: boolean;
  readonly totals: readonly Total[];
  readonly quietFor: number;
}

type Ending = Pick<LastTurn, 'finished' | 'outcome' | 'error'>;
type Step = Reply | Mark;

const SUCCEEDED: Ending = { finished: true, outcome: 'success' };

/** After one of these the client asks again, or records an error. */
const UNFINISHED_STOPS = new Set(['tool_use', 'pause_turn', 'max_tokens', 'refusal', 'model_context_window_exceeded']);

export const endsTurn = ({ stop }: Reply): boolean => stop !== undefined && !UNFINISHED_STOPS.has(stop);

/** The main thread's latest reply, or the latest mark that starts or stops its work. */
function lastStepOf({ marks, lastWork }: TurnFacts): Step | undefined {
  const mark = ofType(marks, 'prompt', 'request', 'sent-back', 'failure', 'interrupt', 'hook-stop').findLast(opensTurn);
  return mark && (!lastWork || lastWork.seq <= mark.seq) ? mark : lastWork;
}

/** How a transcript's own rows say that the turn ended. */
function endingAfter(last: Step, { marks, hasOpenCalls, quietFor }: TurnFacts): Ending {
  const ends = ofType(marks, 'turn-end').filter(({ seq }) => seq > last.seq);
  if (last.kind === 'reply') {
    if (endsTurn(last)) return SUCCEEDED;
    if (ends.length === 0) return { finished: !last.stop && !last.usesTool && quietFor > SETTLED_AFTER };
  } else if (last.type === 'failure') return { finished: true, outcome: 'error', error: last.text };
  else if (last.type === 'interrupt' || last.type === 'hook-stop') return { finished: true };
  else if (last.type === 'prompt' && last.isCommand) {
    // A forked skill that was typed is answered by its subagent, and the main thread never replies.
    const output = ofType(marks, 'command-output').find(({ seq }) => seq > last.seq);
    if (output) return { finished: true, outcome: output.hasFailed ? 'error' : 'success' };
  }
  // The other calls of a reply still run after the one that ends its turn.
  if (!hasOpenCalls && ends.some(({ hasSucceeded }) => hasSucceeded)) return SUCCEEDED;
  return { finished: ends.some(({ hasSucceeded }) => !hasSucceeded) };
}

/** The client goes on writing while it is being stopped, so only a later run in the same log undoes a stop. */
function stopOf(marks: readonly Mark[]): LastTurn | undefined {
  const last = ofType(marks, 'job-stopped', 'request').findLast(opensTurn);
  if (last?.type !== 'job-stopped') return undefined;
  const { rule, evidence } = last;
  const error = `crewtop stopped the job${rule && ` for --${rule}`}${evidence && `: ${evidence}`}`;
  return { finished: true, closed: true, outcome: 'error', error, stoppedFor: rule };
}

export function lastTurnOf({ inputKind }: Pick<Evidence, 'inputKind'>, facts: TurnFacts): LastTurn {
  const stopped = stopOf(facts.marks);
  if (stopped) return stopped;
  const state = facts.totals.findLast(({ result }) => !result);
  const closed = state !== undefined && state.until === undefined;
  const last = lastStepOf(facts);
  const hookStop = last?.kind === 'mark' && last.type === 'hook-stop' ? last.stop : undefined;

  const closing = facts.totals.findLast(({ result }) => result);
  if (closing && (!last || last.seq <= closing.seq)) {
    const error = closing.result?.error;
    const outcome = error === undefined ? 'success' : 'error';
    return { finished: true, outcome, error: error || undefined, closed, hookStop };
  }
  if (!last) return { finished: false, isUnstarted: true, closed };
  // A log's turn is over only when its result says so.
  if (inputKind !== 'transcript' && !closed) return { finished: false, closed, hookStop };
  return { ...endingAfter(last, facts), closed, hookStop };
}

export function statusOf(
  evidence: Pick<Evidence, 'superseded'>,
  turn: LastTurn,
  presence: Presence,
  agentsRun: boolean,
  quietFor: number,
): Status {
  const done = turn.finished && !agentsRun;
  if (turn.stoppedFor !== undefined) return 'ended';
  // A live process may be a later run of the same session.
  if (evidence.superseded) return turn.finished ? 'ended' : 'lost';
  if (presence.kind === 'live')
    return presence.status ?? (done || (turn.isUnstarted && !agentsRun) ? 'idle' : 'working');
  if (turn.closed || done) return 'ended';
  return presence.kind === 'gone' || quietFor > LOST_AFTER ? 'lost' : 'working';
}
