// Files each event under its identity, and notes which stretch has changed. No deltas are applied, so
// the order of the files, and an event that arrives twice, change nothing.

import { promptSize } from '../../client/models/tokens.ts';
import {
  bySeq,
  type Event,
  type Extent,
  type Mark,
  type Reply,
  type Stretch,
  type Thread,
} from '../../client/records/events.ts';
import { type EventKind, type EventOf, merge } from './merge.ts';
import type { Break, StretchDetail } from './summary.ts';
import { toolCallOf } from './tool-calls.ts';

/** The facts of one thread in one stretch. */
export interface StretchFacts {
  readonly stretch: Stretch | undefined;
  readonly thread: Thread;
  readonly events: Set<Event>;
  /** Another file has told of one of its facts too, so its own file alone would not rebuild it. */
  isShared: boolean;
}

/** The kinds that come by the thousand, and are summarised. Facts of the other kinds are few, and are read whole. */
export const isBulk = ({ kind }: Event): boolean =>
  kind === 'reply' || kind === 'call' || kind === 'answer' || kind === 'start' || kind === 'refusal';

const isBreak = (event: Event): event is Mark & Break =>
  event.kind === 'mark' &&
  (event.type === 'prompt' ||
    event.type === 'compaction' ||
    event.type === 'sent-back' ||
    (event.type === 'command' && event.typed !== undefined) ||
    (event.type === 'request' && event.opensTurn));

/** A relay that repeats its ids does so in every thread, whereas a copy of a reply has the same prompt. */
function areStrangers(a: Reply, b: Reply): boolean {
  if (a.thread === b.thread || a.stop === undefined || b.stop === undefined) return false;
  const [x, y] = [promptSize(a.usage.tokens), promptSize(b.usage.tokens)];
  return x !== y && x * y > 0;
}

export class Facts {
  readonly byKind: { readonly [K in EventKind]: Map<string, EventOf<K>> } = {
    reply: new Map(),
    call: new Map(),
    start: new Map(),
    answer: new Map(),
    refusal: new Map(),
    consult: new Map(),
    advice: new Map(),
    note: new Map(),
    signal: new Map(),
    total: new Map(),
    extent: new Map(),
    mark: new Map(),
  };
  /** What has changed since the summariser last emptied these. */
  readonly changedStretches = new Set<StretchFacts>();
  readonly changedKinds = new Set<EventKind>();
  readonly #byStretch = new Map<Stretch | undefined, Map<Thread, StretchFacts>>();

  constructor(events: Iterable<Event> = []) {
    for (const event of events) this.record(event);
  }

  get events(): Event[] {
    return Object.values(this.byKind).flatMap((store: Map<string, Event>) => [...store.values()]);
  }

  extentOf(thread: Thread): Extent | undefined {
    return this.byKind.extent.get(String(thread));
  }

  record(event: Event): void {
    const known = this.#storeOf(event).get(event.id);
    if (!known) this.#file(event, known);
    else if (known.kind === 'reply' && event.kind === 'reply' && areStrangers(known, event)) {
      this.record({ ...event, id: `${event.id}@${event.thread}` });
    } else {
      this.#file(merge<EventKind>(known, event), known);
      if (isBulk(event)) this.#noteSharing(known, event);
    }
  }

  /** Files a fact and leaves its stretch as it is, which is enough where that is already summarised. */
  restore(event: Event): void {
    this.#storeOf(event).set(event.id, event);
    this.changedKinds.add(event.kind);
  }

  /** Files the event in place of whatever was known under its identity. */
  replace(event: Event): void {
    this.#file(event, this.#storeOf(event).get(event.id));
  }

  /** What became of a call is read with the call, whichever stretch it was written in. */
  detailOf({ thread, events }: StretchFacts): StretchDetail {
    const { call, start, answer, refusal } = this.byKind;
    const ordered = [...events].sort(bySeq);
    return {
      thread,
      replies: ordered.filter((event) => event.kind === 'reply'),
      calls: ordered
        .filter((event) => event.kind === 'call')
        .map((made) => toolCallOf(made, start.get(made.id), answer.get(made.id), refusal.get(made.id))),
      breaks: ordered.filter(isBreak),
      strays: ordered
        .filter((event) => event.kind === 'answer' || event.kind === 'refusal')
        .filter(({ id }) => !call.has(id)),
    };
  }

  #file(event: Event, known: Event | undefined): void {
    this.restore(event);
    if (!isBulk(event) && !isBreak(event)) return;
    if (known) this.#touch(known).events.delete(known);
    this.#touch(event).events.add(event);
    if (event.kind !== 'reply' && event.kind !== 'mark') this.#touchRestOfCall(event);
  }

  #storeOf({ kind }: Event): Map<string, Event> {
    return this.byKind[kind];
  }

  #touchRestOfCall(event: Event): void {
    const { call, start, answer, refusal } = this.byKind;
    for (const store of event.kind === 'call' ? [start, answer, refusal] : [call]) {
      const other = store.get(event.id);
      if (!other) continue;
      this.#touch(other);
      this.#noteSharing(other, event);
    }
  }

  #noteSharing(a: Event, b: Event): void {
    if (a.stretch?.path === b.stretch?.path) return;
    this.#touch(a).isShared = true;
    this.#touch(b).isShared = true;
  }

  #touch({ stretch, thread }: Event): StretchFacts {
    let threads = this.#byStretch.get(stretch);
    if (!threads) {
      threads = new Map();
      this.#byStretch.set(stretch, threads);
    }
    let stretchFacts = threads.get(thread);
    if (!stretchFacts) {
      stretchFacts = { stretch, thread, events: new Set(), isShared: false };
      threads.set(thread, stretchFacts);
    }
    this.changedStretches.add(stretchFacts);
    return stretchFacts;
  }
}
