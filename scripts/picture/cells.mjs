// A captured pane as rows of styled cells.
import stringWidth from 'string-width';

export const PAPER = '#0d1117';
export const INK = '#d5dce4';
/** crewtop draws in the terminal's own sixteen colours, so these stand for a terminal's theme. */
const PALETTE = [
  ...['#3b424c', '#f47067', '#6bc46d', '#e0b341', '#6cb0ff', '#cf9bf5', '#4fcfd9', '#c3ccd6'],
  ...['#7c8591', '#ff958c', '#8ddb8c', '#f0cc6a', '#96c8ff', '#e0bcff', '#7fe3ea', '#ffffff'],
];

const SWITCHES = {
  1: { bold: true },
  2: { dim: true },
  3: { italic: true },
  4: { underline: true },
  7: { inverse: true },
  22: { bold: false, dim: false },
  23: { italic: false },
  24: { underline: false },
  27: { inverse: false },
  39: { fore: undefined },
  49: { back: undefined },
};
const COLOURS = [
  [30, 'fore', 0],
  [40, 'back', 0],
  [90, 'fore', 8],
  [100, 'back', 8],
];

function restyled(style, code) {
  if (code === 0) return {};
  if (SWITCHES[code]) return { ...style, ...SWITCHES[code] };
  const [first, layer, offset] = COLOURS.find(([base]) => code >= base && code < base + 8) ?? [];
  if (!layer) throw new Error(`the picture cannot draw the style code ${code}`);
  return { ...style, [layer]: PALETTE[offset + code - first] };
}

const segmenter = new Intl.Segmenter();

/** Each cell is `{ column, width, glyph, fore, back, bold, dim, italic, underline }`. A style runs on over lines. */
export function cellsOf(capture) {
  let style = {};
  return capture.split('\n').map((line) => {
    const cells = [];
    let column = 0;
    for (const piece of line.split('\u001b')) {
      const [, codes, text = piece] = /^\[([\d;]*)m(.*)$/s.exec(piece) ?? [];
      style = codes?.split(';').map(Number).reduce(restyled, style) ?? style;
      const { inverse, fore = INK, back, ...manner } = style;
      const colours = inverse ? { fore: back ?? PAPER, back: fore } : { fore, back };
      for (const { segment: glyph } of segmenter.segment(text)) {
        const width = stringWidth(glyph);
        cells.push({ column, width, glyph, ...colours, ...manner });
        column += width;
      }
    }
    return cells;
  });
}
