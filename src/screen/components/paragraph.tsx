import { ELLIPSIS } from '../../basics/plain.ts';
import { useWidth } from '../hooks/use-width.ts';
import { clip, type Line, line, paragraph, type Style } from '../text/line.ts';
import { Lines } from './lines.tsx';

/** Long lines are hard to read, however wide the screen is. */
export const LONGEST_LINE = 130;

export const paragraphHeight = (text: string | Line, width: number, lead?: Line): number =>
  paragraph(text, Math.min(width, LONGEST_LINE), undefined, lead).length;

interface ParagraphProps {
  readonly text: string | Line;
  readonly style?: Style;
  /** Stands before the first line, and the others are indented to match. */
  readonly lead?: Line;
  readonly maxLines?: number;
}

/** Text wrapped at spaces. */
export function Paragraph({ text, style, lead, maxLines = Infinity }: ParagraphProps) {
  const width = useWidth();
  const lines = paragraph(text, Math.min(width, LONGEST_LINE), style, lead);
  if (lines.length <= maxLines) return <Lines lines={lines} />;
  const next = lines[maxLines]?.slice(-1);
  const last = clip(line(lines[maxLines - 1], ' ', next, lines.length > maxLines + 1 && ELLIPSIS), width);
  return <Lines lines={[...lines.slice(0, maxLines - 1), last].slice(0, maxLines)} />;
}
