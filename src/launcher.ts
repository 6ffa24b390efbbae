// The `crewtop` executable. Compiling the program would take longer than a short command's work, so a bundle is
// started from the bytecode that the build left beside it. Without sound bytecode, Node compiles the source.
import { readFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';
import { attempt } from './basics/errors.ts';
import type * as LastLine from './commands/last-line.ts';

const CHECKSUM_BYTES = 4;
const bundles = new Map<string, unknown>();

/** V8 crashes on damaged bytecode, and runs that of any source of the same length, so a checksum covers both. */
function soundBytecode(filename: string, source: Buffer): Buffer | undefined {
  const file = readFileSync(`${filename}.${process.version}-${process.platform}-${process.arch}`);
  const bytecode = file.subarray(0, -CHECKSUM_BYTES);
  return file.readUInt32LE(bytecode.length) === crc32(bytecode, crc32(source)) ? bytecode : undefined;
}

function runBundle(filename: string): unknown {
  const source = readFileSync(filename);
  const cachedData = attempt(() => soundBytecode(filename, source));
  const bundle = { exports: {} };
  new Script(source.toString(), { filename, cachedData }).runInThisContext()(bundle, load, __dirname);
  return bundle.exports;
}

/** The bundles' own `require`: `./name.js` and `./name.mjs` are other bundles, and anything else is Node's. */
function load(name: string): unknown {
  if (!name.startsWith('./')) return require(name);
  if (name.endsWith('.mjs')) {
    // A `Script` cannot use `import()`, so it asks here for an ES module, and awaits the result.
    const loading = import(name);
    // biome-ignore lint/suspicious/noThenProperty: the bundler copies this object's properties, which a promise would not survive
    return { then: loading.then.bind(loading) };
  }
  if (!bundles.has(name)) bundles.set(name, runBundle(__dirname + name.slice(1)));
  return bundles.get(name);
}

async function start(): Promise<void> {
  if (process.argv[2] !== 'line') load('./main.js');
  else if (!(await (load('./last-line.js') as typeof LastLine).repeatLastLine())) load('./line.js');
}

void start();
