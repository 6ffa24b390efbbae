// Finds the few bytes of a line of JSON that need a closer look, 64 at a time. JavaScript has no vector instructions,
// and a byte at a time it takes ten times as long.
import { assemble, bytes, type Code, i32, i64, until } from './wasm.ts';

const BLOCK = 64;
/** A longer line is taken in several windows. */
export const WINDOW = 32 * 1024;

// The memory holds the window, the landmarks that were found in it, and two words for the search itself.
const FOUND = WINDOW + BLOCK;
const CARRY = FOUND + 2 * WINDOW;
const ODD_BITS = CARRY + 8;

const search = () =>
  assemble(2, (length, declare) => {
    const [at, end] = [declare(i32.type), declare(i32.type)];
    const bits = () => declare(i64.type);
    const [slashes, carry, odd, escapes, escaped, found] = [bits(), bits(), bits(), bits(), bits(), bits()];
    const setUp: Code[] = [];
    const every = (character: string) => {
      const vector = declare(bytes.type);
      setUp.push(vector.set(bytes.repeat(i32.const(character.charCodeAt(0)))));
      return vector.get;
    };
    const [quote, backslash, space, n, t] = [every('"'), every('\\'), every(' '), every('n'), every('t')];

    /** One bit for each byte of the block that passes the test. */
    const where = (test: (vector: Code) => Code) =>
      [0, 16, 32, 48]
        .map((offset) => i64.shiftLeft(i64.from32(bytes.mask(test(bytes.load(at.get, offset)))), i64.const(offset)))
        .reduce((a, b) => i64.or(a, b));
    const among = (...vectors: Code[]) =>
      where((block) => vectors.map((vector) => bytes.equal(block, vector)).reduce((a, b) => bytes.or(a, b)));
    const quotesAndControls = where((block) => bytes.or(bytes.equal(block, quote), bytes.below(block, space)));
    const without = (some: Code, others: Code) => i64.and(some, i64.xor(others, i64.const(-1)));

    return [
      ...setUp,
      end.set(i32.const(FOUND)),
      carry.set(i64.load(i32.const(CARRY))),
      odd.set(i64.load(i32.const(ODD_BITS))),
      until(
        i32.atLeast(at.get, length.get),
        // In a run of backslashes every other one escapes the next byte. The borrow of a subtraction runs along each
        // run and tells which, as in simdjson. `carry` is whether the block before ended on one that does.
        slashes.set(without(among(backslash), carry.get)),
        escapes.set(
          i64.xor(i64.subtract(i64.or(i64.shiftLeft(slashes.get, i64.const(1)), odd.get), slashes.get), odd.get),
        ),
        escaped.set(i64.xor(escapes.get, i64.or(slashes.get, carry.get))),
        carry.set(i64.shiftRight(i64.and(escapes.get, slashes.get), i64.const(BLOCK - 1))),
        found.set(i64.or(without(quotesAndControls, escaped.get), without(escaped.get, among(quote, backslash, n, t)))),
        until(
          i64.isZero(found.get),
          i32.store16(end.get, i32.add(at.get, i32.from64(i64.trailingZeros(found.get)))),
          end.set(i32.add(end.get, i32.const(2))),
          found.set(i64.and(found.get, i64.subtract(found.get, i64.const(1)))),
        ),
        at.set(i32.add(at.get, i32.const(BLOCK))),
      ),
      i64.store(i32.const(CARRY), carry.get),
      end.get,
    ];
  });

export class Landmarks {
  /** The places in the last window of each bare quote and control character, and of each escaped byte but `"\nt`. */
  readonly found: Uint16Array;
  readonly #memory: Uint8Array;
  readonly #run: (length: number) => number;

  constructor() {
    const { run, memory } = search();
    this.#run = run;
    this.#memory = new Uint8Array(memory).fill(0b10101010, ODD_BITS, ODD_BITS + 8);
    this.found = new Uint16Array(memory, FOUND, WINDOW);
  }

  /** Searches the window that begins at `from`, and says how many it found. A line's windows must come in order. */
  find(line: Uint8Array, from: number): number {
    const length = Math.min(WINDOW, line.length - from);
    const memory = this.#memory;
    memory.set(length === line.length ? line : new Uint8Array(line.buffer, line.byteOffset + from, length));
    memory.fill(0x20, length, length + BLOCK);
    if (from === 0) memory[CARRY] = 0;
    return (this.#run(length) - FOUND) / 2;
  }
}
