// Builds dist/: the launcher, the bundles, their bytecode, the vector scanner, and the licences.
import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { writeBundles } from './build/bundles.mjs';
import { writeBytecode } from './build/bytecode.mjs';
import { licencesOf } from './build/licences.mjs';
import { writeWasm } from './build/wasm.mjs';

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
const [inputs] = await Promise.all([writeBundles(), writeWasm()]);
// The bundler leaves regular expressions as they are. One wide character makes Node decode the whole file slowly.
const unicodeEscape = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
for (const path of ['dist/main.js', 'dist/line.js']) {
  writeFileSync(path, readFileSync(path, 'utf8').replace(/[\u0080-\uffff]/g, unicodeEscape));
}
chmodSync('dist/crewtop.js', 0o755);
// Node starts a CommonJS file without setting up its ES module loader.
writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
writeFileSync('dist/LICENSES.txt', licencesOf(inputs));
writeBytecode();
