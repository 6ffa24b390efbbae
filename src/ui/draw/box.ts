import { BOLD, block, clip, DIM, fitted, type Line, line, measure, type Size, span } from './line.ts';

const BORDERS = {
  resting: { top: ['╭', '╮'], bottom: ['╰', '╯'], across: '─', side: '│', style: DIM },
  focused: { top: ['┏', '┓'], bottom: ['┗', '┛'], across: '━', side: '┃', style: BOLD },
} as const;

interface Box {
  readonly title: Line;
  readonly lines: readonly Line[];
  readonly focused?: boolean;
  /** Set into the bottom edge. */
  readonly note?: Line;
  /** The line that bears the pointer. */
  readonly pointAt?: number;
}

export const inside = ({ width, height }: Size): Size => ({
  width: Math.max(0, width - 4),
  height: Math.max(0, height - 2),
});

export function box({ title, lines, focused, note = [], pointAt }: Box, size: Size): Line[] {
  const { top, bottom, across, side, style } = BORDERS[focused ? 'focused' : 'resting'];
  const edge = ([left, right]: readonly [string, string], words: Line) => {
    const inset = words.length > 0 ? line(' ', clip(words, size.width - 6), ' ') : [];
    const rest = across.repeat(Math.max(0, size.width - 3 - measure(inset)));
    return fitted(line(span(left + across, style), inset, span(rest + right, style)), size.width);
  };
  const wall = span(side, style);
  const body = block(lines, inside(size)).map((content, row) =>
    line(wall, row === pointAt ? span('▸', BOLD) : ' ', content, ' ', wall),
  );
  return block([edge(top, title), ...body, edge(bottom, note)], size);
}
