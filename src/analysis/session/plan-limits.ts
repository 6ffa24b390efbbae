// How much of the plan's usage limits is gone, and when the present pace would reach them.
import { DAY, HOUR, MINUTE } from '../../basics/figures.ts';
import { groupBy } from '../../basics/lists.ts';
import type { Mark } from '../../client/records/events.ts';
import type { LimitReading, StatusLineInput } from '../../client/records/status-line.ts';
import { ofType } from './marks.ts';
import type { Presence } from './status.ts';

export interface PlanLimit extends LimitReading {
  /** When it would be used up at the present pace, if that is before its reset. */
  readonly fullAt?: number;
}

const WINDOW_LENGTHS: [prefix: string, length: number][] = [
  ['five_hour', 5 * HOUR],
  ['seven_day', 7 * DAY],
];
/** The pace is taken over this share of the window: half an hour of five. */
const PACE_SHARE = 0.1;
/** Usage is given in whole percents, so a shorter time says nothing of the pace. */
const SHORTEST_PACE = 5 * MINUTE;

const lengthOf = (window: string) => WINDOW_LENGTHS.find(([prefix]) => window.startsWith(prefix))?.[1];

/** Of one window's readings in order: those of the present period that are recent enough to give its pace. */
export function recentReadings(readings: readonly LimitReading[]): LimitReading[] {
  const { window = '', resetsAt, seenAt = 0 } = readings.at(-1) ?? {};
  const since = seenAt - (lengthOf(window) ?? 0) * PACE_SHARE;
  return readings.filter((one) => one.resetsAt === resetsAt && (one.seenAt ?? 0) >= since);
}

function fullAt(latest: LimitReading, readings: readonly LimitReading[]): number | undefined {
  const { window, used, resetsAt, seenAt } = latest;
  const length = lengthOf(window);
  if (used === undefined || used >= 1 || !resetsAt || !seenAt || !length) return undefined;
  // Without an earlier reading, the pace is the average since the window opened.
  const earlier = recentReadings(readings).find(
    (one) => one.used !== undefined && (one.seenAt ?? seenAt) <= seenAt - SHORTEST_PACE,
  );
  const [rise, time] = [used - (earlier?.used ?? 0), seenAt - (earlier?.seenAt ?? resetsAt - length)];
  const at = seenAt + ((1 - used) * time) / rise;
  return rise > 0 && time >= SHORTEST_PACE && at < resetsAt ? Math.round(at) : undefined;
}

interface Sources {
  readonly now: number;
  readonly presence: Presence;
  readonly statusLine?: StatusLineInput;
  readonly keptLimits?: readonly LimitReading[];
}

/** The input's own readings, or else those that `line` was given. A live session's own give way once they have reset. */
export function readingsToShow(
  marks: readonly Mark[],
  { now, presence, statusLine, keptLimits = [] }: Sources,
): readonly LimitReading[] {
  // What `line` was given just now is among those kept, unless another session has a newer request.
  const given = (statusLine?.planLimits ?? []).filter(
    ({ window, resetsAt = 0 }) =>
      !keptLimits.some((kept) => kept.window === window && (kept.resetsAt ?? 0) >= resetsAt),
  );
  if (statusLine?.planLimits.length) return [...keptLimits, ...given.map((one) => ({ ...one, seenAt: now }))];
  const own = ofType(marks, 'plan-limit').map(({ window, used, resetsAt, at }) => ({
    window,
    used,
    resetsAt,
    seenAt: at || undefined,
  }));
  const stillHold = own.some(
    ({ used, resetsAt = Infinity }) => used !== undefined && (resetsAt > now || presence.kind !== 'live'),
  );
  return stillHold || keptLimits.length === 0 ? own : keptLimits;
}

/** The latest reading of each window. One that gives no share does not replace one that does. */
export const planLimitsOf = (readings: readonly LimitReading[]): PlanLimit[] =>
  [...groupBy(readings, ({ window }) => window).values()].flatMap((own) => {
    const resetsAt = own.at(-1)?.resetsAt;
    const latest = own.findLast((one) => one.used !== undefined && one.resetsAt === resetsAt) ?? own.at(-1);
    return latest ? { ...latest, fullAt: fullAt(latest, own) } : [];
  });

/** A window whose reset has passed says nothing of the present. */
export const currentLimits = (limits: readonly PlanLimit[], now: number): (PlanLimit & { readonly used: number })[] =>
  limits.flatMap(({ used, ...limit }) =>
    used === undefined || (limit.resetsAt ?? Infinity) <= now ? [] : { ...limit, used },
  );
