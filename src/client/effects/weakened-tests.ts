// Whether an edit makes a test prove less.

const SKIP =
  /\b(?:it|test|describe|context|suite|t|this)\.(?:skip|skipIf|todo|fixme)\b|\bx(?:it|test|describe|context|specify)\b ?[('"]|^(?:[\w.]*\b(?:it|test|describe|suite)\b.*|\{? ?)\bskip: ?(?:true|['"])|\bpytest\.(?:mark\.)?(?:skip|xfail)|@(?:unittest\.)?skip|\.skipTest\(|\b[tb]\.Skip(?:f|Now)?\(|#\[ignore|@(?:Disabled|Ignore)\b|\[Ignore\b|\bSkip ?= ?"|^(?:skip|pending)(?: ['"(]|$)|markTestSkipped/;
/** Rust's `.expect("…")` is none. */
const ASSERTION =
  /\b(?:[aA]ssert\w*|refute\w*)\b|(?<!\.)\bexpect\b|\.expect\((?!")|\.should\b|\bshould[.(]|\brequire\.[A-Z]|\bt\.(?:Error|Fatal|Fail)/;
const COMMENT_OR_IMPORT = /^(?:\/\/|#(?!\[)|\/?\*|(?:import|from|use) |"[^"]*"$)/;

export const marksSkipped = (text: string): boolean => SKIP.test(text);

const codeIn = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line && !COMMENT_OR_IMPORT.test(line));

/** It marks a test as skipped, or takes assertions away and adds nothing. */
export function weakensTests(before: string, after: string): boolean {
  const [old, now] = [codeIn(before), codeIn(after)];
  const growth = (pattern: RegExp, counts = (_before: string) => true) => {
    const count = (lines: string[]) =>
      lines.filter((line, at) => pattern.test(line) && counts(lines[at - 1] ?? '')).length;
    return count(now) - count(old);
  };
  const assertions = growth(ASSERTION);
  // A new test may skip itself where it cannot run, as on another system.
  const skips = growth(SKIP, (lineBefore) => assertions <= 0 || !/^if\b/.test(lineBefore));
  const known = new Set(old);
  const addsNothing = now.every((line) => known.has(line) || line === 'pass');
  return skips > 0 || (addsNothing && assertions < 0);
}
