// Compiles the vector scanner. The compiler takes seconds to load, so its output is kept until the source changes.
import { copyFileSync, existsSync } from 'node:fs';
import { hashOf } from './hash.mjs';

const SOURCE = 'assembly/abridge.ts';
const FLAGS = ['-O3', '--noAssert', '--enable', 'simd', '--runtime', 'stub', '--initialMemory', '1'];

export async function writeWasm() {
  const kept = `.cache/abridge-${hashOf(SOURCE, 'scripts/build/wasm.mjs', 'node_modules/assemblyscript/package.json')}.wasm`;
  if (!existsSync(kept)) {
    const { default: compiler } = await import('assemblyscript/asc');
    const { error, stderr } = await compiler.main([SOURCE, '--outFile', kept, ...FLAGS]);
    if (error) throw new Error(`${SOURCE} does not compile:\n${stderr}`);
  }
  copyFileSync(kept, 'dist/abridge.wasm');
}
