// Phrases that the text, the Markdown and the screen share.

import { basename } from 'node:path';
import { counted, dollars, markedDollars, percent, shortId, tokenCount, weakestBasis } from '../../basics/figures.ts';
import { sum } from '../../basics/lists.ts';
import { memo } from '../../basics/memo.ts';
import { type Grouping, isByTime, UNKNOWN } from '../../runtime/history/groupings.ts';
import type { History, HistoryRow } from '../../runtime/history/history.ts';
import { type Totals, usdPerPrompt } from '../../runtime/history/totals.ts';

const WEEKDAYS = ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'];

/** The two lists of savings, each with what a reader must know of its figures. */
export const SAVING_LISTS = [
  { key: 'avoidable', title: 'Avoidable costs', caveat: 'they overlap, so do not add them' },
  { key: 'whatIf', title: 'What if', caveat: 'prices alone: another model would have used other tokens' },
] as const;

export const markedTotal = ({ totalUsd, basis }: Pick<Totals, 'totalUsd' | 'basis'>): string =>
  markedDollars(totalUsd, basis);

/** Blank for nothing. */
export const partOfTotal = (usd: number): string => (usd > 0 ? dollars(usd) : '');

/** Some results give dollars and no tokens. */
export function tokensInWords({ tokens, totalUsd }: Totals): string {
  const all = sum(Object.values(tokens), (count) => count);
  return all === 0 && totalUsd > 0 ? '?' : tokenCount(all);
}

const hasDistinctShortIds = memo(
  ({ rows }: History) => new Set(rows.map(({ key }) => shortId(key))).size === rows.length,
);

export function nameOfRow(history: History, { key, session }: HistoryRow): string {
  if (key === UNKNOWN) return key;
  if (history.by === 'day') return `${key} ${WEEKDAYS[new Date(key).getUTCDay()]}`;
  if (!session) return key;
  const title = session.path ? session.title : '(deleted)';
  return [hasDistinctShortIds(history) ? shortId(key) : key, basename(session.project), title]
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
  const cost = { totalUsd: sum(rest, (row) => row.totalUsd), basis: weakestBasis(rest.map((row) => row.basis)) };
  return { shown: rows.slice(0, limit), more: [`${rest.length} more`, markedTotal(cost)] };
}

/** A prompt sets several models, roles and skills to work, so it has a cost only in the rows of other groupings. */
export const hasWholePrompts = (by: Grouping): boolean => !['model', 'role', 'agent', 'skill'].includes(by);

/** Blank where no prompt is known. */
export function promptCostInWords(totals: Totals): string {
  const usd = usdPerPrompt(totals);
  return usd === undefined ? '' : markedDollars(usd, totals.basis);
}

/** Such as `up 25% from $8.20 in the period before`. A floor on either side allows no verdict. */
function changeInWords({ total, previous }: History): string | undefined {
  if (!previous) return undefined;
  const isSure = total.basis !== 'floor' && previous.basis !== 'floor';
  if (previous.totalUsd === 0 && previous.basis !== 'floor') return 'nothing in the period before';
  const change = total.totalUsd - previous.totalUsd;
  const before = `${markedTotal(previous)} in the period before`;
  if (!isSure) return `against ${before}`;
  if (Math.abs(change) < previous.totalUsd / 100) return `level with ${before}`;
  return `${change > 0 ? 'up' : 'down'} ${percent(Math.abs(change), previous.totalUsd)} from ${before}`;
}

export function summaryInWords({ total }: History): string {
  const counts = [
    counted(total.sessions, 'session'),
    total.prompts > 0 && counted(total.prompts, 'prompt'),
    total.consultations > 0 && counted(total.consultations, 'consultation'),
    total.denials > 0 && counted(total.denials, 'denied call'),
  ];
  return counts.filter(Boolean).join(', ');
}

/** The cost of a prompt, and the change from the period before, as far as they are known. */
export function trendsInWords(history: History): string[] {
  const [now, before] = [history.total, history.previous].map((totals) => totals && promptCostInWords(totals));
  const perPrompt = now && `${now} a prompt${before ? `, from ${before}` : ''}`;
  return [changeInWords(history), perPrompt].flatMap((phrase) => phrase || []);
}

/** What the dollars are, and what their marks mean. */
export function notesOnFigures({ total, rows, gaps, hasCustomPrices }: History): string[] {
  const prices = hasCustomPrices
    ? 'Dollars are at your prices.'
    : 'Dollars are at list price, which is not what a subscriber pays.';
  return [
    prices,
    rows.some(({ basis }) => basis === 'computed') && '≈ includes replies that no total of the client covers yet.',
    total.basis === 'floor' && `≥ is at least that much: ${gaps.join('; ') || 'some sessions are missing'}.`,
  ].filter((note) => note !== false);
}
