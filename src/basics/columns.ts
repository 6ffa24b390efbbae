// Shares a width among the columns of a table.
import { maxBy, sum } from './lists.ts';

export const COLUMN_GAP = 2;

/** How a column gives way where room is short. */
export interface ColumnRule {
  readonly atMost?: number;
  /** Makes it elastic: it may be cut to this, and shares what is left over. */
  readonly atLeast?: number;
  /** The highest is left out first. A column without one always stays. */
  readonly expendable?: number;
}

/**
 * The width of each column, given that of its widest cell. It is zero for one that is empty or left out. With the gaps
 * they come to more than `width` only where the columns that must stay do.
 */
export function fitColumns(rules: readonly (ColumnRule & { readonly widest: number })[], width: number): number[] {
  const columns = rules.map(({ widest, atMost = Infinity, atLeast = Infinity, expendable = 0 }) => {
    const wanted = Math.min(widest, atMost);
    return { wanted, expendable, width: Math.min(wanted, atLeast) };
  });
  const shown = () => columns.filter((column) => column.width > 0);
  const spare = () => width + COLUMN_GAP - sum(shown(), (column) => column.width + COLUMN_GAP);
  while (spare() < 0) {
    const leastNeeded = maxBy(shown(), ({ expendable }) => expendable);
    if (!leastNeeded?.expendable) break;
    leastNeeded.width = 0;
  }
  const cut = () => shown().filter((column) => column.width < column.wanted);
  while (spare() > 0 && cut().length > 0) for (const column of cut().slice(0, spare())) column.width++;
  return columns.map((column) => column.width);
}
