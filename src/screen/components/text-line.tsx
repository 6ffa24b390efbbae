import { useWidth } from '../hooks/use-width.ts';
import { line, type Piece, spread } from '../text/line.ts';
import { Spans } from './spans.tsx';

interface TextLineProps {
  readonly text?: Piece;
  /** Stands against the right edge. `text` gives way to it. */
  readonly right?: Piece;
}

/** One line, cut with an ellipsis where it is too long. */
export function TextLine({ text, right }: TextLineProps) {
  return <Spans spans={spread(line(text), line(right), useWidth())} />;
}
