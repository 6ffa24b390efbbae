// The result of a row whose turn has ended.
import { CHECKED_MARKS, CHECKED_TONES, type ResultPhrase } from '../../analysis/report/result-words.ts';
import type { Listing } from '../../runtime/monitor/listing.ts';
import { dotted, type Line, PLAIN, type Style, span } from '../text/line.ts';
import { ERROR, WARNING } from '../text/marks.ts';

const STYLES: Record<ResultPhrase['tone'], Style> = { good: PLAIN, bad: ERROR, doubt: WARNING, plain: PLAIN };

export function checksCell({ result }: Listing): Line {
  if (!result || result.checked === 'none') return [];
  return span(`${CHECKED_MARKS[result.checked]} ${result.checked}`, STYLES[CHECKED_TONES[result.checked]]);
}

/** `leftOut` is a topic that has a column of its own. */
export const resultLine = ({ result }: Listing, leftOut?: ResultPhrase['topic']): Line =>
  dotted(...(result?.phrases ?? []).map(({ topic, text, tone }) => topic !== leftOut && span(text, STYLES[tone])));
