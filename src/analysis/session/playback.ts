// A finished run's facts in the order in which they became known, so that any earlier moment can be read again.
import { SECOND } from '../../basics/figures.ts';
import { countWhile, groupBy } from '../../basics/lists.ts';
import { type Event, MAIN, type Thread, type Total } from '../../client/records/events.ts';
import { MOST_DISORDER } from '../../client/records/reader-state.ts';
import { Facts } from '../summaries/facts.ts';
import type { Evidence } from './session-facts.ts';

/** A fact as it stood from one moment on. A later reveal of the same fact replaces it. */
interface Reveal {
  readonly moment: number;
  readonly event: Event;
}

type Clock = (event: Event) => number;

/** The pace of a log's records where they have no time of their own. */
const STEP = SECOND / 2;

/** Older logs time few of their records, or none. Those that share a time follow one another, ahead of the next. */
function logClock(events: readonly Event[]): Clock {
  const rows = events.filter(({ kind }) => kind !== 'extent').sort((a, b) => a.at - b.at || a.seq - b.seq);
  const groups = [...groupBy(rows, ({ at }) => at)];
  const moments = new Map<number, number>();
  for (const [index, [at, sharing]] of groups.entries()) {
    const seqs = [...new Set(sharing.map(({ seq }) => seq))];
    const next = groups[index + 1]?.[0];
    const first = at || (next ? next - seqs.length * STEP : 0);
    const step = next ? Math.min(STEP, (next - first) / seqs.length) : STEP;
    for (const [place, seq] of seqs.entries()) moments.set(seq, first + place * step);
  }
  return ({ at, seq }) => Math.max(at, moments.get(seq) ?? 0) || 0;
}

/** Where the clock stepped back, the main thread's later rows go on from the rows before them, at their own pace. */
function transcriptClock(events: readonly Event[]): Clock {
  const rows = events.filter(({ kind, thread, at }) => thread === MAIN && kind !== 'extent' && at > 0);
  const steps: { seq: number; shift: number }[] = [];
  let [latest, shift] = [0, 0];
  for (const { at, seq } of rows.sort((a, b) => a.seq - b.seq)) {
    if (at + shift < latest - MOST_DISORDER) {
      shift = latest + STEP - at;
      steps.push({ seq, shift });
    }
    latest = Math.max(latest, at + shift);
  }
  return ({ at, seq, thread }) =>
    at && at + ((thread === MAIN && steps.findLast((step) => step.seq <= seq)?.shift) || 0);
}

/** A `cost-state` bears the time of the row before it, but was written after every reply that it covers. */
function writingOf({ at, until = Infinity }: Total, { byKind: { extent, reply } }: Facts): number {
  let latest = at;
  for (const { endedAt } of reply.values()) if (endedAt < until) latest = Math.max(latest, endedAt);
  for (const { lastAt } of extent.values()) if (lastAt < until) latest = Math.max(latest, lastAt);
  return latest;
}

/** What is revealed at no moment, such as a meta file's `finished`, is known only at the end. */
function revealsOf(event: Event, facts: Facts, clock: Clock): Reveal[] {
  const from = (moment: number | undefined, known = event) => (moment === undefined ? [] : [{ moment, event: known }]);
  switch (event.kind) {
    // The first line of a reply has its final usage too, which nobody knew before the last.
    case 'reply':
      return from(Math.max(clock(event), event.endedAt));
    // Advice is priced by the reply that holds it.
    case 'advice':
      return from(Math.max(clock(event), facts.byKind.reply.get(event.replyId)?.endedAt ?? 0));
    case 'total':
      if (event.result || event.until === 0) return from(clock(event));
      return [
        ...from(writingOf(event, facts), { ...event, until: undefined }),
        ...from(event.until && Math.max(event.until, clock(event))),
      ];
    case 'note': {
      if (event.witness !== 'meta') return from(clock(event));
      const launch = facts.byKind.call.get(event.callId ?? '') ?? facts.byKind.extent.get(event.agentId);
      return from(launch?.at, { ...event, finished: undefined });
    }
    // A workflow's journal has no times.
    case 'signal':
      return from(clock(event) || facts.byKind.extent.get(event.taskId)?.lastAt);
    case 'extent':
      return [
        ...from(clock(event), { ...event, lastAt: event.at, cwd: event.firstCwd }),
        ...(event.lastAt > event.at ? from(event.lastAt) : []),
      ];
    case 'mark':
      if (event.type === 'title' && event.firstAt !== undefined) {
        return [...from(event.firstAt, { ...event, at: event.firstAt }), ...from(event.at)];
      }
      return from(clock(event));
    default:
      return from(clock(event));
  }
}

export class Playback {
  /** Each moment at which more became known, ascending. Without `isTimed` they only keep the order. */
  readonly moments: readonly number[];
  readonly isTimed: boolean;
  readonly #evidence: Evidence;
  readonly #reveals: readonly Reveal[];
  /** What was known at the time last asked for. Playing on adds to it, and only a step back starts it afresh. */
  #known = { facts: new Facts(), count: 0, latest: new Map<Thread, number>() };

  constructor(evidence: Evidence) {
    const { facts, inputKind } = evidence;
    const events = facts.events;
    const extents = [...facts.byKind.extent.values()].filter(({ lastAt }) => lastAt > 0);
    const onDisk = inputKind === 'transcript' || inputKind === 'joined';
    const clock = onDisk ? transcriptClock(events) : logClock(events);
    // A log joined to a resumed transcript holds titles and notes from the runs before and after its own.
    const start = extents.reduce((first, { at }) => Math.min(first, at), Infinity);
    const lastRecord = extents.reduce((last, { lastAt }) => Math.max(last, lastAt), 0);
    const shifted = onDisk ? events.filter((event) => clock(event) > event.at) : [];
    const end = shifted.reduce((last, event) => Math.max(last, clock(event)), lastRecord);
    const reveals = events.flatMap((event) => revealsOf(event, facts, clock));

    this.isTimed = extents.length > 0;
    this.#evidence = evidence;
    this.#reveals = (
      onDisk && this.isTimed
        ? reveals
            .filter(({ moment }) => moment <= end)
            .map((one) => (one.moment < start ? { ...one, moment: start } : one))
        : reveals
    ).sort((a, b) => a.moment - b.moment);
    this.moments = [...new Set(this.#reveals.map(({ moment }) => moment))];
  }

  /** What a reader beside the run could have known by then. */
  evidenceAt(time: number): Evidence {
    const count = countWhile(this.#reveals, ({ moment }) => moment <= time);
    if (count < this.#known.count) this.#known = { facts: new Facts(), count: 0, latest: new Map() };
    const { facts, latest } = this.#known;
    for (const { event } of this.#reveals.slice(this.#known.count, count)) {
      facts.replace(event);
      const written = event.kind === 'reply' ? event.endedAt : event.at;
      latest.set(event.thread, Math.max(latest.get(event.thread) ?? 0, written));
    }
    this.#known.count = count;
    for (const extent of facts.byKind.extent.values()) {
      const lastAt = latest.get(extent.thread) ?? 0;
      if (lastAt > extent.lastAt) facts.replace({ ...extent, lastAt });
    }
    return { ...this.#evidence, facts, superseded: false, cutThreads: undefined };
  }
}
