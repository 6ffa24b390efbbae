// Builds dist/: the launcher, a bundle for each part that is loaded by itself, their bytecode, and the licences.
import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { compileWhole, rehearse } from './build/bytecode.mjs';
import { sourceHash } from './build/hash.mjs';
import { licencesOf } from './build/licences.mjs';
import { noDevtools } from './build/no-devtools.mjs';
import { lateLoading, PARTS } from './build/parts.mjs';

const COMMON = { bundle: true, format: 'cjs', platform: 'node', target: 'node20', minify: true, logLevel: 'warning' };
const define = {
  'process.env.NODE_ENV': '"production"',
  // Leaves out Ink's devtools.
  'process.env.DEV': '"false"',
  'process.env.CREWTOP_BUILD': JSON.stringify(sourceHash()),
  // Yoga reads this, and has no use for it.
  'import.meta.url': '""',
};

/** Returns the files that went into it. */
async function bundle([name, entry]) {
  const outfile = `dist/${name}.js`;
  const { metafile } = await build({
    ...COMMON,
    entryPoints: [entry],
    outfile,
    define,
    plugins: [lateLoading(name), noDevtools],
    // Each bundle is one function, which the launcher calls. `import()` must go through its `require` too.
    banner: { js: '(function (module, require) {' },
    footer: { js: '})' },
    supported: { 'dynamic-import': false },
    legalComments: 'none',
    metafile: true,
  });
  if (name !== 'main') compileWhole(outfile);
  return Object.entries(metafile.outputs[outfile].inputs).flatMap(([path, input]) => (input.bytesInOutput ? path : []));
}

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
const inputs = await Promise.all(Object.entries(PARTS).map(bundle));
await build({
  ...COMMON,
  entryPoints: ['src/launcher.ts'],
  outfile: 'dist/crewtop.js',
  banner: { js: '#!/usr/bin/env node' },
});
chmodSync('dist/crewtop.js', 0o755);
// Node starts a CommonJS file without setting up its ES module loader.
writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
writeFileSync('dist/LICENSES.txt', licencesOf(inputs.flat()));
rehearse();
