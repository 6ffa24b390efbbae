// The fold. It only files each event under its identity; every status and total is derived when read. That is why
// the order of the files, and an event that arrives twice, change nothing.
import { type Event, type Extent, inOrder, MAIN, type Mark, type MarkDetail, type Reply } from '../formats/events.ts';
import { tokenTotal } from '../models/tokens.ts';

type Kind = Event['kind'];
type EventOf<K extends Kind> = Extract<Event, { kind: K }>;

export type Facts = { readonly [K in Kind]: Map<string, EventOf<K>> };

export const noFacts = (): Facts => ({
  reply: new Map(),
  call: new Map(),
  answer: new Map(),
  refusal: new Map(),
  consult: new Map(),
  advice: new Map(),
  note: new Map(),
  signal: new Map(),
  total: new Map(),
  extent: new Map(),
  mark: new Map(),
});

/** A forked subagent's file repeats its parent's rows. The main thread's name sorts first, so it keeps its own. */
const original = <E extends Event>(a: E, b: E): E =>
  (a.thread === b.thread ? inOrder(a, b) <= 0 : a.thread < b.thread) ? a : b;

function mergeReplies(a: Reply, b: Reply): Reply {
  const [x, y] = [a.usage, b.usage];
  const growth =
    y.tokens.output - x.tokens.output ||
    tokenTotal(y.tokens) - tokenTotal(x.tokens) ||
    (y.passes?.length ?? 0) - (x.passes?.length ?? 0);
  const first = original(a, b);
  return {
    ...first,
    usage: growth > 0 ? y : x,
    stop: a.stop ?? b.stop,
    requestedModel: a.requestedModel ?? b.requestedModel,
    usesTool: a.usesTool || b.usesTool,
    endedAt: a.thread === b.thread ? Math.max(a.endedAt, b.endedAt) : first.endedAt,
  };
}

function mergeExtents(a: Extent, b: Extent): Extent {
  const [early, late] = b.lastAt >= a.lastAt ? [a, b] : [b, a];
  return {
    kind: 'extent',
    id: a.id,
    thread: a.thread,
    at: Math.min(a.at || b.at, b.at || a.at),
    seq: a.seq,
    lastAt: late.lastAt,
    onDisk: a.onDisk || b.onDisk,
    firstCwd: a.firstCwd ?? b.firstCwd,
    cwd: late.cwd ?? early.cwd,
    version: late.version ?? early.version,
  };
}

const MERGE: { [K in Kind]: (known: EventOf<K>, news: EventOf<K>) => EventOf<K> } = {
  reply: mergeReplies,
  extent: mergeExtents,
  call: original,
  answer: original,
  consult: original,
  advice: original,
  refusal: (a, b) => {
    const [best, other] = b.detail > a.detail ? [b, a] : [a, b];
    return { ...best, tool: best.tool ?? other.tool, summary: best.summary ?? other.summary };
  },
  // A meta file is rewritten as its agent goes on.
  note: (a, b) => (b.witness === 'meta' ? b : a),
  signal: (a, b) => (inOrder(a, b) <= 0 ? a : b),
  total: (a, b) => ({ ...a, until: a.until ?? b.until }),
  // The client repeats a title, and the one written last stands.
  mark: (a, b) => (a.type === 'title' && b.type === 'title' ? { ...b, firstAt: a.firstAt ?? a.at } : original(a, b)),
};

export function record<K extends Kind>(facts: Facts, event: EventOf<K> & { kind: K }): void {
  const store = facts[event.kind] as Map<string, EventOf<K>>;
  const known = store.get(event.id);
  store.set(event.id, known ? MERGE[event.kind](known, event) : event);
}

export const eventsOf = (facts: Facts): Event[] =>
  Object.values(facts).flatMap((store: Map<string, Event>) => [...store.values()]);

export function factsOf(events: Iterable<Event>): Facts {
  const facts = noFacts();
  for (const event of events) record(facts, event);
  return facts;
}

export const sorted = <E extends Event>(store: Map<string, E>): E[] => [...store.values()].sort(inOrder);

export const ofType = <Type extends MarkDetail['type']>(marks: readonly Mark[], ...types: Type[]) =>
  marks.filter((mark): mark is Mark & Mark<Type> => (types as string[]).includes(mark.type));

export const onMain = <E extends Event>(events: readonly E[]): E[] => events.filter(({ thread }) => thread === MAIN);
