// Most of a transcript's bytes are tool output that crewtop never looks at. Checking those strings is several times
// faster than decoding and parsing them, so they are cut short before `JSON.parse` sees the line.
import { isRead } from './records/reader.ts';

const QUOTE = 0x22;
const BACKSLASH = 0x5c;

/** Enough for a string's first 40 characters, even if each is written as `\uXXXX`. */
const KEPT_BYTES = 240;

/** Of a successful tool result, nothing under these keys is read beyond its first words. */
const BULK_KEYS = new Set(['content', 'text', 'stdout', 'stderr', 'originalFile', 'data', 'base64', 'description']);

// A state machine for the inside of a JSON string. A state is a bit position, and each byte's row in the table holds
// the next state at that position, so that one step is one load and one shift.
const [HALT, PLAIN, ESCAPED] = [0, 5, 10];
const SIMPLE_ESCAPES = Buffer.from('"\\/bfnrt');
const STEP = Int32Array.from({ length: 256 }, (_, byte) => {
  const fromPlain = byte === BACKSLASH ? ESCAPED : byte === QUOTE || byte < 0x20 ? HALT : PLAIN;
  const fromEscaped = SIMPLE_ESCAPES.includes(byte) ? PLAIN : HALT;
  return (fromPlain << PLAIN) | (fromEscaped << ESCAPED);
});

/** Passes over valid string content, eight bytes at a time. It stops short of anything else, and never mid-escape. */
function skim(view: DataView, from: number): number {
  let at = from;
  let state = PLAIN;
  for (const last = view.byteLength - 8; at <= last; at += 8) {
    const low = view.getInt32(at, true);
    const high = view.getInt32(at + 4, true);
    let next = (STEP[low & 0xff] as number) >> state;
    next = (STEP[(low >> 8) & 0xff] as number) >> next;
    next = (STEP[(low >> 16) & 0xff] as number) >> next;
    next = (STEP[low >>> 24] as number) >> next;
    next = (STEP[high & 0xff] as number) >> next;
    next = (STEP[(high >> 8) & 0xff] as number) >> next;
    next = (STEP[(high >> 16) & 0xff] as number) >> next;
    next = ((STEP[high >>> 24] as number) >> next) & 31;
    if (next === HALT) break;
    state = next;
  }
  return state === ESCAPED ? at - 1 : at;
}

/** Where the next character begins, or -1 if this one may not stand in a string. */
function pastCharacter(line: Buffer, at: number): number {
  const byte = line[at] ?? 0;
  if (byte !== BACKSLASH) return byte < 0x20 ? -1 : at + 1;
  if ((STEP[line[at + 1] ?? 0] as number) >> ESCAPED === PLAIN) return at + 2;
  return /^u[0-9a-fA-F]{4}$/.test(line.toString('latin1', at + 1, at + 6)) ? at + 6 : -1;
}

/** Goes on to the closing quote or to `limit`, a character at a time. -1 if the string is not valid. */
function walk(line: Buffer, from: number, limit: number): number {
  let at = from;
  while (at !== -1 && at < limit && line[at] !== QUOTE) at = pastCharacter(line, at);
  return at;
}

function closingQuote(line: Buffer, view: DataView, from: number): number {
  let at = from;
  while (at !== -1 && line[at] !== QUOTE) {
    at = skim(view, at);
    at = walk(line, at, at + 9);
  }
  return at;
}

/** The line's text with its bulk strings cut short, or undefined if one of its strings is not valid JSON. */
function cutBulk(line: Buffer): string | undefined {
  const view = new DataView(line.buffer, line.byteOffset, line.length);
  let text = '';
  let copied = 0;
  let keyStart = 0;
  let keyEnd = 0;
  for (let at = 0; at < line.length; at++) {
    if (line[at] !== QUOTE) continue;
    const start = at + 1;
    const cut = walk(line, start, start + KEPT_BYTES);
    at = closingQuote(line, view, cut);
    if (at === -1) return undefined;
    if (at > cut && keyEnd - keyStart < 16 && BULK_KEYS.has(line.toString('latin1', keyStart, keyEnd))) {
      text += line.toString('utf8', copied, cut);
      copied = at;
    }
    keyStart = start;
    keyEnd = at;
  }
  return text + line.toString('utf8', copied);
}

interface Sketch {
  type?: unknown;
  message?: { content?: unknown } | null;
}

function needsNoBulk({ type, message }: Sketch): boolean {
  if (typeof type !== 'string') return false;
  if (type !== 'user') return !isRead(type);
  const blocks = message?.content;
  return (
    Array.isArray(blocks) &&
    blocks.length > 0 &&
    blocks.every((block) => block?.type === 'tool_result' && !block.is_error)
  );
}

/** The line's record without its bulk, if that is sure to read the same as the whole. Otherwise undefined. */
export function parseAbridged(line: Buffer): object | undefined {
  const text = cutBulk(line);
  if (text === undefined) return undefined;
  try {
    const record: Sketch = JSON.parse(text);
    return needsNoBulk(record) ? record : undefined;
  } catch {
    return undefined;
  }
}
