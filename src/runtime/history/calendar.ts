// Days, weeks and months, in the local time zone.
import { QUARTER_HOUR } from '../../analysis/summaries/reply-groups.ts';

/** History keeps no finer time. */
export const quarterOf = (at: number): number => Math.floor(at / QUARTER_HOUR) * QUARTER_HOUR;

/** The start of the day that is `daysLater` after the one that holds `at`. A day may have 23 or 25 hours. */
export function midnightOf(at: number, daysLater = 0): number {
  const date = new Date(at);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + daysLater).getTime();
}

/** `2026-12-01`. */
export function dayOf(at: number): string {
  const date = new Date(at);
  return [date.getFullYear(), date.getMonth() + 1, date.getDate()]
    .map((part) => String(part).padStart(2, '0'))
    .join('-');
}

/** The week's Monday. */
export const weekOf = (at: number): string => dayOf(midnightOf(at, -((new Date(at).getDay() + 6) % 7)));

/** `2026-12`. */
export const monthOf = (at: number): string => dayOf(at).slice(0, -3);

/** A `TZ` that gives a rule, such as `EST5`, has no other name. */
export function timeZone(): string {
  const name: string | undefined = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  return name && name !== 'Etc/Unknown' ? name : (process.env.TZ ?? 'UTC');
}

/** Whether two times lie in the same quarter hour, or in adjoining ones. */
export const areNeighbours = (a: number, b: number): boolean => Math.abs(quarterOf(a) - quarterOf(b)) <= QUARTER_HOUR;
