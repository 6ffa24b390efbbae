// Builds dist/: the launcher, the bundles, the main bundle's bytecode, the vector scanner, and the licences.
import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { writeBundles } from './build/bundles.mjs';
import { writeBytecode } from './build/bytecode.mjs';
import { licencesOf } from './build/licences.mjs';
import { writeWasm } from './build/wasm.mjs';

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
const [inputs] = await Promise.all([writeBundles(), writeWasm()]);
chmodSync('dist/crewtop.js', 0o755);
// Node starts a CommonJS file without setting up its ES module loader.
writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
writeFileSync('dist/LICENSES.txt', licencesOf(inputs));
writeBytecode();
