// What most commands never use is bundled apart, and loaded when it is first called.
import { resolve } from 'node:path';

/** Each bundle's entry. */
export const PARTS = {
  main: './src/crewtop.ts',
  terminal: './scripts/build/terminal.mjs',
  chokidar: 'chokidar',
  'string-width': 'string-width',
  // The package's ES module build, from which what is unused can be left out.
  yaml: './scripts/build/yaml.mjs',
};

/** Modules that are dear to load, with the functions that are called in them. */
const LATE = {
  chokidar: { from: './chokidar.js', functions: ['watch'] },
  'string-width': { from: './string-width.js', functions: ['default'] },
  yaml: { from: './yaml.js', functions: ['parse'] },
};

/** Commander and Ink import this at once, for work that crewtop never or hardly ever gives them. */
const LATE_IN_PACKAGES = {
  'node:child_process': { from: 'node:child_process', functions: ['spawn', 'execFileSync'] },
};

const standIn = ({ from, functions }) =>
  functions
    .map(
      (name, index) =>
        `const f${index} = (...args) => require('${from}').${name}(...args); export { f${index} as ${name} };`,
    )
    .join('\n');

/** An esbuild plugin for the bundle of this name. */
export const lateLoading = (part) => ({
  name: 'late-loading',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /./, namespace: 'late' }, () => ({ external: true }));
    onResolve({ filter: /^string-width$/ }, ({ importer }) =>
      part === 'terminal' && importer.includes('node_modules')
        ? { path: resolve('scripts/build/ink-widths.mjs') }
        : undefined,
    );
    onResolve({ filter: /^(node:child_process|chokidar|string-width|yaml)$/ }, ({ path, importer }) => {
      const late =
        path === part ? undefined : (LATE[path] ?? (importer.includes('node_modules') && LATE_IN_PACKAGES[path]));
      return late ? { path, namespace: 'late', pluginData: late } : undefined;
    });
    onLoad({ filter: /./, namespace: 'late' }, ({ pluginData }) => ({ contents: standIn(pluginData) }));
    onResolve({ filter: /\/terminal\/index\.tsx$/ }, () =>
      part === 'main' ? { path: './terminal.js', external: true } : undefined,
    );
    onResolve({ filter: /^yoga-layout$/ }, () => ({ path: resolve('scripts/build/yoga.mjs') }));
  },
});
