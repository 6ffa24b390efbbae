// A log is one run, with placeholder token counts. Its transcript has the true ones, but may hold other runs too.
import { type Event, inOrder, MAIN, type Reply } from '../formats/events.ts';
import { canHold } from '../models/tokens.ts';
import { eventsOf, type Facts, factsOf, ofType, onMain, record, sorted } from './facts.ts';

/** At equal times, what only the log has comes after what the transcript has. */
const AFTER_TRANSCRIPT = 2 ** 40;

interface Stretch {
  readonly from: number;
  readonly to: number;
}

/** The log's events on the transcript's clock and threads. Older logs have few times of their own, or none. */
function aligned(log: Facts, disk: Facts): Event[] {
  let clock = 0;
  return eventsOf(log)
    .sort((a, b) => a.seq - b.seq)
    .map((event) => {
      if (event.kind === 'extent') return event;
      const twin = disk[event.kind].get(event.id);
      clock = Math.max(clock, event.at, twin?.at ?? 0);
      return { ...event, thread: twin?.thread ?? event.thread, at: clock, seq: event.seq + AFTER_TRANSCRIPT };
    });
}

function stretchOf(log: readonly Event[], disk: Facts, bare: boolean): Stretch | undefined {
  const starts = ofType(onMain(sorted(disk.mark)), 'prompt', 'command').filter(
    (mark) => mark.type === 'command' || !mark.automatic,
  );
  const states = sorted(disk.total);
  const reported = log.findLast((event) => event.kind === 'total')?.usd ?? 0;
  const times = log.filter(({ at, kind }) => at > 0 && kind !== 'extent').map(({ at }) => at);
  const first = times[0] ?? (bare ? states.find(({ usd }) => usd === reported)?.at : undefined);
  if (first === undefined) return bare && starts.length === 1 ? { from: 0, to: Infinity } : undefined;
  const last = times.at(-1) ?? first;

  const earlierRun = states.findLast(({ at, usd }) => at < first && (!bare || usd < reported));
  const prompt = bare ? undefined : starts.findLast(({ at }) => at <= first);
  return {
    from: Math.max(earlierRun ? earlierRun.at + 1 : 0, prompt && prompt !== starts[0] ? prompt.at : 0),
    to: starts.find(({ at }) => at > last)?.at ?? Infinity,
  };
}

function within({ from, to }: Stretch, disk: Facts): Event[] {
  const events = eventsOf(disk);
  const inside = events.filter(({ at, kind }) => kind !== 'extent' && at >= from && at < to);
  const lastAt = inside.reduce((latest, { at }) => Math.max(latest, at), from);
  const timeless = events.filter(
    (event) =>
      event.kind === 'note' ||
      (event.kind === 'signal' && event.at === 0) ||
      (event.kind === 'mark' && (event.type === 'title' || event.type === 'brief')),
  );
  const extents = [...disk.extent.values()]
    .filter((extent) => extent.lastAt >= from && extent.at < to)
    .map((extent) => ({
      ...extent,
      at: Math.max(extent.at, from),
      lastAt: extent.lastAt < to ? extent.lastAt : lastAt,
    }));
  // The total that the run started from covers none of its replies.
  const opening = sorted(disk.total).findLast(({ at, usd }) => at < from && usd > 0);
  return [...inside, ...timeless, ...extents, ...(opening ? [{ ...opening, at: 0, until: 0 }] : [])];
}

/** Some clients exit without writing their last reply. A bare result still has its usage. */
function unwrittenReply(facts: Facts): Reply | undefined {
  const closing = sorted(facts.total).findLast(({ result }) => result);
  const usage = closing?.result?.lastUsage;
  const last = onMain([...facts.reply.values()])
    .sort(inOrder)
    .at(-1);
  if (!usage || last?.stop !== 'tool_use' || canHold(last.usage.tokens, usage.tokens)) return undefined;
  return { ...last, id: closing.id, seq: last.seq + 0.5, usage, stop: 'end_turn', usesTool: false };
}

/** Undefined where the transcript is absent, or nothing shows which stretch of it the log is. */
export function join(log: Facts, disk: Facts, bare: boolean): { facts: Facts; superseded: boolean } | undefined {
  if (!disk.extent.has(MAIN)) return undefined;
  const fromLog = aligned(log, disk);
  const stretch = stretchOf(fromLog, disk, bare);
  if (!stretch) return undefined;

  const facts = factsOf(within(stretch, disk));
  const end = facts.extent.get(MAIN)?.lastAt ?? 0;
  for (const event of fromLog) record(facts, bare && !event.at ? { ...event, at: end } : event);
  const unwritten = bare ? unwrittenReply(facts) : undefined;
  if (unwritten) record(facts, unwritten);
  const sharesNothing = log.reply.size > 0 && ![...log.reply.keys()].some((id) => disk.reply.has(id));
  const logIsOver = [...log.total.values()].some(({ result }) => result);
  // A finished run that left no reply in the transcript was not saved there.
  return sharesNothing && logIsOver ? undefined : { facts, superseded: stretch.to < Infinity };
}
