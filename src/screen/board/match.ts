import { ELLIPSIS } from '../../basics/plain.ts';
import { matchInWords } from '../../outputs/listing.ts';
import type { Match } from '../../runtime/search/search.ts';
import { dim, type Line, span } from '../text/line.ts';

/** The line, with what a search found standing out. */
export const withFoundMarked = (words: Line, { found }: Match): Line =>
  words.flatMap((piece) => {
    const at = found ? piece.text.indexOf(found) : -1;
    if (!found || at === -1) return [piece];
    const [before, after] = [piece.text.slice(0, at), piece.text.slice(at + found.length)];
    return [...span(before, piece.style), ...span(found, { inverse: true }), ...span(after, piece.style)];
  });

const WORDS_BEFORE = /\S*\s*$/;

/** A cell is narrow, so it starts a word before what was found. */
export function matchCell(match: Match): Line {
  const { excerpt, found = '' } = match;
  const start = excerpt.slice(0, excerpt.indexOf(found)).search(WORDS_BEFORE);
  return withFoundMarked(
    dim(matchInWords({ ...match, excerpt: start > 0 ? ELLIPSIS + excerpt.slice(start) : excerpt })),
    match,
  );
}
