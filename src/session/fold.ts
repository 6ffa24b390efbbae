import type { Emit, Origin } from '../formats/events.ts';
import { eventsOf, type Facts, factsOf, noFacts, record } from './facts.ts';
import { join } from './join.ts';

/** How much of a run the input shows. A `result` is a log with nothing but its closing record. */
export type InputKind = 'transcript' | 'joined' | 'log' | 'result';

/** The facts of one run, ready to be read. */
export interface Evidence {
  readonly sessionId: string;
  readonly facts: Facts;
  readonly inputKind: InputKind;
  /** Its transcript opens with another session's history. */
  readonly isFork: boolean;
  /** Its transcript goes on with a later run. */
  readonly superseded: boolean;
}

/** The facts of every session that the files mention: a log may hold several, and a fork copies its parent's rows. */
export class Fold {
  /** Grows with every change. */
  revision = 0;
  readonly #sessions: Record<Origin, Map<string, Facts>> = { transcript: new Map(), log: new Map() };

  readonly add: Emit = (origin, sessionId, event) => {
    let facts = this.#sessions[origin].get(sessionId);
    if (!facts) {
      facts = noFacts();
      this.#sessions[origin].set(sessionId, facts);
    }
    record(facts, event);
    this.revision++;
  };

  forget(origin: Origin): void {
    this.#sessions[origin].clear();
    this.revision++;
  }

  sessions(origin: Origin): ReadonlyMap<string, Facts> {
    return this.#sessions[origin];
  }

  evidence(sessionId: string, origin: Origin): Evidence {
    const parents = [...this.#sessions.transcript].flatMap(([id, facts]) =>
      id !== sessionId && facts.reply.size > 0 ? facts : [],
    );
    const disk = withoutHistory(this.#sessions.transcript.get(sessionId) ?? noFacts(), parents);
    if (origin === 'transcript') {
      return { sessionId, facts: disk, inputKind: 'transcript', isFork: parents.length > 0, superseded: false };
    }
    const log = this.#sessions.log.get(sessionId) ?? noFacts();
    const hasRows = log.reply.size > 0 || [...log.mark.values()].some(({ type }) => type === 'request');
    const bare = !hasRows && log.total.size > 0;
    const joined = join(log, disk, bare);
    if (joined) return { sessionId, ...joined, inputKind: 'joined', isFork: false };
    return { sessionId, facts: log, inputKind: bare ? 'result' : 'log', isFork: false, superseded: false };
  }
}

/** A fork marks the replies that it copies as its parent's, but not the rows that answer them. */
function withoutHistory(facts: Facts, parents: readonly Facts[]): Facts {
  if (parents.length === 0) return facts;
  const copied = (callId: string | undefined) => callId !== undefined && parents.some(({ call }) => call.has(callId));
  return factsOf(
    eventsOf(facts).filter((event) => {
      if (event.kind === 'note') return !copied(event.callId);
      return (event.kind !== 'answer' && event.kind !== 'refusal') || !copied(event.id);
    }),
  );
}
