// The least that gives the same line as all of a session's facts, now and after any records that do not disturb it.
import { SECOND } from '../basics/figures.ts';
import { maxBy } from '../basics/lists.ts';
import { fingerprint } from '../basics/plain.ts';
import type { Event } from '../formats/events.ts';
import type { PriceList } from '../models/prices.ts';
import { eventsOf, type Facts } from '../session/facts.ts';
import { digestsOf } from './digests.ts';
import { callBehind, spentCalls } from './spent-calls.ts';
import { wordless } from './wordless.ts';

export interface Summary {
  readonly sessions: readonly (readonly [sessionId: string, events: readonly Event[]])[];
  /** Nothing after this time was merged or forgotten. */
  readonly horizon: number;
  /** The fingerprints of the ids that were, four bytes each, in base64. */
  readonly sealed: string;
}

/** Threads write side by side, so records may still come that are a little older than the newest. */
const UNSETTLED = 30 * SECOND;

/** With a log's records in it, replies are priced one by one against its bills, and cannot be merged. */
const isOfLog = (event: Event) =>
  (event.kind === 'total' && event.result !== undefined) ||
  (event.kind === 'mark' && event.type === 'request' && event.opensTurn);

function sealedIn(summary: Summary | undefined): Uint32Array {
  return new Uint32Array(new Uint8Array(Buffer.from(summary?.sealed ?? '', 'base64')).buffer);
}

/** `earlier` is the summary that these facts were resumed from. */
export function summarise(
  sessions: ReadonlyMap<string, Facts>,
  priceLists: readonly PriceList[],
  earlier?: Summary,
): Summary | undefined {
  const all = [...sessions.values()];
  if (all.flatMap(eventsOf).some(isOfLog)) return undefined;
  const newest = maxBy(
    all.flatMap(({ reply }) => [...reply.values()]),
    ({ at }) => at,
  );
  const horizon = Math.max(earlier?.horizon ?? 0, (newest?.at ?? 0) - UNSETTLED);
  const spent = new Set(spentCalls(all, horizon));
  const parts = [...sessions].map(([sessionId, facts]) => {
    const { digests, merged } = digestsOf(facts.reply.values(), horizon, [...facts.total.values()], priceLists);
    const isMerged = new Set(merged);
    const kept = eventsOf(facts).filter(({ kind, id }) =>
      kind === 'reply' ? !isMerged.has(id) : !(['call', 'answer', 'refusal'].includes(kind) && spent.has(id)),
    );
    return { sessionId, events: [...kept, ...digests].flatMap(wordless), merged };
  });
  const added = Uint32Array.from([...spent, ...parts.flatMap(({ merged }) => merged)], fingerprint);
  return {
    sessions: parts.map(({ sessionId, events }) => [sessionId, events]),
    horizon,
    sealed: Buffer.concat([sealedIn(earlier), added].map(({ buffer }) => Buffer.from(buffer))).toString('base64'),
  };
}

/** Tells the later events that might have read differently beside the facts that the summary stands for. */
export function disturbanceOf(summary: Summary): (event: Event) => boolean {
  const { horizon, sessions } = summary;
  const sealed = sealedIn(summary);
  const isSealed = (id: string | undefined) => id !== undefined && sealed.includes(fingerprint(id));
  const threads = new Map<string, string>();
  for (const [, events] of sessions) for (const { kind, id, thread } of events) threads.set(kind + id, thread);
  const changesHands = ({ kind, id, thread }: Event) => (threads.get(kind + id) ?? thread) !== thread;

  return (event) => {
    if (event.kind === 'reply' || event.kind === 'call' || event.kind === 'answer') {
      return event.at <= horizon || isSealed(event.id) || changesHands(event);
    }
    // A total may not fall among merged replies.
    if (event.kind === 'total' && (event.until ?? Infinity) <= horizon) return true;
    return isOfLog(event) || isSealed(callBehind(event));
  };
}
