import { maskedText } from '../../basics/excerpt.ts';
import { ELLIPSIS, plain } from '../../basics/plain.ts';
import { searchedTextsOf } from '../../client/records/searched-text.ts';
import { LineScan } from './line-scan.ts';
import { bytePatternOf, textPatternOf } from './patterns.ts';
import { type Finder, type Match, readInSteps } from './search.ts';

const EXCERPT = { before: 40, after: 120 };
const HALF_CHARACTER = /\p{Surrogate}/gu;

function excerptOf(text: string, pattern: RegExp): string {
  const masked = maskedText(text);
  // What was found may have been a secret.
  const { index = 0, 0: found = '' } = pattern.exec(masked) ?? {};
  const [start, end] = [Math.max(0, index - EXCERPT.before), index + found.length + EXCERPT.after];
  const excerpt = `${start > 0 ? ELLIPSIS : ''}${masked.slice(start, end)}${end < masked.length ? ELLIPSIS : ''}`;
  const tidy = plain(excerpt.replace(HALF_CHARACTER, '')).replace(/ +/g, ' ').trim();
  // A slice would keep the whole text in memory, and a copy does not.
  return Buffer.from(tidy).toString();
}

/** Finds a text in a session's title, branch, prompts or main replies. */
export function textFinder(wanted: string): Finder {
  const [inBytes, inText] = [bytePatternOf(wanted), textPatternOf(wanted)];
  const matchIn = (record: unknown): Match | undefined => {
    const texts = searchedTextsOf(record).map(({ kind, text }) => ({ kind, text: text.normalize('NFC') }));
    const found = texts.find(({ text }) => inText.test(text));
    if (!found) return undefined;
    const excerpt = excerptOf(found.text, inText);
    return { kind: found.kind, excerpt, found: inText.exec(excerpt)?.[0] };
  };
  return function* ({ path }) {
    const scan = new LineScan(path, inBytes, matchIn);
    yield* readInSteps(scan);
    return scan.found;
  };
}
