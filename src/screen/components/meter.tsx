import { clamp } from '../../basics/lists.ts';
import { useWidth } from '../hooks/use-width.ts';
import { type Line, line, measure } from '../text/line.ts';
import { Field, LABEL_WIDTH } from './field.tsx';

const BAR_WIDTH = { least: 4, most: 40 };

interface MeterProps {
  readonly label: string;
  readonly bar: (width: number) => Line;
  /** What follows the bar. */
  readonly figure: Line;
  /** The room kept for the figure, so that neighbouring meters line up. */
  readonly figureWidth?: number;
}

/** A label, a bar that takes the room that is left, and a figure. */
export function Meter({ label, bar, figure, figureWidth = measure(figure) }: MeterProps) {
  const room = clamp(useWidth() - LABEL_WIDTH - figureWidth - 1, 0, BAR_WIDTH.most);
  return <Field label={label} value={line(room >= BAR_WIDTH.least && line(bar(room), ' '), figure)} />;
}
