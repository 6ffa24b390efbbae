import { ROLES } from '../../analysis/money/books.ts';
import { dollars } from '../../basics/figures.ts';
import type { SavingInWords } from '../../runtime/history/avoidable.ts';
import { timeZone } from '../../runtime/history/calendar.ts';
import type { History } from '../../runtime/history/history.ts';
import { periodInWords } from '../../runtime/history/period.ts';
import type { Totals } from '../../runtime/history/totals.ts';
import { code, grid, underHeading } from '../markup.ts';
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

const capital = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

const cellsOf = (totals: Totals, withPrompts: boolean) => [
  markedTotal(totals),
  ...ROLES.map((role) => partOfTotal(totals.byRole[role])),
  partOfTotal(totals.cacheMissUsd),
  tokensInWords(totals),
  String(totals.sessions),
  ...(withPrompts ? [String(totals.prompts), promptCostInWords(totals)] : []),
];

/** A subagent's type is someone else's text, so it stands apart as code. */
const savingsTable = (savings: readonly SavingInWords[]) =>
  grid(
    ['Cost', 'What', 'How'],
    savings.map(({ code: kind, usd, what, fix }) => [
      dollars(usd),
      ...[what, fix].map((text) => (kind === 'subagent-model' ? code(text) : text)),
    ]),
  );

export function historyMarkdown(history: History, limit: number): string[] {
  const { by, period, total, gaps, problems } = history;
  const { shown, more } = limited(history, limit);
  const withPrompts = hasWholePrompts(by);
  const header = [
    capital(by),
    'Cost',
    ...ROLES.map(capital),
    'Cache misses',
    'Tokens',
    'Sessions',
    ...(withPrompts ? ['Prompts', 'Per prompt'] : []),
  ];
  const rows = [
    ...shown.map((row) => [code(nameOfRow(history, row)), ...cellsOf(row, withPrompts)]),
    ...(more ? [header.map((_, column) => more[column] ?? '')] : []),
    ['**Total**', ...cellsOf(total, withPrompts)],
  ];
  // The causes of a floor name models, which is someone else's text, so they stand apart as code.
  const notes = notesOnFigures({ ...history, gaps: ['see below'] });
  return [
    `## Claude Code by ${by}, ${periodInWords(period)}`,
    '',
    `**${markedTotal(total)}** in ${[summaryInWords(history), ...trendsInWords(history)].join('; ')}. Times are in ${code(timeZone())}.`,
    '',
    ...grid(header, rows),
    '',
    notes.join(' '),
    ...underHeading(
      'Problems',
      [...gaps, ...problems].map((text) => `- ${code(text)}`),
    ),
    ...SAVING_LISTS.flatMap(({ key, title, caveat }) =>
      underHeading(title, history[key].length > 0 ? [`${capital(caveat)}.`, '', ...savingsTable(history[key])] : []),
    ),
  ];
}
