// Two tellings of one fact, as one. The result is the same whichever came first.

import { tokenTotal } from '../../client/models/tokens.ts';
import { byThread, type Event, type Extent, isEarlier, type Reply, type Usage } from '../../client/records/events.ts';

export type EventKind = Event['kind'];
export type EventOf<K extends EventKind> = Extract<Event, { kind: K }>;

/** A forked subagent's file repeats its parent's rows. The main thread sorts first, so it keeps its own. */
const original = <E extends Event>(a: E, b: E): E =>
  (a.thread === b.thread ? a.seq <= b.seq : byThread(a.thread, b.thread) < 0) ? a : b;

function largerOf(a: Usage, b: Usage): Usage {
  const growth =
    b.tokens.output - a.tokens.output ||
    tokenTotal(b.tokens) - tokenTotal(a.tokens) ||
    (b.passes?.length ?? 0) - (a.passes?.length ?? 0);
  return growth > 0 ? b : a;
}

function mergeReplies(a: Reply, b: Reply): Reply {
  const first = original(a, b);
  const other = first === a ? b : a;
  return {
    ...first,
    usage: largerOf(a.usage, b.usage),
    stop: first.stop ?? other.stop,
    requestedModel: first.requestedModel ?? other.requestedModel,
    usesTool: a.usesTool || b.usesTool,
    endedAt: a.thread === b.thread ? Math.max(a.endedAt, b.endedAt) : first.endedAt,
    words: other.words ?? first.words,
  };
}

function mergeExtents(a: Extent, b: Extent): Extent {
  // A log and a transcript number their lines apart.
  const isLater = a.onDisk === b.onDisk ? b.seq >= a.seq : b.lastAt >= a.lastAt;
  const early = isLater ? a : b;
  const late = isLater ? b : a;
  return {
    kind: 'extent',
    id: a.id,
    thread: a.thread,
    at: Math.min(a.at || b.at, b.at || a.at),
    seq: late.seq,
    lastAt: late.lastAt || early.lastAt,
    onDisk: a.onDisk || b.onDisk,
    firstCwd: a.firstCwd ?? b.firstCwd,
    cwd: late.cwd ?? early.cwd,
    version: late.version ?? early.version,
    branch: late.branch ?? early.branch,
  };
}

const MERGE: { [K in EventKind]: (known: EventOf<K>, news: EventOf<K>) => EventOf<K> } = {
  reply: mergeReplies,
  extent: mergeExtents,
  call: original,
  start: original,
  answer: (a, b) => {
    const first = original(a, b);
    // A log has the structured result that a subagent's own file lacks.
    return first.lines || !(a.lines ?? b.lines) ? first : { ...first, lines: a.lines ?? b.lines };
  },
  consult: original,
  advice: original,
  refusal: (a, b) => {
    const [best, other] = b.detail > a.detail ? [b, a] : [a, b];
    return {
      ...best,
      tool: best.tool ?? other.tool,
      summary: best.summary ?? other.summary,
      subject: best.subject ?? other.subject,
    };
  },
  // A meta file is rewritten as its agent goes on.
  note: (a, b) => (b.witness === 'meta' ? b : original(a, b)),
  signal: (a, b) => (isEarlier(b, a) ? b : a),
  total: (a, b) => ({ ...a, until: a.until ?? b.until }),
  mark: (a, b) => {
    // The client repeats a title, and the one written last stands.
    if (a.type === 'title' && b.type === 'title') return { ...b, firstAt: a.firstAt ?? a.at };
    return a.type === 'copied-reply' ? (a.seq < b.seq ? b : a) : original(a, b);
  },
};

export const merge = <K extends EventKind>(known: EventOf<K> & { kind: K }, news: EventOf<K>): EventOf<K> =>
  MERGE[known.kind](known, news);
