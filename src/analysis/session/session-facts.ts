import type { Emit, Origin, Thread } from '../../client/records/events.ts';
import { Facts } from '../summaries/facts.ts';
import { join, type RunPeriod, runWithin } from './join.ts';

/** What a run is read from. `joined` is a log with its transcript, and `result` a log with only its closing record. */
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
  /** The file or pipe that was named holds no record. */
  readonly isEmpty?: boolean;
  /** The threads whose files stop in the middle of a line, or cannot be read. */
  readonly cutThreads?: readonly Thread[];
}

/** The facts of every session that the files mention: a log may hold several, and a fork copies its parent's rows. */
export class SessionFacts {
  /** Grows with every change. */
  revision = 0;
  readonly #sessions: Record<Origin, Map<string, Facts>> = { transcript: new Map(), log: new Map() };
  /** The sessions that have a reply on disk. */
  readonly withReplies = new Set<string>();

  readonly add: Emit = (origin, sessionId, event) => {
    this.factsOf(origin, sessionId).record(event);
    if (event.kind === 'reply' && origin === 'transcript') this.withReplies.add(sessionId);
    this.revision++;
  };

  factsOf(origin: Origin, sessionId: string): Facts {
    let facts = this.#sessions[origin].get(sessionId);
    if (!facts) {
      facts = new Facts();
      this.#sessions[origin].set(sessionId, facts);
    }
    return facts;
  }

  forget(origin: Origin): void {
    this.#sessions[origin].clear();
    if (origin === 'transcript') this.withReplies.clear();
    this.revision++;
  }

  sessions(origin: Origin): ReadonlyMap<string, Facts> {
    return this.#sessions[origin];
  }

  /** `period` picks one run of a transcript. */
  evidence(sessionId: string, origin: Origin, period?: RunPeriod): Evidence {
    const disk = this.#sessions.transcript.get(sessionId) ?? new Facts();
    if (origin === 'transcript') {
      const isFork = [...this.withReplies].some((id) => id !== sessionId);
      const run = period ? runWithin(period, disk) : { facts: disk, superseded: false };
      return { sessionId, ...run, inputKind: 'transcript', isFork };
    }
    const log = this.#sessions.log.get(sessionId) ?? new Facts();
    const { reply, mark, total } = log.byKind;
    const hasRows = reply.size > 0 || [...mark.values()].some(({ type }) => type === 'request');
    const bare = !hasRows && total.size > 0;
    const joined = join(log, disk, bare);
    if (joined) return { sessionId, ...joined, inputKind: 'joined', isFork: false };
    return { sessionId, facts: log, inputKind: bare ? 'result' : 'log', isFork: false, superseded: false };
  }
}
