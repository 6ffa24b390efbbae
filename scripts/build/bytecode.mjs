import { readFileSync, writeFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

/** Leaves a bundle's bytecode where src/launcher.ts looks for it. */
export function writeBytecode(filename) {
  // V8 compiles a function at its first call, and saves only what it has compiled.
  setFlagsFromString('--no-lazy');
  const script = new Script(readFileSync(filename, 'utf8'), { filename });
  // It refuses bytecode that was saved under other flags.
  setFlagsFromString('--lazy');
  writeFileSync(`${filename}.${process.version}-${process.platform}-${process.arch}`, script.createCachedData());
}
