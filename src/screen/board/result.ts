// The result of a row whose turn has ended.
import { CHECKED_MARKS, type ResultPhrase } from '../../analysis/report/result-words.ts';
import type { Listing } from '../../runtime/monitor/listing.ts';
import { dotted, type Line, span } from '../text/line.ts';
import { checkedLabel, styleOfChecked, TONE_STYLES } from '../text/result.ts';

export const checksCell = ({ result }: Listing): Line => checkedLabel(result?.checked ?? 'none');

/** Stands before a title where the checks have no column. */
export function checksMark({ result }: Listing): Line {
  const checked = result?.checked ?? 'none';
  return checked === 'none' ? [] : span(`${CHECKED_MARKS[checked]} `, styleOfChecked(checked));
}

/** A cell is often cut, so risks come first. The checks have a cell of their own. */
const TOPICS_IN_CELL: readonly ResultPhrase['topic'][] = ['risks', 'files', 'commits'];

const inLine = (phrases: readonly ResultPhrase[]) =>
  dotted(...phrases.map(({ text, tone }) => span(text, TONE_STYLES[tone])));

export const resultLine = ({ result }: Listing): Line => inLine(result?.phrases ?? []);

export const resultCell = ({ result }: Listing): Line =>
  inLine(TOPICS_IN_CELL.flatMap((wanted) => result?.phrases.find(({ topic }) => topic === wanted) ?? []));
