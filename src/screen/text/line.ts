// Styled text of known width, for components to draw. All text enters through `span`, which removes control characters.
import { ELLIPSIS, plain } from '../../basics/plain.ts';
import { cutPath, head, isNarrow, widthOf, wrap } from '../../basics/width.ts';
import type { Family } from '../../client/models/identity.ts';

/** Colours are named by what they mean. */
export type Tone = Family | 'error' | 'warning';

export interface Style {
  readonly tone?: Tone;
  readonly bold?: boolean;
  readonly dim?: boolean;
  readonly inverse?: boolean;
}

export interface Span {
  readonly text: string;
  readonly width: number;
  readonly style: Style;
}

export type Line = readonly Span[];

/** What is false or missing is left out, so that a piece can stand behind a condition. */
export type Piece = string | Line | false | undefined;

export const PLAIN: Style = {};
export const DIM: Style = { dim: true };
export const BOLD: Style = { bold: true };

export function span(words: string, style: Style = PLAIN): Line {
  if (isNarrow(words)) return words ? [{ text: words, width: words.length, style }] : [];
  const text = plain(words);
  return text ? [{ text, width: widthOf(text), style }] : [];
}

export const dim = (text: string): Line => span(text, DIM);
export const bold = (text: string): Line => span(text, BOLD);
export const spaces = (count: number): Line =>
  count > 0 ? [{ text: ' '.repeat(count), width: count, style: PLAIN }] : [];

export function line(...pieces: Piece[]): Line {
  const spans: Span[] = [];
  for (const piece of pieces) if (piece) spans.push(...(typeof piece === 'string' ? span(piece) : piece));
  return spans;
}

export const measure = (spans: Line): number => spans.reduce((total, { width }) => total + width, 0);
export const unstyled = (spans: Line): string => spans.map(({ text }) => text).join('');

export function joined(separator: Piece, pieces: readonly Piece[]): Line {
  const between = line(separator);
  const spans: Span[] = [];
  for (const piece of pieces) {
    const next = line(piece);
    if (next.length > 0) spans.push(...(spans.length > 0 ? between : []), ...next);
  }
  return spans;
}

export const dotted = (...pieces: Piece[]): Line => joined(dim(' · '), pieces);

/** The cells on as few lines as hold them with `dotted` between. */
export function packed(cells: readonly Line[], width: number): Line[][] {
  const lines: Line[][] = [];
  for (const cell of cells) {
    const last = lines.at(-1);
    if (last && measure(dotted(...last, cell)) <= width) last.push(cell);
    else lines.push([cell]);
  }
  return lines;
}

/** No wider than `width`, ending in an ellipsis if something was left off. */
export function clip(spans: Line, width: number): Line {
  if (measure(spans) <= width) return spans;
  const kept: Span[] = [];
  let room = width - 1;
  for (const part of spans) {
    if (part.width > room) return room < 0 ? [] : line(kept, span(head(part.text, room) + ELLIPSIS, part.style));
    kept.push(part);
    room -= part.width;
  }
  return kept;
}

/** The same from the other end. */
export const clipPath = (spans: Line, width: number): Line =>
  measure(spans) <= width ? spans : span(cutPath(unstyled(spans), width), spans.at(-1)?.style);

/** Exactly `width` wide. */
export function fitted(spans: Line, width: number, align: 'left' | 'right' = 'left'): Line {
  const clipped = clip(spans, width);
  const padding = spaces(width - measure(clipped));
  return align === 'left' ? line(clipped, padding) : line(padding, clipped);
}

/** One piece against each edge. The left one gives way. */
export function spread(left: Line, right: Line, width: number): Line {
  if (right.length === 0) return clip(left, width);
  return clip(line(fitted(left, Math.max(0, width - measure(right) - 2)), '  ', right), width);
}

/** The first of the wordings that fits, or else the last. */
export const firstToFit = (width: number, wordings: readonly Line[]): Line =>
  wordings.find((spans) => measure(spans) <= width) ?? wordings.at(-1) ?? [];

/** The spans between two places in their text. */
function slice(spans: Line, from: number, to: number): Line {
  let end = 0;
  return spans.flatMap(({ text, style }) => {
    const start = end;
    end += text.length;
    return span(text.slice(Math.max(0, from - start), Math.max(0, to - start)), style);
  });
}

/** Wrapped text that hangs from `lead`. `style` is for text that has none yet. */
export function paragraph(text: string | Line, width: number, style: Style = PLAIN, lead: Line = []): Line[] {
  const spans = typeof text === 'string' ? span(text, style) : text;
  const indent = measure(lead);
  if (indent + measure(spans) <= width) return [line(lead, spans)];
  const whole = unstyled(spans);
  let end = 0;
  return wrap(whole, Math.max(1, width - indent)).map((words, index) => {
    const start = whole.indexOf(words, end);
    end = start + words.length;
    return line(index === 0 ? lead : spaces(indent), slice(spans, start, end));
  });
}

export const isBlank = ({ text, style }: Span): boolean => !style.inverse && text.trim() === '';

const sameStyle = (a: Style, b: Style) =>
  a.tone === b.tone && a.bold === b.bold && a.dim === b.dim && a.inverse === b.inverse;

export const sameSpan = (a: Span, b: Span | undefined): boolean => a.text === b?.text && sameStyle(a.style, b.style);

export const sameLine = (a: Line, b: Line): boolean =>
  a.length === b.length && a.every((part, index) => sameSpan(part, b[index]));

/** Joins neighbouring spans of one style. */
export function merged(spans: Line): Line {
  const result: Span[] = [];
  for (const next of spans) {
    const last = result.at(-1);
    if (last && sameStyle(last.style, next.style)) {
      result[result.length - 1] = { text: last.text + next.text, width: last.width + next.width, style: last.style };
    } else result.push(next);
  }
  return result;
}
