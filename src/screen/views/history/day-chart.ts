import { clamp, maxBy } from '../../../basics/lists.ts';
import { markedTotal } from '../../../outputs/history/words.ts';
import { dayOf, midnightOf } from '../../../runtime/history/calendar.ts';
import type { History } from '../../../runtime/history/history.ts';
import { dim, fitted, type Line, line, spaces, span, spread } from '../../text/line.ts';
import { chart } from '../../text/meters.ts';
import { stylesOfBar } from './families.ts';

const WIDEST_COLUMN = 5;

/** The days from the first row to the last, those without spending included. The latest are kept where `most` is too few. */
function daysOf({ rows }: History, most: number): string[] {
  const [first = '', last = ''] = [rows[0]?.key, rows.at(-1)?.key];
  const lastNoon = Date.parse(`${last}T12:00`);
  return Array.from({ length: most }, (_, index) => dayOf(midnightOf(lastNoon, index + 1 - most))).filter(
    (day) => day >= first,
  );
}

/** A column for each day, with the highest cost at the left and the first and last dates beneath. */
export function dayChart(history: History, width: number, height: number): Line[] {
  const labelWidth = markedTotal(history.total).length + 1;
  const room = Math.max(1, width - labelWidth - 1);
  const byDay = new Map(history.rows.map((row) => [row.key, row]));
  const days = daysOf(history, room);
  const top = maxBy(days, (day) => byDay.get(day)?.totalUsd ?? 0);
  const topRow = top === undefined ? undefined : byDay.get(top);
  if (!topRow) return [];

  const cells = clamp(Math.floor(room / days.length), 1, WIDEST_COLUMN);
  const widened = (block: string) => block.repeat(Math.max(1, cells - 1)).padEnd(cells);
  const values = days.map((day) => byDay.get(day)?.totalUsd ?? 0);
  const blocks = chart(values, height - 1);
  const styles = days.map((day, column) => {
    const row = byDay.get(day);
    return row ? stylesOfBar(row, blocks.filter((cells) => cells[column] !== ' ').length) : [];
  });
  const bars = blocks.map((cells, index) =>
    line(
      fitted(index === 0 ? dim(markedTotal(topRow)) : [], labelWidth, 'right'),
      ' ',
      ...[...cells].map((block, column) => span(widened(block), styles[column]?.[blocks.length - 1 - index])),
    ),
  );
  const [from = '', to = ''] = [days[0], days.at(-1)];
  const axis = spread(
    dim(from),
    dim(to),
    Math.max(from.length + to.length + 2, days.length * cells - Math.sign(cells - 1)),
  );
  return [...bars, line(spaces(labelWidth + 1), axis)];
}
