// Text by the terminal cells that it takes.
import stringWidth from 'string-width';
import { ELLIPSIS } from './plain.ts';

/** ASCII and the symbols that crewtop draws with: one cell each. Measuring by grapheme is a hundred times slower. */
const NARROW = /^[ -~·…≈≥−╵←-↓✓✗─-▟■▲▼▶▸◆●○◐×]*$/;

export const isNarrow = (text: string): boolean => NARROW.test(text);

export const widthOf = (text: string): number => (isNarrow(text) ? text.length : stringWidth(text));

let segmenter: Intl.Segmenter | undefined;

/** The longest start of `text` that fits. */
export function head(text: string, width: number): string {
  if (isNarrow(text)) return text.slice(0, Math.max(0, width));
  segmenter ??= new Intl.Segmenter();
  let used = 0;
  for (const { segment, index } of segmenter.segment(text)) {
    used += widthOf(segment);
    if (used > width) return text.slice(0, index);
  }
  return text;
}

export const cut = (text: string, width: number): string =>
  widthOf(text) <= width ? text : width < 1 ? '' : head(text, width - 1) + ELLIPSIS;

/** Paths differ at their ends, so whole folders go from the start, and only then a part of the name. */
export function cutPath(path: string, width: number): string {
  if (widthOf(path) <= width) return path;
  if (width < 1) return '';
  const reversed = (text: string) => [...text].reverse().join('');
  const end = reversed(head(reversed(path), width - 1));
  return ELLIPSIS + end.replace(/^[^/]*(?=\/.)/, '');
}

export const pad = (text: string, width: number): string => text + ' '.repeat(Math.max(0, width - widthOf(text)));

/** Breaks at spaces, and inside a word only when it is wider than a line. */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  let rest = text;
  for (;;) {
    const fitting = head(rest.slice(0, width * 16), width) || rest.slice(0, 2);
    if (fitting.length === rest.length) return [...lines, rest];
    const space = rest.lastIndexOf(' ', fitting.length);
    const end = space > 0 ? space : fitting.length;
    lines.push(rest.slice(0, end));
    rest = rest.slice(end).trimStart();
  }
}

/** Rows of cells as aligned lines. */
export function table(rows: readonly (readonly string[])[], indent = ''): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [index, cell] of row.entries()) widths[index] = Math.max(widths[index] ?? 0, widthOf(cell));
  }
  return rows.map((row) =>
    (indent + row.flatMap((cell, index) => (widths[index] ? pad(cell, widths[index]) : [])).join('  ')).trimEnd(),
  );
}
