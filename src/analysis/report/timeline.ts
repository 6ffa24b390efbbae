// The run over time: its clock with the pauses folded, and the bill along that clock.
import { MINUTE, SECOND } from '../../basics/figures.ts';
import { type FoldedTime, foldGaps, foldTime } from '../../basics/folded-time.ts';
import { clamp, sum } from '../../basics/lists.ts';
import { memo } from '../../basics/memo.ts';
import { FAMILIES, type Family, familyOf } from '../../client/models/identity.ts';
import { usdOf } from '../money/charges.ts';
import { isOver } from '../session/status.ts';
import { type PricedStretch, pricedStretchesOf } from './replies.ts';
import type { Report } from './report.ts';

const IDLE_AFTER = 5 * MINUTE;
const RATE_WINDOW = 5 * MINUTE;
const SHORTEST_RATE_WINDOW = 5 * SECOND;
/** Of the busy time: what one idle gap keeps, and what all of them keep together. */
const GAP_SHARE = { each: 0.04, all: 0.25 };
const MOST_FOLDS = 6;

const roomForGap = (busy: number, gaps: number) => Math.max(1, busy) * Math.min(GAP_SHARE.each, GAP_SHARE.all / gaps);

/** Only the replies that keep the time around them from counting as idle. */
const momentsOf = memo(({ replies }: PricedStretch): number[] => {
  const moments: number[] = [];
  for (const [index, { endedAt }] of replies.entries()) {
    const next = replies[index + 1]?.endedAt ?? Infinity;
    if (next - (moments.at(-1) ?? -Infinity) > IDLE_AFTER) moments.push(endedAt);
  }
  return moments;
});

/** The run's clock with every idle gap folded. Undefined for a log whose records have no times. */
const busyTimeOf = memo((report: Report): FoldedTime | undefined => {
  const { session, subagents, marks, now } = report;
  if (!session.startedAt) return undefined;
  const end = session.status === 'working' ? Math.max(now, session.updatedAt) : session.updatedAt;
  // Plain loops, since this runs for each update over thousands of subagents.
  const moments = [session.startedAt, end];
  for (const stretch of pricedStretchesOf(report)) for (const at of momentsOf(stretch)) moments.push(at);
  for (const { at } of marks) moments.push(at);
  for (const { stints } of subagents) for (const { from, to = end } of stints) moments.push(from, to);
  return foldTime(
    moments.filter((at) => at >= session.startedAt),
    IDLE_AFTER,
    roomForGap,
  );
});

/** The clock of the timeline. It runs up to now while the session lives, and folds only the longest pauses. */
export function timelineClock(report: Report, now: number): FoldedTime | undefined {
  const busy = busyTimeOf(report);
  if (!busy) return undefined;
  const end = isOver(report.session.status) ? busy.end : Math.max(busy.end, now);
  const pauses = [...busy.gaps, { from: busy.end, to: end }].filter(({ from, to }) => to - from > IDLE_AFTER);
  const longest = pauses.sort((a, b) => b.to - b.from - (a.to - a.from)).slice(0, MOST_FOLDS);
  return foldGaps(
    busy.start,
    end,
    longest.sort((a, b) => a.from - b.from),
    roomForGap,
  );
}

/** Which of `count` equal slices of the run holds this moment. */
export const sliceAt = (time: FoldedTime, count: number, at: number): number =>
  clamp(Math.floor((count * time.positionOf(at)) / (time.length || 1)), 0, count - 1);

export interface CostLayer {
  /** Undefined for other models, and for what only the client's total shows, which falls in the last slice. */
  readonly family: Family | undefined;
  /** By the end of each slice: what this layer and those beneath it had cost. */
  readonly tops: readonly number[];
}

export function risingCost(report: Report, time: FoldedTime, count: number): CostLayer[] {
  if (count < 1) return [];
  const { charges, runUsd } = report.cost;
  const byFamily = new Map([...FAMILIES, undefined].map((family) => [family, Array<number>(count).fill(0)]));
  const add = (model: string | undefined, slice: number, usd: number) => {
    const slices = byFamily.get(familyOf(model)) ?? [];
    slices[slice] = (slices[slice] ?? 0) + usd;
  };
  // The replies are priced alone, and the charges are squared with the client's total.
  const stretches = pricedStretchesOf(report);
  const listed = sum(stretches, ({ usdByModel }) => sum(usdByModel.values(), (usd) => usd));
  const scale = listed > 0 ? sum(charges, (charge) => (charge.replies > 0 ? usdOf(charge) : 0)) / listed : 0;
  for (const { from, to, replies, usdByModel } of stretches) {
    const slice = sliceAt(time, count, from);
    if (slice === sliceAt(time, count, to)) for (const [model, usd] of usdByModel) add(model, slice, usd * scale);
    else {
      for (const { endedAt, passes } of replies) {
        for (const { model, usd } of passes) add(model, sliceAt(time, count, endedAt), usd * scale);
      }
    }
  }
  for (const charge of charges)
    if (charge.replies === 0 || scale === 0) add(charge.model, sliceAt(time, count, charge.at), usdOf(charge));
  add(undefined, count - 1, Math.max(0, runUsd - sum(charges, usdOf)));

  let tops = Array<number>(count).fill(0);
  return [...byFamily].map(([family, slices]) => {
    let own = 0;
    tops = tops.map((beneath, slice) => {
      own += slices[slice] ?? 0;
      return beneath + own;
    });
    return { family, tops };
  });
}

/** What each slice of the busy time cost. */
export function spendingOver(report: Report, count: number): number[] {
  const time = busyTimeOf(report);
  const totals = (time && risingCost(report, time, count).at(-1)?.tops) ?? [];
  return totals.map((usd, index) => usd - (totals[index - 1] ?? 0));
}

/** Dollars a minute: over the last five minutes while it works, and otherwise over all of its busy time. */
export function rateOf(report: Report): { usd: number; isAverage: boolean } | undefined {
  const time = busyTimeOf(report);
  const { session, cost, now } = report;
  if (!time || cost.charges.length === 0) return undefined;
  const isAverage = session.status !== 'working';
  const idle = sum(time.gaps, ({ from, to }) => to - from);
  const window = isAverage
    ? session.updatedAt - session.startedAt - idle
    : Math.min(RATE_WINDOW, now - session.startedAt);
  const recent = pricedStretchesOf(report)
    .filter(({ to }) => !isAverage && to >= now - window)
    .flatMap(({ replies }) => replies);
  const usd = isAverage ? cost.runUsd : sum(recent, (reply) => (reply.endedAt >= now - window ? reply.usd : 0));
  return window < SHORTEST_RATE_WINDOW ? undefined : { usd: (usd * MINUTE) / window, isAverage };
}
