// The result of a row whose turn has ended.
import type { ResultPhrase } from '../../analysis/report/result-words.ts';
import type { Listing } from '../../runtime/monitor/listing.ts';
import { dotted, type Line, span } from '../text/line.ts';
import { checkedLabel, TONE_STYLES } from '../text/result.ts';

export const checksCell = ({ result }: Listing): Line => checkedLabel(result?.checked ?? 'none');

/** `leftOut` is a topic that has a column of its own. */
export const resultLine = ({ result }: Listing, leftOut?: ResultPhrase['topic']): Line =>
  dotted(...(result?.phrases ?? []).map(({ topic, text, tone }) => topic !== leftOut && span(text, TONE_STYLES[tone])));
