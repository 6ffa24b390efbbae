import type { TextMap } from '../../basics/private-text.ts';
import { fileFinder, pathPartFinder } from './edit-finder.ts';
import { both, either, Search } from './search.ts';
import { textFinder } from './text-finder.ts';

/** Which sessions to list. Each part that is given must hold. */
export interface SessionQuery {
  readonly text?: string;
  /** A file that it edited. */
  readonly file?: string;
  /** It has a record from this time on. */
  readonly since?: number;
}

export const QUERY_TEXT: TextMap<SessionQuery> = { text: 'conversation', file: 'detail' };

/** Undefined where no transcript needs searching. */
export function searchFor({ text, file }: SessionQuery): Search | undefined {
  const [first, second] = [text && textFinder(text), file && fileFinder(file)].filter((finder) => !!finder);
  return first && new Search(second ? both(first, second) : first);
}

const LIKE_A_PATH = /^\S*(\w\.\w|\w\/|^\.\w)\S*$/;

/** The board has one field, so a word such as `vat.py` also finds the sessions that edited it. */
export function searchAsTyped(text: string): Search | undefined {
  if (text.trim() === '') return undefined;
  return new Search(LIKE_A_PATH.test(text) ? either(textFinder(text), pathPartFinder(text)) : textFinder(text));
}
