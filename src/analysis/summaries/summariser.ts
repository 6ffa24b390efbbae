// Keeps a session's summaries current. Only a stretch whose facts have changed is summarised again.
import { groupBy } from '../../basics/lists.ts';
import { memo } from '../../basics/memo.ts';
import {
  type Advice,
  type AgentNote,
  type Consult,
  type Extent,
  MAIN,
  type Mark,
  type Signal,
  type Stretch,
  type Thread,
  type Total,
} from '../../client/records/events.ts';
import { withAnsweredCommands } from './answered-commands.ts';
import type { Facts, StretchFacts } from './facts.ts';
import type { EventKind, EventOf } from './merge.ts';
import { covers, inOrder } from './order.ts';
import { concatenate, type StretchDetail, type Summary, summarise } from './summary.ts';

/** All that the ledger, the statuses and the findings read. Each list is in order. */
export interface Summaries {
  readonly threads: ReadonlyMap<Thread, Summary>;
  readonly extents: readonly Extent[];
  readonly marks: readonly Mark[];
  readonly notes: readonly AgentNote[];
  readonly signals: readonly Signal[];
  readonly totals: readonly Total[];
  readonly consults: readonly Consult[];
  readonly advice: readonly Advice[];
}

/** One thread's part of a stretch, summarised. Plain data, which a checkpoint saves. */
export interface SummarisedStretch {
  readonly stretch: Stretch | undefined;
  readonly thread: Thread;
  /** The lines of its first and last fact, and the earliest and latest time of a reply. */
  readonly bounds: readonly [firstSeq: number, lastSeq: number, earliest: number, latest: number];
  /** Names the cuts that it was summed under. */
  readonly cutBy: string;
  readonly summary: Summary;
}

interface Entry extends SummarisedStretch {
  /** Both are absent where it was restored from a checkpoint. */
  readonly stretchFacts?: StretchFacts;
  readonly detail?: StretchDetail;
}

function boundsOf({ events }: StretchFacts): Entry['bounds'] {
  let [first, last, earliest, latest] = [Infinity, 0, Number.MAX_SAFE_INTEGER, 0];
  for (const { kind, seq, at } of events) {
    first = Math.min(first, seq);
    last = Math.max(last, seq);
    if (kind !== 'reply') continue;
    earliest = Math.min(earliest, at);
    latest = Math.max(latest, at);
  }
  return [Math.min(first, last), last, Math.min(earliest, latest), latest];
}

const byFirstLine = (a: Entry, b: Entry) => a.bounds[0] - b.bounds[0];

class Summariser {
  /** A restored summary would have to be cut anew, and its facts are not here. */
  isOutdated = false;
  readonly #facts: Facts;
  readonly #entries = new Map<StretchFacts | SummarisedStretch, Entry>();
  readonly #threads = new Map<Thread, Summary>();
  readonly #details = new Map<Thread, StretchDetail[]>();
  readonly #changedThreads = new Set<Thread>();
  readonly #sorted = new Map<EventKind, unknown[]>();
  #tiers = '';

  constructor(facts: Facts) {
    this.#facts = facts;
  }

  /** As of the last update. */
  get entries(): Entry[] {
    return [...this.#entries.values()];
  }

  /** Each thread's stretches, in order. */
  get details(): StretchDetail[][] {
    return [...this.#details.values()];
  }

  restore(saved: SummarisedStretch): void {
    this.#entries.set(saved, saved);
    this.#changedThreads.add(saved.thread);
  }

  update(promptTiers: readonly number[]): Summaries {
    const { changedKinds, changedStretches } = this.#facts;
    const cutsMoved = changedKinds.has('total') || this.#tiers !== promptTiers.join();
    this.#tiers = promptTiers.join();
    for (const kind of changedKinds) this.#sorted.delete(kind);
    changedKinds.clear();

    for (const entry of cutsMoved ? this.#entries.values() : []) {
      if (this.#cutsOf(entry).name === entry.cutBy) continue;
      if (entry.stretchFacts) changedStretches.add(entry.stretchFacts);
      else this.isOutdated = true;
    }
    for (const stretchFacts of changedStretches) this.#summarise(stretchFacts, promptTiers);
    changedStretches.clear();
    this.#joinThreads();

    return {
      threads: new Map(this.#threads),
      extents: this.#inOrder('extent'),
      marks: withAnsweredCommands(this.#inOrder('mark'), this.#threads.get(MAIN)?.groups ?? []),
      notes: this.#inOrder('note'),
      signals: this.#inOrder('signal'),
      totals: this.#inOrder('total'),
      consults: this.#inOrder('consult'),
      advice: this.#inOrder('advice'),
    };
  }

  #summarise(stretchFacts: StretchFacts, promptTiers: readonly number[]): void {
    const { stretch, thread } = stretchFacts;
    const bounds = boundsOf(stretchFacts);
    const detail = this.#facts.detailOf(stretchFacts);
    const { totals, name: cutBy } = this.#cutsOf({ thread, bounds });
    const summary = summarise(detail, { totals, promptTiers });
    this.#entries.set(stretchFacts, { stretch, thread, bounds, cutBy, summary, stretchFacts, detail });
    this.#changedThreads.add(thread);
  }

  #cutsOf({ thread, bounds: [firstSeq, lastSeq, earliest, latest] }: Pick<Entry, 'thread' | 'bounds'>) {
    const [start, end] = [
      { thread, seq: firstSeq, at: earliest },
      { thread, seq: lastSeq, at: latest },
    ];
    const totals = this.#inOrder('total').filter((total) => covers(total, start) !== covers(total, end));
    return { totals, name: `${this.#tiers}/${totals.map(({ seq, until }) => `${seq}:${until}`).join()}` };
  }

  #joinThreads(): void {
    const changed = this.entries.filter(({ thread }) => this.#changedThreads.has(thread));
    for (const [thread, entries] of groupBy(changed, ({ thread }) => thread)) {
      entries.sort(byFirstLine);
      this.#details.set(
        thread,
        entries.flatMap(({ detail }) => detail ?? []),
      );
      this.#threads.set(thread, concatenate(entries.map(({ summary }) => summary)));
    }
    this.#changedThreads.clear();
  }

  #inOrder<K extends EventKind>(kind: K): EventOf<K>[] {
    if (!this.#sorted.has(kind)) this.#sorted.set(kind, inOrder<EventOf<EventKind>>(this.#facts.byKind[kind].values()));
    return this.#sorted.get(kind) as EventOf<K>[];
  }
}

export const summariserOf = memo((facts: Facts) => new Summariser(facts));
