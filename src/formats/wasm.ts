// As much of WebAssembly's binary format as `landmarks.ts` needs. An instruction takes its operands as arguments.

export type Code = readonly number[];

/** Seven bits to a byte, the lowest first. Padded to five bytes, it is the same for signed and unsigned numbers. */
const integer = (value: number): Code =>
  [0, 7, 14, 21, 28].map((shift) => ((value >> shift) & 127) | (shift < 28 ? 128 : 0));
const joined = (parts: Code[]) => ([] as Code).concat(...parts);
const sized = (...parts: Code[]): Code => [...integer(joined(parts).length), ...joined(parts)];
const named = (name: string) => sized([...Buffer.from(name)]);

const instruction =
  (...opcode: Code) =>
  (...operands: Code[]): Code =>
    joined([...operands, opcode]);

const NO_OFFSET = [0, 0];

export const i32 = {
  type: 0x7f,
  const: (value: number): Code => [0x41, ...integer(value)],
  add: instruction(0x6a),
  atLeast: instruction(0x4f),
  from64: instruction(0xa7),
  store16: instruction(0x3b, ...NO_OFFSET),
};

export const i64 = {
  type: 0x7e,
  const: (value: number): Code => [0x42, ...integer(value)],
  from32: instruction(0xad),
  isZero: instruction(0x50),
  subtract: instruction(0x7d),
  and: instruction(0x83),
  or: instruction(0x84),
  xor: instruction(0x85),
  shiftLeft: instruction(0x86),
  shiftRight: instruction(0x88),
  trailingZeros: instruction(0x7a),
  load: instruction(0x29, ...NO_OFFSET),
  store: instruction(0x37, ...NO_OFFSET),
};

/** Sixteen bytes at once. A comparison sets every bit of each byte for which it holds. */
export const bytes = {
  type: 0x7b,
  load: (address: Code, offset: number) => instruction(0xfd, 0x00, 0, ...integer(offset))(address),
  repeat: instruction(0xfd, 0x0f),
  equal: instruction(0xfd, 0x23),
  below: instruction(0xfd, 0x26),
  or: instruction(0xfd, 0x50),
  /** One bit for each byte. */
  mask: instruction(0xfd, 0x64),
};

/** Runs the body until `isDone`, which is asked first. */
export const until = (isDone: Code, ...body: Code[]): Code => [
  0x02,
  0x40,
  0x03,
  0x40,
  ...isDone,
  0x0d,
  1,
  ...joined(body),
  0x0c,
  0,
  0x0b,
  0x0b,
];

export interface Local {
  readonly get: Code;
  set(value: Code): Code;
}

// Node's types leave out what its engine provides.
declare const WebAssembly: {
  Module: new (binary: Uint8Array) => object;
  Instance: new (module: object) => { exports: { run(argument: number): number; memory: { buffer: ArrayBuffer } } };
};

const SECTIONS = { type: 1, function: 3, memory: 5, export: 7, code: 10 };
const section = (name: keyof typeof SECTIONS, ...entries: Code[]) => [
  SECTIONS[name],
  ...sized([entries.length], ...entries),
];

/** One function from an `i32` to an `i32`, with a memory of so many 64 KiB pages. `body` declares its locals as it goes. */
export function assemble(pages: number, body: (argument: Local, declare: (type: number) => Local) => Code[]) {
  const types: number[] = [];
  const local = (index: number): Local => ({ get: [0x20, index], set: instruction(0x21, index) });
  const code = body(local(0), (type) => local(types.push(type)));
  const binary = Uint8Array.from([
    ...Buffer.from('\0asm\x01\0\0\0'),
    ...section('type', [0x60, 1, i32.type, 1, i32.type]),
    ...section('function', [0]),
    ...section('memory', [0, pages]),
    ...section('export', [...named('run'), 0, 0], [...named('memory'), 2, 0]),
    ...section('code', sized([types.length], ...types.map((type) => [1, type]), ...code, [0x0b])),
  ]);
  const { run, memory } = new WebAssembly.Instance(new WebAssembly.Module(binary)).exports;
  return { run, memory: memory.buffer };
}
