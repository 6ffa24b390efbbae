import { dim, fitted, type Line, line, type Piece, type Style } from '../text/line.ts';
import { Paragraph } from './paragraph.tsx';
import { TextLine } from './text-line.tsx';

export const LABEL_WIDTH = 10;

export const fieldLabel = (label: string): Line => fitted(dim(label), LABEL_WIDTH);

interface FieldProps {
  readonly label: string;
  readonly value: Piece;
  readonly right?: Piece;
}

/** A label and its value, on one line. Without a value it is left out. */
export function Field({ label, value, right }: FieldProps) {
  return line(value).length > 0 && <TextLine text={line(fieldLabel(label), value)} right={right} />;
}

interface WrappedFieldProps {
  readonly label: string;
  readonly value: string | undefined;
  readonly style?: Style;
  readonly maxLines?: number;
}

/** The same for a text that may take several lines. */
export function WrappedField({ label, value, style, maxLines }: WrappedFieldProps) {
  return value ? <Paragraph lead={fieldLabel(label)} text={value} style={style} maxLines={maxLines} /> : null;
}
