// The parts that every page of details is made of.
import { bold, dim, fitted, type Line, line, type Piece, paragraph, type Style, spaces } from '../draw/line.ts';

export interface Page {
  readonly title: Line;
  readonly lines: readonly Line[];
}

const LABEL_WIDTH = 11;
const LONGEST_MEASURE = 110;

const label = (text: string) => fitted(dim(text), LABEL_WIDTH);

export const field = (name: string, ...value: Piece[]): Line[] =>
  line(...value).length > 0 ? [line(label(name), ...value)] : [];

/** Long lines are hard to read, so text keeps to a measure however wide the screen is. */
export const prose = (text: string, width: number, style?: Style, lead?: Line): Line[] =>
  paragraph(text, Math.min(width, LONGEST_MEASURE), style, lead);

export const textField = (name: string, text: string | undefined, width: number, style?: Style): Line[] =>
  text ? prose(text, width, style, label(name)) : [];

/** `body` is given the width that is left beside the indent. A section with nothing in it is left out. */
export function section(heading: string, width: number, body: (width: number) => readonly Line[]): Line[] {
  const lines = body(width - 2);
  return lines.length > 0 ? [[], bold(heading), ...lines.map((content) => line(spaces(2), content))] : [];
}
