// Rows of styled cells in aligned columns.
import { COLUMN_GAP, type ColumnRule, fitColumns } from '../../basics/columns.ts';
import { sum } from '../../basics/lists.ts';
import { clip, clipPath, dim, fitted, joined, type Line, line, measure, type Piece, spaces } from './line.ts';

export interface Column<Item> extends ColumnRule {
  readonly cell: (item: Item) => Piece;
  readonly heading?: string;
  readonly align?: 'right';
  /** A path is cut at its start. */
  readonly isPath?: boolean;
}

export interface Columns<Item> {
  readonly headings: Line;
  row(item: Item): Line;
  /** The item's cells in the columns that were left out. */
  leftOut(item: Item): Line[];
}

/** Fits the columns to `items`, which should be only those in sight. The last elastic one takes up any slack. */
export function columns<Item>(items: readonly Item[], all: readonly Column<Item>[], width: number): Columns<Item> {
  const measured = all.map((column) => {
    const cells = new Map(items.map((item) => [item, line(column.cell(item))]));
    const widest = Math.max(0, ...[...cells.values()].map(measure));
    return { ...column, cells, widest: widest && Math.max(widest, column.heading?.length ?? 0) };
  });
  const widths = fitColumns(measured, width);
  const sized = measured.map((column, index) => ({ ...column, width: widths[index] ?? 0 }));
  const shown = sized.filter((column) => column.width > 0);
  const slack = width + COLUMN_GAP - sum(shown, (column) => column.width + COLUMN_GAP);
  const elastic = shown.findLast(({ atLeast }) => atLeast !== undefined);
  if (elastic) elastic.width = Math.max(1, elastic.width + slack);

  type Sized = (typeof sized)[number];
  const cellOf = (item: Item, { cells, cell }: Sized) => cells.get(item) ?? line(cell(item));
  const rowOf = (cellIn: (column: Sized) => Line) => {
    const cells = shown.map((column) => {
      const text = cellIn(column);
      return fitted(column.isPath ? clipPath(text, column.width) : text, column.width, column.align);
    });
    return clip(joined(spaces(COLUMN_GAP), cells), width);
  };
  return {
    headings: rowOf(({ heading = '' }) => dim(heading)),
    row: (item) => rowOf((column) => cellOf(item, column)),
    leftOut: (item) =>
      sized
        .filter((column) => column.width === 0)
        .map((column) => cellOf(item, column))
        .filter((cell) => cell.length > 0),
  };
}

/** Rows of cells, each column as wide as it needs. `right` lists the columns that hold figures. */
export function alignedRows(rows: readonly (readonly Piece[])[], width: number, right: readonly number[] = []): Line[] {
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
