// biome-ignore-all lint/suspicious/noArrayIndexKey: a line is known by its place alone
import type { Line } from '../text/line.ts';
import { TextLine } from './text-line.tsx';

interface LinesProps {
  readonly lines: readonly Line[];
}

export function Lines({ lines }: LinesProps) {
  return lines.map((text, index) => <TextLine key={index} text={text} />);
}
