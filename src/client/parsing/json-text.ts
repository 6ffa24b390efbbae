// Finds JSON objects in a line of text, and tells a broken record from text that only has braces in it.

const OBJECT_START = /\{\s*(?:"|$)|^\s*\{/g;
const SESSION_KEY = /"(?:sessionId|session_id)"\s*:/;
/** Every record of the client has one of these among its own keys, close to its start. */
const RECORD_KEY = /^"(?:type|subtype|uuid|parentUuid|isSidechain|message|usage)"/;
const KEY_STRING_OR_BRACE = /"(?:[^"\\]|\\.)*"(\s*:)?|[{}]/g;
const OPENING_CHARACTERS = 16 * 1024;
/** Keeps the search of a line that is all opening braces from taking quadratic time. */
const MOST_PASSES = 16;

export function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function objectStart(line: string, from: number): number | undefined {
  OBJECT_START.lastIndex = from;
  const match = OBJECT_START.exec(line);
  return match ? line.indexOf('{', match.index) : undefined;
}

/** Where the object closes, or else its depth at the end of the line: NaN if the line ends inside a string. */
export function follow(line: string, from: number, startDepth = 0): { end?: number; depth: number } {
  let depth = startDepth;
  let inString = false;
  for (let at = from; at < line.length; at++) {
    const character = line[at];
    if (character === '"') inString = !inString;
    else if (inString) at += character === '\\' ? 1 : 0;
    else if (character === '{') depth++;
    else if (character === '}' && --depth === 0) return { end: at + 1, depth };
  }
  return { depth: inString ? Number.NaN : depth };
}

export const namesSession = (text: string): boolean => SESSION_KEY.test(text);

export interface FoundRecord {
  readonly record: object;
  readonly start: number;
  readonly end: number;
}

/** The whole records in a broken line. An object counts only if it names its session, which a part of a record does not. */
export function wholeRecordsIn(line: string, from = 0): FoundRecord[] {
  const found: FoundRecord[] = [];
  let allowance = namesSession(line) ? MOST_PASSES * line.length : 0;
  for (let start = objectStart(line, from); start !== undefined && allowance > 0; ) {
    const { end = line.length, depth } = follow(line, start);
    const record = depth === 0 ? (parse(line.slice(start, end)) as object | undefined) : undefined;
    if (record && 'type' in record && ('sessionId' in record || 'session_id' in record)) {
      found.push({ record, start, end });
    }
    allowance -= end - start;
    start = objectStart(line, record ? end : start + 1);
  }
  return found;
}

/** Whether text that starts with a brace and does not parse was a record, rather than a debugger's dump. */
export function wasRecord(text: string): boolean {
  if (namesSession(text)) return true;
  if (!/^\{\s*"/.test(text)) return false;
  let depth = 0;
  let hasKey = false;
  for (const [token, colon] of text.slice(0, OPENING_CHARACTERS).matchAll(KEY_STRING_OR_BRACE)) {
    if (token === '{') depth++;
    else if (token === '}') depth--;
    else if (colon && depth === 1 && RECORD_KEY.test(token)) return true;
    hasKey ||= colon !== undefined;
  }
  // Text that is cut inside its first key may have been anything.
  return !hasKey && depth > 0;
}
