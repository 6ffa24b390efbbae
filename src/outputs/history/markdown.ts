import { ROLES } from '../../analysis/money/books.ts';
import { dollars } from '../../basics/figures.ts';
import { timeZone } from '../../runtime/history/calendar.ts';
import type { History } from '../../runtime/history/history.ts';
import { periodInWords } from '../../runtime/history/period.ts';
import type { Totals } from '../../runtime/history/totals.ts';
import { code, section, table } from '../markup.ts';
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

const capital = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

const cellsOf = (totals: Totals) => [
  markedTotal(totals),
  ...ROLES.map((role) => partOfTotal(totals, totals.byRole[role])),
  partOfTotal(totals, totals.cacheMissUsd),
  tokensInWords(totals),
  String(totals.sessions),
];

export function historyMarkdown(history: History, limit: number): string[] {
  const { by, period, total, avoidable, gaps, problems } = history;
  const { shown, more } = limited(history, limit);
  const header = [capital(by), 'Cost', ...ROLES.map(capital), 'Cache misses', 'Tokens', 'Sessions'];
  const rows = [
    ...shown.map((row) => [code(nameOfRow(history, row)), ...cellsOf(row)]),
    ...(more ? [header.map((_, column) => more[column] ?? '')] : []),
    ['**Total**', ...cellsOf(total)],
  ];
  // The causes of a floor name models, which is someone else's text, so they stand apart as code.
  const notes = notesOnFigures({ ...history, gaps: ['see below'] });
  // So is a subagent's type.
  const savings = table(
    ['Cost', 'What', 'Fix'],
    avoidable.map(({ code: kind, usd, what, fix }) => [
      dollars(usd),
      ...[what, fix].map((text) => (kind === 'subagent-model' ? code(text) : text)),
    ]),
  );
  return [
    `## Claude Code by ${by}, ${periodInWords(period)}`,
    '',
    `**${markedTotal(total)}** in ${summaryInWords(history)}. Times are in ${code(timeZone())}.`,
    '',
    ...table(header, rows),
    '',
    notes.join(' '),
    ...section(
      'Problems',
      [...gaps, ...problems].map((text) => `- ${code(text)}`),
    ),
    ...section('Largest avoidable costs', savings.length > 0 ? [OVERLAP_NOTE, '', ...savings] : []),
  ];
}
