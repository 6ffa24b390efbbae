// Which code goes into which file of dist/. What most commands never use is bundled apart, and loaded on demand.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'esbuild';
import { sourceHash } from './hash.mjs';

/**
 * Parts of crewtop that are reached only through `import()`, or started as a worker. Each becomes `dist/NAME.mjs`, with
 * its own copy of the modules that it shares with the main bundle: do not share a class or a variable across that line.
 */
const PARTS = Object.entries({
  terminal: 'src/screen/terminal/index.tsx',
  otlp: 'src/outputs/export/otlp.ts',
  'pipe-worker': 'src/runtime/sources/pipe-worker.ts',
  'history-worker': 'src/runtime/history/worker.ts',
}).filter(([, entry]) => existsSync(entry));

/** The launcher runs this before the bundle of `line`, which then shares it. */
const LAST_LINE = 'src/commands/last-line.ts';

/** Packages that are slow to load. The main bundle loads `dist/NAME.js` at the first call of one of these exports. */
const LATE_PACKAGES = {
  chokidar: { entry: 'chokidar', names: ['watch'] },
  'jsonc-parser': { entry: 'jsonc-parser/lib/esm/main.js', names: ['applyEdits', 'parseTree'] },
  pako: { entry: './scripts/build/pako.mjs', names: ['ZStream', 'zlibInflate', 'zlibInflateInit2'] },
  'string-width': { entry: 'string-width', names: ['default'] },
  unbash: { entry: 'unbash', names: ['parse', 'forEachChild'] },
  yaml: { entry: './scripts/build/yaml.mjs', names: ['parse'] },
};

/** Commander imports this at once, for a kind of subcommand that crewtop does not have. */
const CHILD_PROCESS = { from: 'node:child_process', names: ['spawn'] };

const lateFunction = (from, name) => `
  function _${name}(...args) {
    const real = require('${from}').${name};
    return new.target ? new real(...args) : real(...args);
  }
  export { _${name} as ${name} };`;

/** Keeps the parts and the late packages out of the main bundle. */
const onDemand = {
  name: 'on-demand',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /./, namespace: 'late' }, () => ({ external: true }));
    onLoad({ filter: /./, namespace: 'late' }, ({ pluginData: { from, names } }) => ({
      contents: names.map((name) => lateFunction(from, name)).join(''),
    }));
    onResolve({ filter: /^[^.]/ }, ({ path, importer }) => {
      const late = (pluginData) => ({ path, namespace: 'late', pluginData });
      if (path in LATE_PACKAGES) return late({ from: `./${path}.js`, ...LATE_PACKAGES[path] });
      if (path === CHILD_PROCESS.from && importer.includes('/commander/')) return late(CHILD_PROCESS);
      if (/^(ink|react|@opentelemetry)(\/|$)/.test(path)) {
        return { errors: [{ text: `${path} would slow every command. Reach it through import() of one of PARTS.` }] };
      }
    });
    onResolve({ filter: /^\./ }, ({ path, resolveDir, kind }) => {
      if (resolve(resolveDir, path) === resolve(LAST_LINE)) return { path: './last-line.js', external: true };
      const [name] = PARTS.find(([, entry]) => resolve(entry) === resolve(resolveDir, path)) ?? [];
      if (name && kind === 'dynamic-import') return { path: `./${name}.mjs`, external: true };
    });
  },
};

/** Makes a bundle one function, which the launcher calls. */
const FOR_LAUNCHER = { banner: { js: '(function (module, require, __dirname) {' }, footer: { js: '})' } };

/** Returns the source files that went into the output. */
async function bundle({ define, ...options }) {
  const { metafile } = await build({
    bundle: true,
    format: 'cjs',
    platform: 'node',
    target: 'node20',
    outdir: 'dist',
    minify: true,
    legalComments: 'none',
    logLevel: 'warning',
    metafile: true,
    define: {
      'process.env.NODE_ENV': '"production"',
      'process.env.CREWTOP_BUILD': JSON.stringify(sourceHash()),
      IS_BUNDLED: 'true',
      ...define,
    },
    ...options,
  });
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.entries(output.inputs));
  return inputs.flatMap(([path, { bytesInOutput }]) => (bytesInOutput ? path : []));
}

/** Writes every bundle, and returns the source files that went into them. */
export async function writeBundles() {
  const inputs = await Promise.all([
    bundle({ entryPoints: { crewtop: 'src/launcher.ts' }, banner: { js: '#!/usr/bin/env node' } }),
    bundle({
      entryPoints: { main: 'src/crewtop.ts', line: 'src/crewtop-line.ts' },
      plugins: [onDemand],
      ...FOR_LAUNCHER,
      // `import()` must go through the launcher's `require` too.
      supported: { 'dynamic-import': false },
      define: { 'import.meta.dirname': '__dirname' },
    }),
    bundle({ entryPoints: { 'last-line': LAST_LINE }, ...FOR_LAUNCHER }),
    bundle({
      entryPoints: Object.entries(LATE_PACKAGES).map(([out, { entry }]) => ({ in: entry, out })),
      ...FOR_LAUNCHER,
    }),
    bundle({
      entryPoints: Object.fromEntries(PARTS),
      format: 'esm',
      splitting: true,
      outExtension: { '.js': '.mjs' },
      mainFields: ['module', 'main'],
      // Ink's layout engine would `fetch` its own inline data, which loads Node's HTTP client and reserves 10 GB for it.
      define: { fetch: 'undefined' },
      // Ink loads this only where a developer has installed it.
      external: ['react-devtools-core'],
      // CommonJS packages in an ES module need a `require` for Node's own modules.
      banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
    }),
  ]);
  return inputs.flat();
}
