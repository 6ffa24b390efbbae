// A log is one run, with placeholder token counts. Its transcript has the true ones, but may hold other runs too.
import { countWhile, groupBy } from '../../basics/lists.ts';
import { canHold } from '../../client/models/tokens.ts';
import { bySeq, type Event, MAIN, type Reply, type Thread } from '../../client/records/events.ts';
import { Facts } from '../summaries/facts.ts';
import { inOrder } from '../summaries/order.ts';
import { ofType, onMain } from './marks.ts';

/** Makes a log's line number a fraction, so that its event fits between two lines of the transcript. */
const BETWEEN_LINES = 2 ** -24;

export interface RunPeriod {
  readonly from: number;
  readonly to: number;
}

/** The log's events on the transcript's clock and threads. Older logs have few times of their own, or none. */
function onDiskClock(log: Facts, disk: Facts): Event[] {
  let clock = 0;
  return log.events.sort(bySeq).map((event) => {
    if (event.kind === 'extent') return event;
    const twin = disk.byKind[event.kind].get(event.id);
    clock = Math.max(clock, event.at, twin?.at ?? 0);
    return { ...event, thread: (twin ?? event).thread, at: clock };
  });
}

/** The log's events on the transcript's lines: each at its twin, or else after the last line written by its time. */
function onDiskLines(log: readonly Event[], disk: Facts): Event[] {
  const lines = groupBy(disk.events.filter(({ kind }) => kind !== 'extent').sort(bySeq), ({ thread }) => thread);
  // The client writes its closing total after all that the log tells of, but for the result.
  const closing = inOrder(disk.byKind.total.values()).findLast(({ until }) => until !== 0);
  const reached = new Map<Thread, number>();
  return log.map((event) => {
    if (event.kind === 'extent') return event;
    const twin = disk.byKind[event.kind].get(event.id);
    const own = lines.get(event.thread) ?? [];
    const byTime = own[countWhile(own, ({ at }) => at <= event.at) - 1]?.seq ?? 0;
    const limit = closing && event.thread === MAIN && event.kind !== 'total' ? closing.seq - 1 : Infinity;
    const seq = Math.max(reached.get(event.thread) ?? 0, twin?.seq ?? Math.min(byTime, limit));
    reached.set(event.thread, seq);
    const placed = { ...event, stretch: undefined, seq: (twin?.seq ?? seq) + event.seq * BETWEEN_LINES };
    return placed.kind === 'total' ? { ...placed, inLog: false } : placed;
  });
}

function periodOf(log: readonly Event[], disk: Facts, bare: boolean): RunPeriod | undefined {
  const starts = ofType(onMain(inOrder(disk.byKind.mark.values())), 'prompt', 'command').filter(
    (mark) => mark.type === 'command' || !mark.automatic,
  );
  const states = inOrder(disk.byKind.total.values());
  const reported = log.findLast((event) => event.kind === 'total')?.usd ?? 0;
  const times = log.filter(({ at, kind }) => at > 0 && kind !== 'extent').map(({ at }) => at);
  const first = times[0] ?? (bare ? states.find(({ usd }) => usd === reported)?.at : undefined);
  if (first === undefined) return bare && starts.length === 1 ? { from: 0, to: Infinity } : undefined;
  const last = times.at(-1) ?? first;

  const earlierRun = states.findLast(({ at, usd }) => at < first && (!bare || usd < reported));
  const prompt = bare ? undefined : starts.findLast(({ at }) => at <= first);
  const from = Math.max(earlierRun ? earlierRun.at + 1 : 0, prompt && prompt !== starts[0] ? prompt.at : 0);
  // A run that was killed leaves no total, and this run's prompt may not be on disk yet.
  const showsStart = !bare && !log.some((event) => event.kind === 'mark' && event.type === 'missing-start');
  const holdsEarlierWork =
    showsStart && onMain([...disk.byKind.reply.values()]).some(({ at }) => at >= from && at < first);
  // What follows its closing total is another client's, even with no prompt before it.
  const closing = states.find(
    ({ at, until = 0, usd }) => usd === reported && at >= first && until > Math.max(at, last),
  );
  const to = Math.min(starts.find(({ at }) => at > last)?.at ?? Infinity, closing?.until ?? Infinity);
  return { from: holdsEarlierWork ? first : from, to };
}

function within({ from, to }: RunPeriod, disk: Facts): Event[] {
  const events = disk.events;
  const inside = events.filter(({ at, kind }) => kind !== 'extent' && at >= from && at < to);
  const lastAt = inside.reduce((latest, { at }) => Math.max(latest, at), from);
  const timeless = events.filter(
    (event) =>
      event.kind === 'note' ||
      (event.kind === 'signal' && event.at === 0) ||
      (event.kind === 'mark' && (event.type === 'title' || event.type === 'brief')),
  );
  const extents = [...disk.byKind.extent.values()]
    .filter((extent) => extent.lastAt >= from && extent.at < to)
    .map((extent) => ({
      ...extent,
      at: Math.max(extent.at, from),
      lastAt: extent.lastAt < to ? extent.lastAt : lastAt,
    }));
  // The total that the run started from covers none of its replies.
  const opening = inOrder(disk.byKind.total.values()).findLast(({ at, usd }) => at < from && usd > 0);
  const kept = [...inside, ...timeless, ...extents, ...(opening ? [{ ...opening, at: 0, until: 0 }] : [])];
  return kept.map((event) => ({ ...event, stretch: undefined }));
}

/** One run of a transcript that may hold others. */
export function runWithin(period: RunPeriod, disk: Facts): { facts: Facts; superseded: boolean } {
  const superseded = period.to < Infinity;
  const isAlone = !superseded && (disk.extentOf(MAIN)?.at ?? Infinity) >= period.from;
  return { facts: isAlone ? disk : new Facts(within(period, disk)), superseded };
}

/** Some clients exit without writing their last reply. A bare result still has its usage. */
function unwrittenReply(facts: Facts): Reply | undefined {
  const closing = inOrder(facts.byKind.total.values()).findLast(({ result }) => result);
  const usage = closing?.result?.lastUsage;
  const last = inOrder(onMain([...facts.byKind.reply.values()])).at(-1);
  if (!usage || last?.stop !== 'tool_use' || canHold(last.usage.tokens, usage.tokens)) return undefined;
  const seq = closing.seq - BETWEEN_LINES / 2;
  return { ...last, id: closing.id, seq, usage, stop: 'end_turn', usesTool: false, words: undefined };
}

/** Undefined where the transcript is absent, or nothing shows which part of it the log is. */
export function join(log: Facts, disk: Facts, bare: boolean): { facts: Facts; superseded: boolean } | undefined {
  if (!disk.extentOf(MAIN)) return undefined;
  const replyIds = [...log.byKind.reply.keys()];
  const sharesNothing = replyIds.length > 0 && !replyIds.some((id) => disk.byKind.reply.has(id));
  // A finished run that left no reply in the transcript was not saved there.
  if (sharesNothing && [...log.byKind.total.values()].some(({ result }) => result)) return undefined;
  const fromLog = onDiskClock(log, disk);
  const period = periodOf(fromLog, disk, bare);
  if (!period) return undefined;

  const facts = new Facts(within(period, disk));
  const end = facts.extentOf(MAIN)?.lastAt ?? 0;
  const timed = fromLog.map((event) => (bare && !event.at ? { ...event, at: end } : event));
  for (const event of onDiskLines(timed, facts)) facts.record(event);
  const unwritten = bare ? unwrittenReply(facts) : undefined;
  if (unwritten) facts.record(unwritten);
  return { facts, superseded: period.to < Infinity };
}
