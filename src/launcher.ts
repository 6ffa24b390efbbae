// The `crewtop` executable. Compiling the program would take longer than a short command's work, so the main bundle is
// started from the bytecode that the build left beside it. Without sound bytecode, Node compiles the source.
import { readFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';
import { attempt } from './basics/errors.ts';

const CHECKSUM_BYTES = 4;
const filename = `${__dirname}/main.js`;
const source = readFileSync(filename);

/** V8 crashes on damaged bytecode, and runs that of any source of the same length, so a checksum covers both. */
function soundBytecode(): Buffer | undefined {
  const file = readFileSync(`${filename}.${process.version}-${process.platform}-${process.arch}`);
  const bytecode = file.subarray(0, -CHECKSUM_BYTES);
  return file.readUInt32LE(bytecode.length) === crc32(bytecode, crc32(source)) ? bytecode : undefined;
}

/** A `Script` cannot use `import()`, so the main bundle asks its `require` for ES modules too, and awaits the result. */
function load(name: string): unknown {
  if (!name.endsWith('.mjs')) return require(name);
  const loading = import(name);
  // biome-ignore lint/suspicious/noThenProperty: the bundler copies this object's properties, which a promise would not survive
  return { then: loading.then.bind(loading) };
}

new Script(source.toString(), { filename, cachedData: attempt(soundBytecode) }).runInThisContext()(load, __dirname);
