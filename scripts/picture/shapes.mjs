// Rows of cells as SVG elements. Lines and bars are drawn, not typeset, so that they join whatever the font.
import { INK, PAPER } from './cells.mjs';

export const CELL = { width: 9, height: 19, fontSize: 15, baseline: 14 };
const { width: W, height: H } = CELL;
const DIM = 0.55;

const round = (value) => Number(value.toFixed(2));
const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** A colour thinned with the paper's. Opacity would show where two shapes overlap. */
function thinned(colour, strength) {
  const channel = (hex, index) => Number.parseInt(hex.slice(1 + 2 * index, 3 + 2 * index), 16);
  const mixed = [0, 1, 2].map((index) => channel(colour, index) * strength + channel(PAPER, index) * (1 - strength));
  return `#${mixed.map((value) => Math.round(value).toString(16).padStart(2, '0')).join('')}`;
}

const inkOf = ({ fore, dim }) => (dim ? thinned(fore, DIM) : fore);

/** Paths from a cell's top left corner, for a run of this width. */
const [X, Y] = [W / 2, H / 2];
const across = (width) => `m0 ${Y}h${width}`;
const down = `m${X} 0v${H}`;
const LINES = {
  '─': across,
  '│': () => down,
  '┊': () => `m${X} 1${' v2 m0 3'.repeat(4)}`,
  '╵': () => `m${X} 0v${Y}`,
  '╭': () => `m${X} ${H}v${X - Y}q0 ${-X} ${X} ${-X}`,
  '╮': () => `m${X} ${H}v${X - Y}q0 ${-X} ${-X} ${-X}`,
  '╰': () => `m${X} 0v${Y - X}q0 ${X} ${X} ${X}`,
  '╯': () => `m${X} 0v${Y - X}q0 ${X} ${-X} ${X}`,
  '┌': () => `m${X} ${H}v${-Y}h${X}`,
  '┐': () => `m${X} ${H}v${-Y}h${-X}`,
  '└': () => `m${X} 0v${Y}h${X}`,
  '┘': () => `m${X} 0v${Y}h${-X}`,
  '├': () => `${down}m0 ${-Y}h${X}`,
  '┤': () => `${down}m0 ${-Y}h${-X}`,
  '┬': () => `${across(W)}m${-X} 0v${Y}`,
  '┴': () => `${across(W)}m${-X} 0v${-Y}`,
  '┼': () => `${across(W)}m${-X} ${-Y}v${H}`,
};
/** Each heavy line, and the light one whose path it takes. */
const HEAVY = { '━': '─', '┃': '│', '┏': '┌', '┓': '┐', '┗': '└', '┛': '┘' };

/** How much of its cell each block fills, from the left and from the bottom, and how strongly. */
const BLOCKS = Object.fromEntries([
  ...[...'▏▎▍▌▋▊▉'].map((glyph, index) => [glyph, { wide: (index + 1) / 8 }]),
  ...[...'▁▂▃▄▅▆▇█'].map((glyph, index) => [glyph, { tall: (index + 1) / 8 }]),
  ...[...'░▒▓'].map((glyph, index) => [glyph, { strength: (index + 1) / 4 }]),
  ['▚', { strength: 0.6 }],
]);
/** Keeps the bars of neighbouring rows apart. */
const BLOCK_MARGIN = 2;

const isLetter = (glyph) => /^[!-~]$/.test(glyph);
const repeats = (glyph) => '─━'.includes(glyph) || (glyph in BLOCKS && !BLOCKS[glyph].wide);
const lookOf = (cell) => [inkOf(cell), cell.bold, cell.italic, cell.underline].map((part) => part || '').join();

/** Neighbouring cells that `joins` accepts, as `{ ...first, text, width }`. */
function runsOf(cells, joins) {
  const runs = [];
  for (const cell of cells) {
    const run = runs.at(-1);
    if (run && run.column + run.width === cell.column && joins(run, cell))
      Object.assign(run, { text: run.text + cell.glyph, width: run.width + cell.width });
    else runs.push({ ...cell, text: cell.glyph });
  }
  return runs;
}

const rectangle = (x, y, width, height, fill) =>
  `<path d="M${x} ${round(y)}h${round(width)}v${round(height)}H${x}z" fill="${fill}"/>`;

function word(run, x, y) {
  const { text, glyph, bold, italic, underline } = run;
  const width = run.width * W;
  const look = [
    inkOf(run) !== INK && ` fill="${inkOf(run)}"`,
    bold && ' font-weight="700"',
    italic && ' font-style="italic"',
    underline && ' text-decoration="underline"',
  ];
  // Fonts differ in width: a word is fitted to its cells, and a symbol, which may come from another font, centred.
  const place = isLetter(glyph)
    ? `x="${x}"${text.length > 1 ? ` textLength="${width}"` : ''}`
    : `x="${x + width / 2}" text-anchor="middle"`;
  return `<text ${place} y="${y + CELL.baseline}"${look.filter(Boolean).join('')}>${escaped(text)}</text>`;
}

function shapeOf(run, y) {
  const [x, width] = [run.column * W, run.width * W];
  const line = LINES[HEAVY[run.glyph] ?? run.glyph];
  if (line) {
    const weight = run.glyph in HEAVY ? ' stroke-width="2"' : '';
    return `<path d="M${x} ${y}${line(width)}" fill="none" stroke="${inkOf(run)}"${weight}/>`;
  }
  if (!(run.glyph in BLOCKS)) return word(run, x, y);
  const { wide = 1, tall = 1, strength = 1 } = BLOCKS[run.glyph];
  const height = (H - 2 * BLOCK_MARGIN) * tall;
  return rectangle(x, y + H - BLOCK_MARGIN - height, width * wide, height, thinned(inkOf(run), strength));
}

const isOneShape = (run, cell) =>
  lookOf(run) === lookOf(cell) &&
  (isLetter(run.glyph) ? isLetter(cell.glyph) : repeats(run.glyph) && run.glyph === cell.glyph);

/** The backgrounds, and what stands on them. */
export function shapesOf(rows) {
  const layer = (isIn, joins, draw) =>
    rows.flatMap((cells, row) => runsOf(cells.filter(isIn), joins).map((run) => draw(run, row * H)));
  return [
    layer(
      ({ back }) => back,
      (run, cell) => run.back === cell.back,
      ({ column, width, back }, y) => rectangle(column * W, y, width * W, H, back),
    ),
    layer(({ glyph }) => glyph !== ' ', isOneShape, shapeOf),
  ];
}
