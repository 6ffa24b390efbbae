import { lineParts, SEPARATOR } from '../../output/line.ts';
import { TextLine } from '../components/text-line.tsx';
import { useWidth } from '../hooks/use-width.ts';
import type { Shown } from '../shown.ts';
import { dim, joined, span } from '../text/line.ts';

/** The run in one line, for a screen that is too small for panes. */
export function OneLine({ shown: { report } }: { readonly shown: Shown }) {
  const parts = lineParts(report, useWidth()).map(({ text, severity }) => span(text, { tone: severity }));
  return <TextLine text={joined(dim(SEPARATOR), parts)} />;
}
