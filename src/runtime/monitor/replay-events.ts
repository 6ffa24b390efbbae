import { activityOf } from '../../analysis/report/activity.ts';
import type { Report } from '../../analysis/report/report.ts';

/** When the things happened that a replay can jump to. A call counts from its result, and repeats from the last. */
export function eventTimesOf(report: Report): number[] {
  const entries = activityOf(report).filter(
    ({ kind, isFailure, added }) => kind !== 'call' || isFailure || added !== undefined,
  );
  return [
    ...entries.map(({ at, ms = 0, times }) => at + Math.floor(ms / times)),
    ...report.subagents.flatMap(({ stints }) => stints.flatMap(({ from, to }) => [from, to ?? 0])),
    ...report.consultations.map(({ at }) => at),
  ].filter((at) => at > 0);
}
