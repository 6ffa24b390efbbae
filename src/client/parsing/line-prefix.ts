// A logger may put anything before each line of an indented record. The text before the record's opening brace shows
// the prefix's shape: its words change from line to line, as times and levels do, and its punctuation does not.

/** Each token is a word, or one character of punctuation. */
const TOKEN = /\s*(?:([\p{L}\p{N}_.:,+/-]+)|(\S))/uy;
const WORD = '';
const LONGEST_PREFIX = 1000;
/** A line of indented JSON, as against the stderr that can land between two of them. */
const JSON_LINE = /^\s*(?:"|[[\]{}][\s[\]{},]*(?:"|$)|(?:\[\s*)?(?:-?\d[\d.eE+-]*|true|false|null)\s*(?:,|\]?,?\s*$))/;

export type PrefixShape = readonly string[];

function tokenAt(line: string, at: number): { token: string; end: number } | undefined {
  TOKEN.lastIndex = at;
  const match = TOKEN.exec(line);
  return match ? { token: match[2] ?? WORD, end: TOKEN.lastIndex } : undefined;
}

export function shapeOf(prefix: string): PrefixShape {
  const shape: string[] = [];
  for (let next = tokenAt(prefix, 0); next && next.end <= LONGEST_PREFIX; next = tokenAt(prefix, next.end)) {
    shape.push(next.token);
  }
  return shape;
}

/** Where the JSON starts in a later line of the record, or undefined if the line is other text. */
export function jsonStart(line: string, shape: PrefixShape): number | undefined {
  let end = 0;
  const isWhole = shape.every((token) => {
    const next = tokenAt(line, end);
    if (next?.token === token) end = next.end;
    return next?.token === token;
  });
  // Some loggers prefix only the first line, or give it a longer prefix than the rest.
  return (isWhole ? [end, 0] : [0, end]).find((start) => JSON_LINE.test(line.slice(start)));
}

/** How much white space stands before this place. */
export const indentAt = (line: string, at: number): number => at - line.slice(0, at).trimEnd().length;
