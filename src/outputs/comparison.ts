// Runs compared, as text and as Markdown: a column each for a few, and a row each for many.

import { type ComparedMeasure, type ComparedRun, compareRuns } from '../analysis/report/comparison.ts';
import { COLUMN_GAP, fitColumns } from '../basics/columns.ts';
import { some } from '../basics/figures.ts';
import { unique } from '../basics/lists.ts';
import { plain } from '../basics/plain.ts';
import { cutPath, table, widthOf, wrap } from '../basics/width.ts';
import * as markup from './markup.ts';

type Cell = ComparedMeasure['cells'][number];

const MOST_COLUMNS = 4;
const NARROWEST_COLUMN = 16;
const WIDEST_PARAGRAPH = 120;
const DIFFERS = '*';
const HEADLINES = ['cost', 'outcome', 'main model'];
const FIRST_TO_FIT = [
  ...HEADLINES,
  'what-if cost',
  'checks',
  'time',
  'calls',
  'failed calls',
  'denials',
  'findings',
  'advisor cost',
  'subagents cost',
  'lines changed',
  'output tokens',
];

const withChange = (text: string, { change }: Cell) => (change ? `${text} (${change})` : text);
const cellText = (cell: Cell) => withChange(plain(cell.text), cell);
const paragraph = (text: string, width: number) => wrap(text, Math.min(width, WIDEST_PARAGRAPH));
const widest = (texts: readonly string[]) => texts.reduce((most, text) => Math.max(most, widthOf(text)), 0);

/** What the marks in these measures mean, and what else a reader must know. `quote` is for the runs' names. */
function notesOn(runs: readonly ComparedRun[], measures: readonly ComparedMeasure[], quote: (name: string) => string) {
  const cells = measures.flatMap((measure) => measure.cells);
  const has = (mark: string) => cells.some(({ text }) => text.includes(mark));
  const resumed = runs.filter(({ hasEarlierRuns }) => hasEarlierRuns).map(({ name }) => quote(name));
  return [
    `Dollars are ${unique(runs.map(({ prices }) => prices)).join(', or ')}.`,
    cells.some(({ change }) => change) && 'Changes are from the first run.',
    has('≈') && '≈ is added up from the replies.',
    has('≥') && '≥ is at least: the input does not show all of it.',
    has('?') && '? is not in the input.',
    resumed.length > 0 && `The tokens of ${some(resumed)} include earlier runs of the session; the costs do not.`,
  ].filter((note) => note !== false);
}

/** A table in which a cell that is wider than `width` goes on in the lines below. */
function wrappedTable(rows: readonly (readonly string[])[], width: number): string[] {
  const lines = rows.flatMap(([label = '', ...cells]) => {
    const parts = [[label], ...cells.map((cell) => (widthOf(cell) > width ? wrap(cell, width) : [cell]))];
    const height = Math.max(...parts.map((part) => part.length));
    return Array.from({ length: height }, (_, line) => parts.map((part) => part[line] ?? ''));
  });
  return table(lines);
}

/** Undefined where the runs do not fit. */
function columnEach(runs: readonly ComparedRun[], measures: readonly ComparedMeasure[], width: number) {
  const labels = measures.map(({ label, differs }) => `${differs ? DIFFERS : ' '} ${label}`);
  const columnWidth = Math.floor((width - widest(labels)) / runs.length) - COLUMN_GAP;
  if (runs.length > MOST_COLUMNS || columnWidth < NARROWEST_COLUMN) return undefined;
  const header = ['', ...runs.map(({ name }) => cutPath(plain(name), columnWidth))];
  const rows = measures.map(({ cells }, index) => [labels[index] ?? '', ...cells.map(cellText)]);
  return wrappedTable([header, ...rows], columnWidth);
}

const sameInAll = (measures: readonly ComparedMeasure[], text: (measure: ComparedMeasure) => string) => {
  const same = measures.filter((measure) => !isColumn(measure)).map((measure) => `${measure.label} ${text(measure)}`);
  return same.length > 0 ? [`The same in all: ${same.join('; ')}.`] : [];
};

/** The columns of a row for each run: the headline measures, and of the others those that differ. */
const isColumn = ({ label, differs }: ComparedMeasure) => differs || HEADLINES.includes(label);

/** Changes in every column would crowd out the figures. */
const withFewChanges = (measure: ComparedMeasure): ComparedMeasure =>
  measure.label === 'cost' ? measure : { ...measure, cells: measure.cells.map(({ text }) => ({ text })) };

/** As many columns as fit, the most telling first. The rest are named. */
function rowEach(runs: readonly ComparedRun[], measures: readonly ComparedMeasure[], width: number): string[] {
  const names = ['', '', ...runs.map(({ name }) => cutPath(plain(name), Math.floor(width / 4)))];
  const columns = measures.filter(isColumn).map((measure) => {
    const [, top = '', bottom = ''] = /^(?:(.*) )?(.*)$/.exec(measure.label) ?? [];
    const texts = withFewChanges(measure).cells.map(cellText);
    return { label: measure.label, cells: [top, bottom + (measure.differs ? DIFFERS : ''), ...texts] };
  });
  const rank = (label: string) => FIRST_TO_FIT.indexOf(label) + 1 || FIRST_TO_FIT.length + 1;
  const rules = columns.map(({ label, cells }) => ({ widest: widest(cells), expendable: rank(label) }));
  const widths = fitColumns(rules, width - widest(names) - COLUMN_GAP);
  const leftOut = columns.filter((_, index) => widths[index] === 0);
  const shown = columns.filter((column) => !leftOut.includes(column));
  const remarks = sameInAll(measures, ({ cells }) => plain(cells[0]?.text ?? ''));
  if (leftOut.length > 0)
    remarks.push(`No room for ${leftOut.map(({ label }) => label).join(', ')}: --markdown has them all.`);
  return [
    ...table(names.map((name, row) => [name, ...shown.map(({ cells }) => cells[row] ?? '')])),
    ...remarks.flatMap((text) => ['', ...paragraph(text, width)]),
  ];
}

/** `caveats` hold for all the runs, such as what `--what-if` cannot tell. */
export function comparisonText(runs: readonly ComparedRun[], caveats: readonly string[], width: number): string[] {
  const measures = compareRuns(runs);
  const columns = columnEach(runs, measures, width);
  const key = measures.some(({ differs }) => differs) ? [`${DIFFERS} marks what differs.`] : [];
  const notes = [...key, ...notesOn(runs, measures, plain), ...caveats].join(' ');
  return [...(columns ?? rowEach(runs, measures, width)), '', ...paragraph(notes, width)];
}

export function comparisonMarkdown(runs: readonly ComparedRun[], caveats: readonly string[]): string[] {
  const measures = compareRuns(runs);
  const names = runs.map(({ name }) => markup.code(name));
  const cellOf = ({ isQuoted, cells }: ComparedMeasure, run: number) => {
    const cell = cells[run] ?? { text: '' };
    return withChange(isQuoted ? markup.code(cell.text) : cell.text.replace('<', '&lt;'), cell);
  };
  const notes = [...notesOn(runs, measures, markup.code), ...caveats];
  const title = `## ${runs.length} Claude Code ${runs.length === 1 ? 'run' : 'runs compared'}`;

  if (runs.length <= MOST_COLUMNS) {
    const rows = measures.map((measure) => [
      measure.differs ? `**${measure.label}**` : measure.label,
      ...runs.map((_, run) => cellOf(measure, run)),
    ]);
    return [title, '', ...markup.grid(['', ...names], rows), '', ['Bold marks what differs.', ...notes].join(' ')];
  }
  const columns = measures.filter(isColumn).map(withFewChanges);
  const rows = names.map((name, run) => [name, ...columns.map((measure) => cellOf(measure, run))]);
  const same = sameInAll(measures, (measure) => cellOf(measure, 0));
  const header = ['run', ...columns.map(({ label }) => label)];
  return [title, '', ...markup.grid(header, rows), '', [...same, ...notes].join(' ')];
}
