// Lines of a text that is too long to measure, which takes a second for each megabyte outside ASCII.
import { type Line, span } from './line.ts';

/** An array of lines, or something that makes only those that are asked for. */
export interface LineSource {
  readonly length: number;
  slice(from: number, to: number): readonly Line[];
}

const LINE_FEED = 0x0a;
const FIRST_WIDE = 0x1100;

const isSecondOfPair = (unit: number) => unit >= 0xdc00 && unit <= 0xdfff;

/** Never less than the true width, so a line may be broken early but is never cut. */
const mostCellsOf = (unit: number) => (unit < FIRST_WIDE ? 1 : isSecondOfPair(unit) ? 0 : 2);

function lineStarts(text: string, width: number): number[] {
  const starts = [0];
  let used = 0;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    const cells = mostCellsOf(unit);
    if (unit === LINE_FEED) {
      starts.push(index + 1);
      used = 0;
    } else if (used > 0 && cells > 0 && used + cells > width) {
      starts.push(index);
      used = cells;
    } else used += cells;
  }
  return starts;
}

/** Broken at the edge, and not at spaces. */
export function hugeTextLines(whole: string, width: number): LineSource {
  const text = whole.replaceAll('\t', '    ');
  const starts = lineStarts(text, width);
  return {
    length: starts.length,
    slice: (from, to) =>
      starts
        .slice(from, to)
        .map((start, index) => span(text.slice(start, starts[from + index + 1]).replace(/\r?\n$/, ''))),
  };
}
