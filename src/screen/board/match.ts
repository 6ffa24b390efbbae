import type { Match } from '../../runtime/search/search.ts';
import { type Line, span } from '../text/line.ts';

/** The line, with what a search found standing out. */
export const withFoundMarked = (words: Line, { found }: Match): Line =>
  words.flatMap((piece) => {
    const at = found ? piece.text.indexOf(found) : -1;
    if (!found || at === -1) return [piece];
    const [before, after] = [piece.text.slice(0, at), piece.text.slice(at + found.length)];
    return [...span(before, piece.style), ...span(found, { inverse: true }), ...span(after, piece.style)];
  });
