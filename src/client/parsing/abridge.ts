// Most of a transcript's bytes are tool output and thinking that no reader looks at. Checking those strings is many
// times faster than decoding them, so `assembly/abridge.ts` puts a stand-in in place of each before `JSON.parse` sees
// the line. `bulk.ts` gives a reader what it declares. Without WebAssembly, lines are parsed whole.
import { readFileSync } from 'node:fs';
import { builtFile } from '../../basics/built-files.ts';
import { attempt } from '../../basics/errors.ts';

/** The one key of a stand-in. It is random, so that no record can hold one of its own. */
export const STAND_IN_KEY = `cut${Math.random().toString(36).slice(2).padEnd(9, '0').slice(0, 9)}`;

export interface AbridgedLine {
  /** The line, with `{"STAND_IN_KEY":N}` for each string that was cut. */
  readonly text: string;
  readonly line: Buffer;
  readonly firstNumber: number;
  readonly count: number;
  /** For each string: where it starts and ends in the line, and its count of escapes, or -1 if one is a `\u`. */
  readonly table: Int32Array;
}

/** A cut costs more than parsing a shorter string. */
const SHORTEST_STRING = 200;
const SHORTEST_LINE = 800;
/** The scanner's memory never shrinks, so a rare longer line is parsed whole. */
const LONGEST_LINE = 8 * 1024 * 1024;
/** Setting up costs as much as parsing this many bytes, so a short session is read plainly. */
const SET_UP_BYTES = 256 * 1024;

// The memory holds a stand-in's opening, the line, one block of spaces, the table and the copy.
const LINE_AT = 64;
const BLOCK_BYTES = 64;
const ROW_BYTES = 12;
const LONGEST_STAND_IN = 32;
const PAGE_BYTES = 64 * 1024;

interface Scanner {
  readonly memory: { readonly buffer: ArrayBuffer; grow(pages: number): void };
  readonly copyEnd: { readonly value: number };
  abridge(start: number, end: number, copy: number, table: number, shortest: number, firstNumber: number): number;
}

// Node's types leave out what its engine provides.
declare const WebAssembly: {
  Module: new (binary: Uint8Array) => object;
  Instance: new (module: object) => { exports: Scanner };
};

/** Null where there is no WebAssembly, as under `--jitless`, or no address space for its memory. */
let scanner: Scanner | null | undefined;
let memory = Buffer.alloc(0);
let nextNumber = 0;
let bytesSeen = 0;

function loadScanner(): Scanner {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(builtFile('abridge.wasm'))));
  Buffer.from(exports.memory.buffer).write(`{"${STAND_IN_KEY}":`);
  return exports;
}

/** The length from which cutting this line's strings saves time. */
export function shortestWorthCutting(line: Buffer): number {
  bytesSeen += line.length;
  return bytesSeen > SET_UP_BYTES && line.length >= SHORTEST_LINE ? SHORTEST_STRING : Infinity;
}

/** Undefined if nothing was cut, or if a string is not valid JSON. The result is valid until the next call. */
export function abridge(line: Buffer, shortest: number): AbridgedLine | undefined {
  if (shortest > line.length || line.length > LONGEST_LINE) return undefined;
  if (scanner === undefined) scanner = attempt(loadScanner) ?? null;
  if (!scanner) return undefined;

  const mostStrings = Math.ceil(line.length / (shortest + 2));
  const lineEnd = LINE_AT + line.length;
  const tableAt = Math.ceil(lineEnd / BLOCK_BYTES + 1) * BLOCK_BYTES;
  const copyAt = tableAt + mostStrings * ROW_BYTES;
  const needed = copyAt + line.length + mostStrings * LONGEST_STAND_IN;
  if (needed > memory.length) {
    scanner.memory.grow(Math.ceil((needed - memory.length) / PAGE_BYTES));
    memory = Buffer.from(scanner.memory.buffer);
  }
  memory.set(line, LINE_AT);
  memory.fill(0x20, lineEnd, tableAt);

  const firstNumber = nextNumber;
  const count = scanner.abridge(LINE_AT, lineEnd, copyAt, tableAt, shortest, firstNumber);
  if (count <= 0) return undefined;
  nextNumber = (firstNumber + count) % 1e9;
  const text = memory.toString('utf8', copyAt, scanner.copyEnd.value);
  return { text, line, firstNumber, count, table: new Int32Array(memory.buffer, tableAt, 3 * count) };
}
