import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { replaceText } from '../../src/basics/private-text.ts';
import { scratch } from '../support/scratch.js';

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

test('each kind of text is replaced wherever the map puts it, and the rest is the same object', () => {
  const usage = { tokens: 3 };
  const run = { usage, calls: [{ tool: 'Bash', input: 'ls', source: { path: 'a', offset: 0 } }], files: ['a', ''] };
  const map = { calls: { tool: 'public', input: 'conversation', source: 'source' }, files: 'detail' };
  const replaced = replaceText(run, map, { conversation: () => 'C', detail: () => 'D' });
  expect(replaced).toEqual({ usage, calls: [{ tool: 'Bash', input: 'C' }], files: ['D', ''] });
  expect(replaced.usage).toBe(usage);
  expect(run.calls[0].input).toBe('ls');
});

test('the compiler asks whose text a new field is, however deep it lies', async () => {
  const home = scratch().writeAll({
    'tsconfig.json': { compilerOptions: { strict: true, noEmit: true, allowImportingTsExtensions: true, types: [] } },
    'run.ts': `import type { TextMap } from '${inProject('src/basics/private-text.ts')}';
      interface Run { calls: { id: string; state: 'open' | 'done'; tool: string; error?: { message: string } }[] }
      export const map: TextMap<Run> = { calls: { tool: 'public', error: {} } };`,
  });
  const { stdout } = await home.spawn(inProject('node_modules/.bin/tsc'), []).ended;
  expect(stdout.trim().split('\n')).toEqual([expect.stringMatching(/^run\.ts\(3,.*'message' is missing/)]);
});
