// The mod's pure functions. Its tsconfig extends one that only the client writes, so vitest cannot load them itself.
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

const { outputFiles } = buildSync({
  stdin: {
    contents: "export * from './line.ts'; export * from './names.ts';",
    resolveDir: fileURLToPath(new URL('../../mod/hooks', import.meta.url)),
  },
  bundle: true,
  format: 'esm',
  tsconfigRaw: '{}',
  write: false,
});

export const { formatLine, printable, shortModel } = await import(
  `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`
);
