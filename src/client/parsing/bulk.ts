// What a reader may ask of long text. Each function gives the same answer for a string and for its stand-in, so a
// reader cannot tell whether `abridge.ts` has run.
import { isUtf8 } from 'node:buffer';
import * as z from 'zod/mini';
import { type AbridgedLine, STAND_IN_KEY } from './abridge.ts';

declare const opaque: unique symbol;
/** A string or its stand-in. It is good only while its record is being read: never keep one. */
export type Bulk = { readonly [opaque]: 'bulk' };
/** A part of a record that may hold stand-ins. Give it to a parser, or to `withStringsRestored`. */
export type Nested = { readonly [opaque]: 'nested' };

const BACKSLASH = 0x5c;
const LETTER_U = 0x75;

/** The line of the record that is being read, if strings were cut from it. */
let current: AbridgedLine | undefined;

export function withStandIns(line: AbridgedLine | undefined, read: () => void): void {
  current = line;
  try {
    read();
  } finally {
    current = undefined;
  }
}

export const isStandIn = (value: unknown): boolean =>
  typeof value === 'object' && value !== null && STAND_IN_KEY in value;

export const bulkString = z.custom<Bulk>((value) => typeof value === 'string' || isStandIn(value));
export const nestedValue = z.custom<Nested>(() => true);

function placeOf(standIn: unknown): { line: Buffer; start: number; end: number; escapes: number } {
  const index = ((standIn as Record<string, number>)[STAND_IN_KEY] ?? -1) - (current?.firstNumber ?? 0);
  if (!current || index < 0 || index >= current.count) throw new Error('bulk was kept after its record was read');
  const { line, table } = current;
  return { line, start: table[3 * index] ?? 0, end: table[3 * index + 1] ?? 0, escapes: table[3 * index + 2] ?? 0 };
}

export function textOfBulk(bulk: Bulk): string {
  if (typeof bulk === 'string') return bulk;
  const { line, start, end } = placeOf(bulk);
  return JSON.parse(line.toString('utf8', start - 1, end + 1));
}

/** Its size in UTF-8. */
export function bytesOf(bulk: Bulk): number {
  if (typeof bulk !== 'string') {
    const { line, start, end, escapes } = placeOf(bulk);
    // Each escape but `\u` is two bytes that stand for one.
    if (escapes >= 0 && isUtf8(line.subarray(start, end))) return end - start - escapes;
  }
  return Buffer.byteLength(textOfBulk(bulk));
}

/** As `text.slice(0, length)`. */
export function openingOf(bulk: Bulk, length: number): string {
  if (typeof bulk === 'string') return (bulk as string).slice(0, length);
  const { line, start, end } = placeOf(bulk);
  let at = start;
  for (let characters = 0; at < end; ) {
    const byte = line[at] ?? 0;
    const continuesCharacter = (byte & 0xc0) === 0x80;
    if (!continuesCharacter && characters++ === length) break;
    at += byte !== BACKSLASH ? 1 : line[at + 1] === LETTER_U ? 6 : 2;
  }
  const spelling = line.toString('utf8', start, at);
  return (spelling.includes('\\') ? JSON.parse(`"${spelling}"`) : spelling).slice(0, length);
}

/** Calls `visit` for each stand-in inside the value, until it returns true. A record may nest too deep for recursion. */
function someStandIn(value: object, visit: (holder: Record<string, unknown>, key: string) => boolean): boolean {
  const holders = [value as Record<string, unknown>];
  for (let holder = holders.pop(); holder; holder = holders.pop()) {
    for (const key in holder) {
      const member = holder[key];
      if (typeof member !== 'object' || member === null) continue;
      if (!isStandIn(member)) holders.push(member as Record<string, unknown>);
      else if (visit(holder, key)) return true;
    }
  }
  return false;
}

const mayHoldStandIn = (value: unknown): value is object =>
  current !== undefined && typeof value === 'object' && value !== null;

export const holdsStandIn = (value: unknown): boolean =>
  mayHoldStandIn(value) && (isStandIn(value) || someStandIn(value, () => true));

/** The value as `JSON.parse` of the whole line would give it. Strings are put back in place. */
export function withStringsRestored(value: unknown): unknown {
  if (!mayHoldStandIn(value)) return value;
  if (isStandIn(value)) return textOfBulk(value as Bulk);
  someStandIn(value, (holder, key) => {
    holder[key] = textOfBulk(holder[key] as Bulk);
    return false;
  });
  return value;
}
