// AssemblyScript, which the build compiles to dist/abridge.wasm. It copies a line of JSON with a stand-in in place of
// each long string, and checks the strings as it goes, 64 bytes at a time. JavaScript has no vector instructions, and
// takes ten times as long. src/client/parsing/abridge.ts lays out the memory.

const QUOTE: u8 = 0x22;
const BACKSLASH: u8 = 0x5c;
const SPACE: u8 = 0x20;
const SLASH: u8 = 0x2f;
const COLON: u8 = 0x3a;
const CLOSING_BRACE: u8 = 0x7d;
const ZERO: u8 = 0x30;
const A: u8 = 0x61;
const B: u8 = A + 1;
const F: u8 = A + 5;
const N: u8 = A + 13;
const R: u8 = A + 17;
const T: u8 = A + 19;
const U: u8 = A + 20;
const ODD_BITS: u64 = 0xaaaaaaaaaaaaaaaa;
/** The memory starts with the opening of a stand-in, `{"key":`, of this length. */
const STAND_IN_OPENING_BYTES: usize = 16;

/** Where the copy ends, after a call. */
export let copyEnd: usize = 0;

/** One bit for each of the 64 bytes at `at` that is `byte`. */
@inline
function bitsEqual(at: usize, byte: u8): u64 {
  const wanted = i8x16.splat(byte);
  return (
    <u64>i8x16.bitmask(i8x16.eq(v128.load(at, 0), wanted)) |
    (<u64>i8x16.bitmask(i8x16.eq(v128.load(at, 16), wanted)) << 16) |
    (<u64>i8x16.bitmask(i8x16.eq(v128.load(at, 32), wanted)) << 32) |
    (<u64>i8x16.bitmask(i8x16.eq(v128.load(at, 48), wanted)) << 48)
  );
}

/** One bit for each of the 64 bytes at `at` that is a control character. */
@inline
function bitsControl(at: usize): u64 {
  const space = i8x16.splat(SPACE);
  return (
    <u64>i8x16.bitmask(i8x16.lt_u(v128.load(at, 0), space)) |
    (<u64>i8x16.bitmask(i8x16.lt_u(v128.load(at, 16), space)) << 16) |
    (<u64>i8x16.bitmask(i8x16.lt_u(v128.load(at, 32), space)) << 32) |
    (<u64>i8x16.bitmask(i8x16.lt_u(v128.load(at, 48), space)) << 48)
  );
}

function isHexDigit(byte: u8): bool {
  const lower = byte | 0x20;
  return (byte >= ZERO && byte <= ZERO + 9) || (lower >= A && lower <= F);
}

/** Whether the byte at `at`, which follows a backslash and is none of `"\nt`, makes a valid escape. */
function isRareEscape(at: usize): bool {
  const byte = load<u8>(at);
  if (byte !== U) return byte === SLASH || byte === B || byte === F || byte === R;
  for (let digit: usize = 1; digit <= 4; digit++) if (!isHexDigit(load<u8>(at + digit))) return false;
  return true;
}

/** Whether the string that closes at `quote` is followed by a colon. */
function isKey(quote: usize, end: usize): bool {
  let at = quote + 1;
  while (at < end && load<u8>(at) <= SPACE) at++;
  return load<u8>(at) === COLON;
}

function append(from: usize, to: usize): void {
  memory.copy(copyEnd, from, to - from);
  copyEnd += to - from;
}

function appendByte(byte: u32): void {
  store<u8>(copyEnd++, byte);
}

function appendNumber(value: u32): void {
  if (value >= 10) appendNumber(value / 10);
  appendByte(ZERO + (value % 10));
}

/**
 * Copies the line from `start` to `end`, which 64 spaces must follow, to `copy`. Each string value of `shortest` bytes
 * or more becomes `{"key":N}`, counting from `firstNumber`, and gets three 32-bit numbers in `table`: its start and end
 * in the line, and how many escapes it has, or -1 if one of them is a `\u`.
 *
 * Returns the number of strings cut, or -1 if a string is not valid JSON. The rest is left for `JSON.parse` to judge.
 */
export function abridge(start: usize, end: usize, copy: usize, table: usize, shortest: usize, firstNumber: u32): i32 {
  copyEnd = copy;
  let copied = start;
  let count = 0;
  /** Whether the block before ended on a backslash that escapes this block's first byte. */
  let carry: u64 = 0;
  let escapesBeforeBlock = 0;
  /** The first byte of the string in hand, or 0 between strings. */
  let stringStart: usize = 0;
  let escapesBeforeString = 0;
  let hasUnicodeEscape = false;

  for (let block = start; block < end; block += 64) {
    const quotes = bitsEqual(block, QUOTE);
    const backslashes = bitsEqual(block, BACKSLASH);
    // In a run of backslashes every other one escapes the next byte. The borrow of a subtraction runs along each run
    // and tells which, as in simdjson.
    const unescaped = backslashes & ~carry;
    const runs = (((unescaped << 1) | ODD_BITS) - unescaped) ^ ODD_BITS;
    const escaped = runs ^ (unescaped | carry);
    carry = (runs & unescaped) >> 63;

    let landmarks = (quotes | bitsControl(block)) & ~escaped;
    if (escaped) landmarks |= escaped & ~(quotes | backslashes | bitsEqual(block, N) | bitsEqual(block, T));

    for (; landmarks; landmarks &= landmarks - 1) {
      const place = ctz(landmarks);
      const at = block + <usize>place;
      if (load<u8>(at) !== QUOTE) {
        if (!stringStart) continue;
        if (!isRareEscape(at)) return -1;
        if (load<u8>(at) === U) hasUnicodeEscape = true;
        continue;
      }
      const escapesBefore = escapesBeforeBlock + <i32>popcnt(escaped & ((<u64>1 << place) - 1));
      if (!stringStart) {
        stringStart = at + 1;
        escapesBeforeString = escapesBefore;
        hasUnicodeEscape = false;
        continue;
      }
      if (at - stringStart >= shortest && !isKey(at, end)) {
        append(copied, stringStart - 1);
        append(0, STAND_IN_OPENING_BYTES);
        appendNumber(firstNumber + count);
        appendByte(CLOSING_BRACE);
        copied = at + 1;
        const row = table + 12 * count++;
        store<i32>(row, stringStart - start, 0);
        store<i32>(row, at - start, 4);
        store<i32>(row, hasUnicodeEscape ? -1 : escapesBefore - escapesBeforeString, 8);
      }
      stringStart = 0;
    }
    escapesBeforeBlock += <i32>popcnt(escaped);
  }
  append(copied, end);
  return count;
}
