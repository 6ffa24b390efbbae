import type { ListState } from '../hooks/use-list.ts';
import { useWidth } from '../hooks/use-width.ts';
import { type Column, columns } from '../text/columns.ts';
import { List } from './list.tsx';
import { TextLine } from './text-line.tsx';

interface TableListProps<Item> {
  readonly list: ListState<Item>;
  readonly columns: readonly Column<Item>[];
}

/** A list with one row of cells for each item. Where the columns have headings, those take a line above it. */
export function TableList<Item>({ list, columns: all }: TableListProps<Item>) {
  const table = columns(list.inSight, all, useWidth());
  return (
    <>
      {list.inSight.length > 0 && all.some(({ heading }) => heading) && <TextLine text={table.headings} />}
      <List list={list}>{(item) => <TextLine text={table.row(item)} />}</List>
    </>
  );
}
