import { duration } from '../../basics/figures.ts';
import { lineParts, SEPARATOR } from '../../outputs/line.ts';
import { Paragraph } from '../components/paragraph.tsx';
import { TextLine } from '../components/text-line.tsx';
import { dim, joined, span } from '../text/line.ts';
import { WARNING } from '../text/marks.ts';
import { askInWords } from '../text/phrases.ts';
import type { RunViewProps } from '../view-props.ts';

/** For a screen that is too small for panes: what it waits for, or else the one-line form. */
export function OneLine({ shown: { report, now }, size }: RunViewProps) {
  const { status, statusSince } = report.session;
  if (status === 'waiting') {
    const words = `waits${statusSince ? ` ${duration(now - statusSince)}` : ''}: ${askInWords(report)}`;
    return <Paragraph text={words} style={WARNING} maxLines={size.height} />;
  }
  const parts = lineParts(report, size.width).map(({ text, severity }) => span(text, { tone: severity }));
  return <TextLine text={joined(dim(SEPARATOR), parts)} />;
}
