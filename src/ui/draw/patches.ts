// What differs between two pictures of one size.
import { isNarrow } from '../../basics/width.ts';
import { type Line, measure, sameSpan } from './line.ts';

export interface Patch {
  readonly row: number;
  readonly column: number;
  readonly spans: Line;
}

function patchOf(before: Line, after: Line, row: number): Patch | [] {
  const first = after.findIndex((part, index) => !sameSpan(part, before[index]));
  if (first === -1) return [];
  // Terminals disagree on the width of some characters, so no column of a row that has any can be relied on.
  if (![...before, ...after].every(({ text }) => isNarrow(text))) return { row, column: 0, spans: after };
  const last = after.findLastIndex((part, index) => !sameSpan(part, before[index + before.length - after.length]));
  return { row, column: measure(after.slice(0, first)), spans: after.slice(first, last + 1) };
}

/** One for each row that differs, from its first changed span to its last. */
export const patchesBetween = (before: readonly Line[], after: readonly Line[]): Patch[] =>
  after.flatMap((spans, row) => patchOf(before[row] ?? [], spans, row));
