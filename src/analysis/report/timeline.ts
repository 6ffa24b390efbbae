// The run over time: its clock with the pauses folded, and the bill along that clock.
import { HOUR, MINUTE, SECOND } from '../../basics/figures.ts';
import { type FoldedTime, foldGaps, foldTime } from '../../basics/folded-time.ts';
import { clamp, sum } from '../../basics/lists.ts';
import { memo } from '../../basics/memo.ts';
import { FAMILIES, type Family, familyOf } from '../../client/models/identity.ts';
import { type Charge, usdOf } from '../money/charges.ts';
import { isOver } from '../session/status.ts';
import { splitByReply } from './replies.ts';
import type { Report } from './report.ts';

const IDLE_AFTER = 5 * MINUTE;
const RATE_WINDOW = 5 * MINUTE;
const SHORTEST_RATE_WINDOW = 5 * SECOND;
/** Of the busy time: what one idle gap keeps, and what all of them keep together. */
const GAP_SHARE = { each: 0.04, all: 0.25 };
const MOST_FOLDS = 6;

const roomForGap = (busy: number, gaps: number) => Math.max(1, busy) * Math.min(GAP_SHARE.each, GAP_SHARE.all / gaps);

const endOf = ({ at, endedAt = at }: Charge) => endedAt;

/** No pause among one charge's replies is long enough to count as idle. */
function busyMomentsOf(charge: Charge): number[] {
  const steps = charge.replies > 1 ? Math.ceil(Math.min(endOf(charge) - charge.at, HOUR) / IDLE_AFTER) : 0;
  return [...Array.from({ length: steps }, (_, step) => charge.at + step * IDLE_AFTER), endOf(charge)];
}

/** The run's clock with every idle gap folded. Undefined for a log whose records have no times. */
const busyTimeOf = memo((report: Report): FoldedTime | undefined => {
  const { session, subagents, marks, cost, now } = report;
  if (!session.startedAt) return undefined;
  const end = session.status === 'working' ? Math.max(now, session.updatedAt) : session.updatedAt;
  const moments = [
    ...[session.startedAt, end],
    ...cost.charges.flatMap(busyMomentsOf),
    ...marks.map(({ at }) => at),
    ...subagents.flatMap(({ stints }) => stints.flatMap(({ from, to = end }) => [from, to])),
  ];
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
  /** Undefined for models of no known family. */
  readonly family: Family | undefined;
  /** By the end of each slice: what this layer and those beneath it had cost. */
  readonly tops: readonly number[];
}

export function risingCost(report: Report, time: FoldedTime, count: number): CostLayer[] {
  if (count < 1) return [];
  const byFamily = new Map([...FAMILIES, undefined].map((family) => [family, Array<number>(count).fill(0)]));
  for (const charge of report.cost.charges) {
    const slices = byFamily.get(familyOf(charge.model)) ?? [];
    const isInOneSlice = sliceAt(time, count, charge.at) === sliceAt(time, count, endOf(charge));
    for (const part of isInOneSlice ? [charge] : splitByReply(report, charge)) {
      const slice = sliceAt(time, count, endOf(part));
      slices[slice] = (slices[slice] ?? 0) + usdOf(part);
    }
  }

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
  const isRecent = (charge: Charge) => endOf(charge) >= now - window;
  const recent = isAverage ? [] : cost.charges.filter(isRecent).flatMap((charge) => splitByReply(report, charge));
  const usd = isAverage ? cost.runUsd : sum(recent.filter(isRecent), usdOf);
  return window < SHORTEST_RATE_WINDOW ? undefined : { usd: (usd * MINUTE) / window, isAverage };
}
