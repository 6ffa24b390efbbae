// Whether an edit makes a test prove less.
import { sum } from '../../basics/lists.ts';

const SKIP =
  /\b(?:it|test|describe|context|suite|t|this)\.(?:skip|todo|fixme)\b|\bx(?:it|test|describe|context|specify)\b ?[('"]|\bskip: ?(?:true|['"])|\bpytest\.(?:mark\.)?(?:skip|xfail)|@(?:unittest\.)?skip|\.skipTest\(|\b[tb]\.Skip(?:f|Now)?\(|#\[ignore|@(?:Disabled|Ignore)\b|\[Ignore\b|\bSkip ?= ?"|^(?:skip|pending)(?: ['"(]|$)|markTestSkipped/;
const ASSERTION = /\b(?:[aA]ssert\w*|expect|refute\w*|should)\b|\brequire\.[A-Z]|\bt\.(?:Error|Fatal|Fail)/;
const COMMENT = /^(?:\/\/|#(?!\[)|\/?\*)/;

export const marksSkipped = (text: string): boolean => SKIP.test(text);

const codeIn = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line && !COMMENT.test(line));

/** It marks a test as skipped, or takes assertions away and adds nothing. */
export function weakensTests(before: string, after: string): boolean {
  const [old, now] = [codeIn(before), codeIn(after)];
  const growth = (pattern: RegExp) => {
    const count = (lines: string[]) => sum(lines, (line) => Number(pattern.test(line)));
    return count(now) - count(old);
  };
  const known = new Set(old);
  const addsNothing = now.every((line) => known.has(line) || line === 'pass');
  return growth(SKIP) > 0 || (addsNothing && growth(ASSERTION) < 0);
}
