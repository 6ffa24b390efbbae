// The end of the activity, which the overview draws at every update of a session of any length.
import { memo } from '../../basics/memo.ts';
import type { StretchDetail } from '../summaries/summary.ts';
import { type ActivityEntry, activityOf, activitySince } from './activity.ts';
import { hasClockSteppedBack } from './clock-steps.ts';
import type { Report } from './report.ts';

type Stretches = readonly StretchDetail[];

/** More than the tallest screen shows. */
const LATEST = 100;
/** How many calls are read first. */
const FIRST_TRY = 128;

const lastCallAt = ({ calls }: StretchDetail) => calls[calls.length - 1]?.call.at ?? 0;

/** The stretches with a call after this time, and those before them that a run of repeats reaches into. */
function endAfter(since: number, stretches: Stretches): Stretches {
  let first = stretches.findIndex((detail) => lastCallAt(detail) > since);
  if (first === -1) return [];
  const signatureAt = (stretch: number, call: number) => stretches[stretch]?.calls.at(call)?.call.signature;
  while (first > 0 && signatureAt(first - 1, -1) === signatureAt(first, 0)) first--;
  return stretches.slice(first);
}

/** The time of the call that has about `count` calls after it. */
function timeBefore(count: number, newestFirst: Stretches): number {
  let times: number[] = [];
  let earliest = -Infinity;
  const keepLatest = () => {
    times = times.sort((a, b) => a - b).slice(-count);
    earliest = times[0] ?? 0;
  };
  for (const detail of newestFirst) {
    if (lastCallAt(detail) <= earliest) break;
    for (const { call } of detail.calls) if (call.at > earliest) times.push(call.at);
    // Sorting after each of thousands of short stretches would take longer than the frame.
    if (times.length >= 2 * count) keepLatest();
  }
  keepLatest();
  return earliest;
}

/** The end of `activityOf`, for which only the latest stretches are read. */
export const latestActivityOf = memo((report: Report): readonly ActivityEntry[] => {
  if (hasClockSteppedBack(report)) return activityOf(report).slice(-LATEST);
  const { byThread } = report.details;
  const newestFirst = byThread.flat().sort((a, b) => lastCallAt(b) - lastCallAt(a));
  // Repeats fold, so it takes an unknown number of calls to give enough entries. More are read until it does.
  for (let count = FIRST_TRY; count < report.work.calls; count *= 4) {
    const since = timeBefore(count, newestFirst);
    const threads = byThread.map((stretches) => endAfter(since, stretches)).filter(({ length }) => length > 0);
    const entries = activitySince(report, threads, since);
    if (entries.length >= LATEST) return entries.slice(-LATEST);
  }
  return activityOf(report).slice(-LATEST);
});
