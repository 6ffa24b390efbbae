import { readFileSync } from 'node:fs';

/** Ink awaits its devtools at the top level, behind a test that `define` cannot reach: it imports `process`. */
export const noDevtools = {
  name: 'no-devtools',
  setup({ onLoad }) {
    onLoad({ filter: /\/ink\/build\/(reconciler|ink)\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replaceAll("process.env['DEV'] === 'true'", 'false'),
    }));
  },
};
