// What `--since` and `--until` mean.

import { QUARTER_HOUR } from '../../analysis/summaries/reply-groups.ts';
import { InputError } from '../../basics/errors.ts';
import { clock, DAY, HOUR, MINUTE } from '../../basics/figures.ts';
import { dayOf, midnightOf, quarterOf } from './calendar.ts';

/** From `since` up to, but not including, `until`. Either end may be open. */
export interface Period {
  readonly since?: number;
  readonly until?: number;
}

const DATE = /^(\d{4})(-?)(\d\d)\2(\d\d)$/;
const ISO_TIME = /^(\d{4}-\d\d-\d\d)T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)?$/;
const AGE = /^(\d+(?:\.\d+)?)([mhdw])$/;
const UNITS: Readonly<Record<string, number>> = { m: MINUTE, h: HOUR, d: DAY, w: 7 * DAY };

const wholeDay = (at: number) => ({ since: midnightOf(at), until: midnightOf(at, 1) });

function wholeQuarter(at: number): Required<Period> | undefined {
  if (Number.isNaN(new Date(at).getTime())) return undefined;
  return { since: quarterOf(at), until: Math.ceil(at / QUARTER_HOUR) * QUARTER_HOUR };
}

function dayNamed(text: string): Required<Period> | undefined {
  const [, year, , month, day] = DATE.exec(text) ?? [];
  const noon = new Date(Number(year), Number(month) - 1, Number(day), 12).getTime();
  // `Date` turns 30 February into 2 March.
  return dayOf(noon) === `${year}-${month}-${day}` ? wholeDay(noon) : undefined;
}

/** The day or the quarter hour that a text names. */
function spanNamed(text: string, now: number): Required<Period> | undefined {
  if (text === 'today') return wholeDay(now);
  const [, count, unit = ''] = AGE.exec(text) ?? [];
  if (count) return wholeQuarter(now - Number(count) * (UNITS[unit] ?? 0));
  const [, date] = ISO_TIME.exec(text) ?? [];
  return date ? dayNamed(date) && wholeQuarter(Date.parse(text)) : dayNamed(text);
}

export function parsePeriod(flags: { readonly since?: string; readonly until?: string }, now: number): Period {
  const [since, until] = (['since', 'until'] as const).map((end) => {
    const text = flags[end];
    if (text === undefined) return undefined;
    const span = spanNamed(text, now);
    if (span) return span[end];
    throw new InputError(
      `--${end} ${text} is no time that crewtop knows. Write 2026-12-01, 20261201, 2026-12-01T09:30, today, or an age such as 5h or 7d.`,
    );
  });
  if (since !== undefined && until !== undefined && since >= until) {
    throw new InputError(`--since ${flags.since} is not before --until ${flags.until}`);
  }
  return { since, until };
}

/** The stretch of equal length that ends where the period starts. Whole days stay whole when the clocks change. */
export function periodBefore({ since, until }: Period, now: number): Period | undefined {
  if (since === undefined) return undefined;
  const end = until ?? quarterOf(now) + QUARTER_HOUR;
  const isInDays = since === midnightOf(since) && end === midnightOf(end);
  return { since: isInDays ? midnightOf(since, Math.round((since - end) / DAY)) : since - (end - since), until: since };
}

export const isOpen = ({ since, until }: Period): boolean => since === undefined && until === undefined;

/** An unknown time, which is 0, lies only in a period with no ends. */
export const holds = (period: Period, at: number): boolean =>
  at ? at >= (period.since ?? 0) && at < (period.until ?? Infinity) : isOpen(period);

/** `since 2026-12-01`, `2026-12-01 09:30 to 2026-12-07`, or `all time`. */
export function periodInWords({ since, until }: Period): string {
  const inWords = (at: number, day: number) =>
    at === midnightOf(at) ? dayOf(day) : `${dayOf(at)} ${clock(at).slice(0, 5)}`;
  const first = since !== undefined && inWords(since, since);
  const last = until !== undefined && inWords(until, until - 1);
  if (first && last) return first === last ? first : `${first} to ${last}`;
  return first ? `since ${first}` : last ? `until ${last}` : 'all time';
}
