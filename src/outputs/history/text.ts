// History as a table with bars, fitted to a width.

import { ROLES } from '../../analysis/money/books.ts';
import { COLUMN_GAP, type ColumnRule, fitColumns } from '../../basics/columns.ts';
import { dollars } from '../../basics/figures.ts';
import { maxBy } from '../../basics/lists.ts';
import { plain } from '../../basics/plain.ts';
import { cut, cutPath, pad, widthOf, wrap } from '../../basics/width.ts';
import type { SavingInWords } from '../../runtime/history/avoidable.ts';
import { timeZone } from '../../runtime/history/calendar.ts';
import type { History } from '../../runtime/history/history.ts';
import { periodInWords } from '../../runtime/history/period.ts';
import type { Totals } from '../../runtime/history/totals.ts';
import { roleBar, SHADES } from './bars.ts';
import {
  hasWholePrompts,
  limited,
  markedTotal,
  nameOfRow,
  notesOnFigures,
  partOfTotal,
  promptCostInWords,
  SAVING_LISTS,
  summaryInWords,
  tokensInWords,
  trendsInWords,
} from './words.ts';

interface Column extends Pick<ColumnRule, 'expendable'> {
  readonly title: string;
  readonly cell: (totals: Totals) => string;
}

const COLUMNS: readonly Column[] = [
  { title: 'COST', cell: markedTotal },
  ...ROLES.map((role, index) => ({
    title: role.toUpperCase(),
    expendable: role === 'main' ? 8 : 4 + index,
    cell: (totals: Totals) => partOfTotal(totals.byRole[role]),
  })),
  { title: 'CACHE MISSES', expendable: 2, cell: (totals) => partOfTotal(totals.cacheMissUsd) || '-' },
  { title: 'TOKENS', expendable: 9, cell: tokensInWords },
  { title: 'SESSIONS', expendable: 4, cell: ({ sessions }) => String(sessions) },
  { title: 'PER PROMPT', expendable: 3, cell: promptCostInWords },
];

const BAR = { shortest: 10, longest: 40 };
/** The share of the width that names keep, however many columns have to go for it. */
const NAME_SHARE = 0.45;

const widest = (texts: readonly string[]) => texts.reduce((width, text) => Math.max(width, widthOf(text)), 0);

function tableOf(history: History, width: number, limit: number): string[] {
  const { by, total } = history;
  const { shown, more } = limited(history, limit);
  const names = [
    by.toUpperCase(),
    ...shown.map((row) => plain(nameOfRow(history, row))),
    more?.[0] ?? [],
    'Total',
  ].flat();
  const saysNothing = ({ title }: Column) =>
    (title === 'SESSIONS' && by === 'session') ||
    (title === 'PER PROMPT' && !hasWholePrompts(by)) ||
    ((by === 'role' || by === 'agent') && ROLES.some((role) => role === title.toLowerCase()));
  const figures = COLUMNS.filter((column) => column.cell(total) && !saysNothing(column)).map(
    ({ title, cell, expendable }) => {
      const cells = [title, ...shown.map(cell), more ? (expendable ? '' : more[1]) : [], cell(total)].flat();
      return { expendable, cells, widest: widest(cells) };
    },
  );
  const [nameWidth = 0, barWidth = 0, ...widths] = fitColumns(
    [
      { widest: widest(names), atLeast: Math.floor(width * NAME_SHARE) },
      { widest: BAR.longest, atLeast: BAR.shortest, expendable: 1 },
      ...figures,
    ],
    width,
  );
  const topUsd = maxBy(shown, (row) => row.totalUsd)?.totalUsd ?? 0;

  return names.map((name, line) => {
    const row = shown[line - 1];
    const [cost, ...others] = figures.flatMap(({ cells }, index) =>
      widths[index] ? (cells[line] ?? '').padStart(widths[index]) : [],
    );
    const bar = barWidth > 0 ? (row ? roleBar(row, topUsd, barWidth) : '').padEnd(barWidth) : [];
    const fitted = (by === 'project' ? cutPath : cut)(name, nameWidth);
    return [pad(fitted, nameWidth), cost, bar, others].flat().join(' '.repeat(COLUMN_GAP)).trimEnd();
  });
}

function savingLines(savings: readonly SavingInWords[], width: number): string[] {
  const indent = widest(savings.map(({ usd }) => dollars(usd))) + COLUMN_GAP;
  return savings.flatMap(({ usd, what, fix }) =>
    [what, fix]
      .flatMap((text) => wrap(plain(text), width - indent))
      .map((text, line) => (line === 0 ? dollars(usd) : '').padStart(indent - COLUMN_GAP).padEnd(indent) + text),
  );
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
    (role) => `${SHADES[role]}\u00a0${role}\u00a0${partOfTotal(total.byRole[role])}`,
  );
  return [
    ...paragraph(
      `By ${by}, ${when}: ${markedTotal(total)} in ${[summaryInWords(history), ...trendsInWords(history)].join('; ')}`,
    ),
    '',
    ...tableOf(history, width, limit),
    '',
    // A role is not parted from its shade at the end of a line.
    ...paragraph(legend.join('   ')).map((line) => line.trimEnd().replaceAll('\u00a0', ' ')),
    ...notesOnFigures(history).flatMap(paragraph),
    ...(history.avoidable.length === 0 ? ['', 'No avoidable cost found.'] : []),
    ...SAVING_LISTS.flatMap(({ key, title, caveat }) =>
      history[key].length > 0 ? ['', ...paragraph(`${title} (${caveat})`), ...savingLines(history[key], width)] : [],
    ),
  ];
}
