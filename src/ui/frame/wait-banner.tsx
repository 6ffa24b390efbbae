import { Paragraph, paragraphHeight } from '../components/paragraph.tsx';
import type { Size } from '../geometry.ts';
import type { Shown } from '../shown.ts';
import { type Style, span } from '../text/line.ts';
import { askInWords } from '../text/phrases.ts';

const STYLE: Style = { tone: 'warning', bold: true };
const LEAD = span(' ? ', STYLE);
/** One more line is allowed for each so many lines of the screen, up to the most. */
const LINES = { per: 10, most: 3 };

export function bannerHeight(shown: Shown | undefined, { width, height }: Size): number {
  if (shown?.report.session.status !== 'waiting') return 0;
  const allowed = Math.min(LINES.most, 1 + Math.floor(height / LINES.per));
  return Math.min(allowed, paragraphHeight(askInWords(shown.report), width, LEAD));
}

/** Who asks, and what. It stands under the header in every view, since nothing on the screen matters more. */
export function WaitBanner({ shown, height }: { readonly shown: Shown; readonly height: number }) {
  return <Paragraph lead={LEAD} text={askInWords(shown.report)} style={STYLE} maxLines={height} />;
}
