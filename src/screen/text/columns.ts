// Aligned columns that give way, one after another, as the width shrinks.
import { maxBy, sum } from '../../basics/lists.ts';
import { clip, fitted, joined, type Line, line, measure, type Piece } from './line.ts';

export interface Column<Item> {
  readonly cell: (item: Item) => Piece;
  readonly align?: 'right';
  readonly atMost?: number;
  /** Makes it elastic: it may be cut to this, and shares what is left over. */
  readonly atLeast?: number;
  /** The highest is left out first. A column without one always stays. */
  readonly expendable?: number;
}

export interface Columns<Item> {
  row(item: Item): Line;
  /** The item's cells in the columns that were left out. */
  leftOut(item: Item): Line[];
}

const GAP = 2;

/** Fits the columns to `items`, which should be only those in sight. */
export function columns<Item>(items: readonly Item[], all: readonly Column<Item>[], width: number): Columns<Item> {
  const sized = all
    .map(({ cell, align, atMost = Infinity, atLeast, expendable }) => {
      const cells = new Map(items.map((item) => [item, line(cell(item))]));
      const wanted = Math.min(Math.max(0, ...[...cells.values()].map(measure)), atMost);
      const cellOf = (item: Item) => cells.get(item) ?? line(cell(item));
      return { cellOf, align, atLeast, expendable, wanted, width: Math.min(wanted, atLeast ?? Infinity) };
    })
    .filter(({ wanted }) => wanted > 0);

  let shown = sized;
  const spare = () => width + GAP - sum(shown, (column) => column.width + GAP);
  while (spare() < 0) {
    const victim = maxBy(shown, ({ expendable = 0 }) => expendable);
    if (!victim?.expendable) break;
    shown = shown.filter((column) => column !== victim);
  }
  const elastic = shown.filter(({ atLeast }) => atLeast !== undefined);
  while (spare() > 0 && elastic.some((column) => column.width < column.wanted)) {
    for (const column of elastic) if (column.width < column.wanted && spare() > 0) column.width++;
  }
  const filler = elastic.at(-1);
  if (filler) filler.width = Math.max(1, filler.width + spare());

  return {
    row: (item) =>
      clip(
        joined(
          ' '.repeat(GAP),
          shown.map((column) => fitted(column.cellOf(item), column.width, column.align)),
        ),
        width,
      ),
    leftOut: (item) =>
      sized
        .filter((column) => !shown.includes(column))
        .map(({ cellOf }) => cellOf(item))
        .filter((cell) => cell.length > 0),
  };
}

/** Rows of cells, each column as wide as it needs. `right` lists the columns that hold figures. */
export function grid(rows: readonly (readonly Piece[])[], width: number, right: readonly number[] = []): Line[] {
  const all = (rows[0] ?? []).map(
    (_, index, cells): Column<readonly Piece[]> => ({
      cell: (row) => row[index],
      align: right.includes(index) ? 'right' : undefined,
      atLeast: index === cells.length - 1 && !right.includes(index) ? 1 : undefined,
      atMost: index === 0 ? Math.ceil(width / 2) : undefined,
    }),
  );
  const { row } = columns(rows, all, width);
  return rows.map(row);
}
