// Most of a transcript's bytes are tool output and thinking that crewtop never looks at. Checking those strings is many
// times faster than decoding and parsing them, so they are cut short before `JSON.parse` sees the line.
import { Landmarks, WINDOW } from './landmarks.ts';
import { isRead } from './records/reader.ts';

const QUOTE = 0x22;
const COLON = 0x3a;
const BACKSLASH = 0x5c;

/** Of the records that `needsNoBulk` accepts, nothing under these keys is read but a few opening words in ASCII. */
const BULK_KEYS = [
  ...['content', 'text', 'stdout', 'stderr', 'originalFile', 'data', 'base64'],
  ...['thinking', 'signature', 'old_string', 'new_string', 'oldString', 'newString'],
];
const KEPT_CHARACTERS = 40;
/** A cut costs more than parsing a shorter string. */
const SHORTEST_BULK = 160;

/** Setting up the search costs as much as parsing this many bytes, so a short session is read plainly. */
const SET_UP_BYTES = 256 * 1024;
const SHORTEST_LINE = 800;

let landmarks: Landmarks | undefined;
let bytesSeen = 0;

export function paysToAbridge(line: Buffer): boolean {
  bytesSeen += line.length;
  return bytesSeen > SET_UP_BYTES && line.length >= SHORTEST_LINE;
}

function spells(line: Buffer, from: number, word: string): boolean {
  for (let index = 0; index < word.length; index++) if (line[from + index] !== word.charCodeAt(index)) return false;
  return true;
}

/** Whether the string between these quotes is such a key. */
function isBulkKey(line: Buffer, opening: number, closing: number): boolean {
  if (line[closing + 1] !== COLON) return false;
  for (const key of BULK_KEYS) if (key.length === closing - opening - 1 && spells(line, opening + 1, key)) return true;
  return false;
}

/** Where the opening words of a string end, or undefined if a `\u` escape may spell more of them. */
function endOfWords(line: Buffer, start: number): number | undefined {
  let at = start;
  while (at < start + KEPT_CHARACTERS && line[at] !== BACKSLASH && (line[at] ?? 0) < 0x80) at++;
  return spells(line, at, '\\u') ? undefined : at;
}

/** For a landmark inside a string, other than its closing quote. */
function isValidEscape(line: Buffer, at: number): boolean {
  const character = String.fromCharCode(line[at] ?? 0);
  return character === 'u'
    ? /^[0-9a-f]{4}$/i.test(line.toString('latin1', at + 1, at + 5))
    : '/bfr'.includes(character);
}

/** The line's text with its bulk cut short, or undefined if one of its strings is not valid JSON. */
function cutBulk(line: Buffer): string | undefined {
  landmarks ??= new Landmarks();
  let text = '';
  let copied = 0;
  /** The quote that opened the string in hand, and the two around the string before it. */
  let opening = -1;
  let keyOpening = -1;
  let keyClosing = -1;
  for (let from = 0; from < line.length; from += WINDOW) {
    const count = landmarks.find(line, from);
    for (let index = 0; index < count; index++) {
      const at = from + (landmarks.found[index] ?? 0);
      if (line[at] !== QUOTE) {
        // What stands between strings is left for `JSON.parse` to judge.
        if (opening !== -1 && !isValidEscape(line, at)) return undefined;
      } else if (opening === -1) {
        opening = at;
      } else {
        const isBulk =
          at - opening > SHORTEST_BULK && opening <= keyClosing + 3 && isBulkKey(line, keyOpening, keyClosing);
        const cut = isBulk ? endOfWords(line, opening + 1) : undefined;
        if (cut !== undefined) {
          text += line.toString('utf8', copied, cut);
          copied = at;
        }
        keyOpening = opening;
        keyClosing = at;
        opening = -1;
      }
    }
  }
  return text + line.toString('utf8', copied);
}

interface Sketch {
  type?: unknown;
  message?: { model?: unknown; content?: unknown } | null;
}

function needsNoBulk({ type, message }: Sketch): boolean {
  if (typeof type !== 'string') return false;
  if (type !== 'user' && type !== 'assistant') return !isRead(type);
  const blocks = message?.content;
  if (!Array.isArray(blocks) || blocks.length === 0) return false;
  return type === 'user'
    ? blocks.every((block) => block?.type === 'tool_result' && !block.is_error)
    : message?.model !== '<synthetic>' && !blocks.some((block) => block?.tool_use_id);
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
