// Times as a person would say them, in the local time zone.
import { clock, DAY, duration, SECOND } from '../../basics/figures.ts';

const WEEKDAYS = ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'];
const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

export const isSameDay = (a: number, b: number): boolean => new Date(a).toDateString() === new Date(b).toDateString();

export const hourAndMinute = (at: number): string => clock(at).slice(0, 'HH:MM'.length);

/** Such as `3 Dec`. */
export const dayOfMonth = (at: number): string => `${new Date(at).getDate()} ${MONTHS[new Date(at).getMonth()]}`;

/** `14:00` today, `Tue 14:00` within a week, and `3 Dec` beyond that. */
export function timeNear(at: number, now: number): string {
  if (isSameDay(at, now)) return hourAndMinute(at);
  return Math.abs(at - now) < 6 * DAY ? `${WEEKDAYS[new Date(at).getDay()]} ${hourAndMinute(at)}` : dayOfMonth(at);
}

/** Such as `Tue 3 Dec`, with the year unless it is this one. Empty for today. */
export function dayUnlessToday(at: number, now: number): string {
  if (!at || isSameDay(at, now)) return '';
  const year = new Date(at).getFullYear();
  return `${WEEKDAYS[new Date(at).getDay()]} ${dayOfMonth(at)}${year === new Date(now).getFullYear() ? '' : ` ${year}`}`;
}

export const timeAndDay = (at: number, now: number): string => `${dayUnlessToday(at, now)} ${clock(at)}`.trim();

/** With tenths of a second while it is short. */
export const timeTaken = (milliseconds: number): string =>
  milliseconds < 9950
    ? `${(Math.max(0, milliseconds) / SECOND).toFixed(1)}s`
    : duration(Math.max(10 * SECOND, milliseconds));
