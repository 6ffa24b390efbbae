// One line for each row, and none for the total, so that a column can be summed.

import { ROLES } from '../../analysis/money/books.ts';
import { plain } from '../../basics/plain.ts';
import type { History, HistoryRow } from '../../runtime/history/history.ts';
import { usdPerPrompt } from '../../runtime/history/totals.ts';

/** What a spreadsheet takes for the start of a formula, in its wide forms too. */
const FORMULA = /^\s*[=+\-@＝＋－＠]/;

/** Text stays text: a leading apostrophe keeps a formula from running, and quotes keep any separator inside the cell. */
export function textCell(text: string): string {
  const line = plain(text);
  const safe = FORMULA.test(line) ? `'${line}` : line;
  return /^[\w./-]*$/.test(safe) ? safe : `"${safe.replaceAll('"', '""')}"`;
}

/** Without an exponent, and without the noise of floating point. */
const usdCell = (usd: number | undefined) => usd?.toFixed(9).replace(/\.?0+$/, '') ?? '';

type Column = readonly [title: string, cell: (row: HistoryRow) => string | number];

const COLUMNS: readonly Column[] = [
  ['key', ({ key }) => textCell(key)],
  ['totalUsd', ({ totalUsd }) => usdCell(totalUsd)],
  ['basis', ({ basis }) => basis],
  ...ROLES.map((role): Column => [`${role}Usd`, ({ byRole }) => usdCell(byRole[role])]),
  ['cacheMissUsd', ({ cacheMissUsd }) => usdCell(cacheMissUsd)],
  ...(['input', 'output', 'cacheRead', 'cacheWrite'] as const).map(
    (kind): Column => [`${kind}Tokens`, ({ tokens }) => tokens[kind]],
  ),
  ['sessions', ({ sessions }) => sessions],
  ['consultations', ({ consultations }) => consultations],
  ['denials', ({ denials }) => denials],
  ['prompts', ({ prompts }) => prompts],
  ['usdPerPrompt', (row) => usdCell(usdPerPrompt(row))],
];

export const historyCsv = ({ rows }: History): string[] => [
  COLUMNS.map(([title]) => title).join(','),
  ...rows.map((row) => COLUMNS.map(([, cell]) => cell(row)).join(',')),
];
