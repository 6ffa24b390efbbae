// Phrases that the text, the Markdown and the screen share.
import { basename } from 'node:path';
import { counted, dollars, markedDollars, tokenCount, wholeCents } from '../../basics/figures.ts';
import { sum } from '../../basics/lists.ts';
import { memo } from '../../basics/memo.ts';
import { isByTime, UNKNOWN } from '../../runtime/history/groupings.ts';
import type { History, HistoryRow } from '../../runtime/history/history.ts';
import { type Totals, weakerBasis } from '../../runtime/history/totals.ts';

const WEEKDAYS = ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'];

export const OVERLAP_NOTE =
  'These overlap, so do not add them. A saving prices the same tokens at other rates: another model would have used other tokens.';

export const markedTotal = ({ totalUsd, basis }: Pick<Totals, 'totalUsd' | 'basis'>): string =>
  markedDollars(totalUsd, basis);

/** Blank for nothing. A part of a floor is rounded down, as the floor is. */
export const partOfTotal = ({ basis }: Pick<Totals, 'basis'>, usd: number): string =>
  usd <= 0 ? '' : basis !== 'floor' ? dollars(usd) : usd < 0.01 ? '<$0.01' : dollars(wholeCents(usd));

/** Some results give dollars and no tokens. */
export function tokensInWords({ tokens, totalUsd }: Totals): string {
  const all = sum(Object.values(tokens), (count) => count);
  return all === 0 && totalUsd > 0 ? '?' : tokenCount(all);
}

const SHORT_ID = 8;

const hasDistinctShortIds = memo(
  ({ rows }: History) => new Set(rows.map(({ key }) => key.slice(0, SHORT_ID))).size === rows.length,
);

export function nameOfRow(history: History, { key, session }: HistoryRow): string {
  if (key === UNKNOWN) return key;
  if (history.by === 'day') return `${key} ${WEEKDAYS[new Date(key).getUTCDay()]}`;
  if (!session) return key;
  const title = session.path ? session.title : '(deleted)';
  return [hasDistinctShortIds(history) ? key.slice(0, SHORT_ID) : key, basename(session.project), title]
    .filter(Boolean)
    .join(' ');
}

/** The rows to print, and a line for those that `limit` leaves out. Times are never left out. */
export function limited(
  { by, rows }: History,
  limit: number,
): { shown: readonly HistoryRow[]; more?: [string, string] } {
  if (isByTime(by) || rows.length <= limit) return { shown: rows };
  const rest = rows.slice(limit);
  const cost = { totalUsd: sum(rest, (row) => row.totalUsd), basis: rest.map((row) => row.basis).reduce(weakerBasis) };
  return { shown: rows.slice(0, limit), more: [`${rest.length} more`, markedTotal(cost)] };
}

export function summaryInWords({ total }: History): string {
  const counts = [
    counted(total.sessions, 'session'),
    total.consultations > 0 && counted(total.consultations, 'consultation'),
    total.denials > 0 && counted(total.denials, 'denied call'),
  ];
  return counts.filter(Boolean).join(', ');
}

/** What the dollars are, and what their marks mean. */
export function notesOnFigures({ total, rows, gaps, hasCustomPrices }: History): string[] {
  const prices = hasCustomPrices
    ? "Dollars are the client's own totals, and beyond them at your prices."
    : 'Dollars are at list price, which is not what a subscriber pays.';
  return [
    prices,
    rows.some(({ basis }) => basis === 'computed') && '≈ includes replies that no total of the client covers yet.',
    total.basis === 'floor' && `≥ is at least that much: ${gaps.join('; ') || 'some sessions are missing'}.`,
  ].filter((note) => note !== false);
}
