// History as a table with bars, fitted to a width.

import { ROLES } from '../../analysis/money/books.ts';
import { dollars } from '../../basics/figures.ts';
import { maxBy, sum } from '../../basics/lists.ts';
import { ELLIPSIS, plain } from '../../basics/plain.ts';
import { cut, pad, widthOf, wrap } from '../../basics/width.ts';
import { timeZone } from '../../runtime/history/calendar.ts';
import type { History } from '../../runtime/history/history.ts';
import { periodInWords } from '../../runtime/history/period.ts';
import type { Totals } from '../../runtime/history/totals.ts';
import { roleBar, SHADES } from './bars.ts';
import {
  limited,
  markedTotal,
  nameOfRow,
  notesOnFigures,
  OVERLAP_NOTE,
  partOfTotal,
  summaryInWords,
  tokensInWords,
} from './words.ts';

interface Column {
  readonly title: string;
  readonly cell: (totals: Totals) => string;
  /** Where room is short, the highest goes first. */
  readonly rank: number;
}

const COLUMNS: readonly Column[] = [
  { title: 'COST', rank: 0, cell: markedTotal },
  ...ROLES.map((role, index) => ({
    title: role.toUpperCase(),
    rank: role === 'main' ? 6 : 2 + index,
    cell: (totals: Totals) => partOfTotal(totals, totals.byRole[role]),
  })),
  { title: 'CACHE MISSES', rank: 1, cell: (totals) => partOfTotal(totals, totals.cacheMissUsd) || '-' },
  { title: 'TOKENS', rank: 7, cell: tokensInWords },
  { title: 'SESSIONS', rank: 2, cell: ({ sessions }) => String(sessions) },
];

const GAP = 2;
const BAR = { shortest: 10, longest: 40 };
/** The share of the width that names keep, however many columns have to go for it. */
const NAME_SHARE = 0.45;

const widest = (texts: readonly string[]) => texts.reduce((width, text) => Math.max(width, widthOf(text)), 0);

/** Paths differ at their ends. */
function cutPath(path: string, width: number): string {
  let rest = path;
  while (widthOf(rest) > width && rest.includes('/', 2)) rest = ELLIPSIS + rest.slice(rest.indexOf('/', 2));
  return cut(rest, width);
}

function tableOf(history: History, width: number, limit: number): string[] {
  const { by, total } = history;
  const { shown, more } = limited(history, limit);
  const names = [
    by.toUpperCase(),
    ...shown.map((row) => plain(nameOfRow(history, row))),
    more?.[0] ?? [],
    'Total',
  ].flat();
  const repeatsRows = ({ title }: Column) =>
    by === 'session'
      ? title === 'SESSIONS'
      : (by === 'role' || by === 'agent') && ROLES.some((role) => role === title.toLowerCase());
  let columns = COLUMNS.filter((column) => column.cell(total) && !repeatsRows(column)).map(({ title, rank, cell }) => {
    const cells = [title, ...shown.map(cell), more ? (rank === 0 ? more[1] : '') : [], cell(total)].flat();
    return { rank, cells, width: widest(cells) };
  });

  const room = () => width - sum(columns, (column) => column.width + GAP);
  const wanted = Math.min(widest(names), Math.floor(width * NAME_SHARE));
  while (columns.length > 1 && room() < wanted + GAP + BAR.shortest) {
    const last = maxBy(columns, ({ rank }) => rank);
    columns = columns.filter((column) => column !== last);
  }
  const nameWidth = Math.min(widest(names), Math.max(wanted, room() - GAP - BAR.shortest));
  const barWidth = Math.min(BAR.longest, room() - nameWidth - GAP);
  const topUsd = maxBy(shown, (row) => row.totalUsd)?.totalUsd ?? 0;

  return names.map((name, line) => {
    const row = shown[line - 1];
    const [cost, ...others] = columns.map(({ cells, width }) => (cells[line] ?? '').padStart(width));
    const bar = barWidth > 0 ? (row ? roleBar(row, topUsd, barWidth) : '').padEnd(barWidth) : [];
    const fitted = (by === 'project' ? cutPath : cut)(name, nameWidth);
    return [pad(fitted, nameWidth), cost, bar, others].flat().join(' '.repeat(GAP)).trimEnd();
  });
}

function avoidableLines({ avoidable }: History, width: number): string[] {
  if (avoidable.length === 0) return ['No avoidable cost found.'];
  const indent = widest(avoidable.map(({ usd }) => dollars(usd))) + GAP;
  const items = avoidable.flatMap(({ usd, what, fix }) =>
    [what, `Fix: ${fix}`]
      .flatMap((text) => wrap(plain(text), width - indent))
      .map((text, line) => (line === 0 ? dollars(usd) : '').padStart(indent - GAP).padEnd(indent) + text),
  );
  return [...wrap(`Largest avoidable costs. ${OVERLAP_NOTE}`, width), ...items];
}

/** `limit` is the most rows to print, unless they are times. */
export function historyText(history: History, width: number, limit: number): string[] {
  const { by, period, total } = history;
  const paragraph = (text: string) => wrap(plain(text), width);
  const when = `${periodInWords(period)} (${timeZone()})`;
  if (history.rows.length === 0) {
    return paragraph(total.basis === 'floor' ? `No figures could be read: ${when}.` : `Nothing was spent: ${when}.`);
  }
  const legend = ROLES.filter((role) => total.byRole[role] > 0).map(
    (role) => `${SHADES[role]}\u00a0${role}\u00a0${partOfTotal(total, total.byRole[role])}`,
  );
  return [
    ...paragraph(`By ${by}, ${when}: ${markedTotal(total)} in ${summaryInWords(history)}`),
    '',
    ...tableOf(history, width, limit),
    '',
    // A role is not parted from its shade at the end of a line.
    ...paragraph(legend.join('   ')).map((line) => line.trimEnd().replaceAll('\u00a0', ' ')),
    ...notesOnFigures(history).flatMap(paragraph),
    '',
    ...avoidableLines(history, width),
  ];
}
