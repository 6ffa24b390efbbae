import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { log, OTHER_SESSION } from '../support/records.js';
import { layCase, scratch } from '../support/scratch.js';

const AT_ONCE = ['--speed', '100000'];

/** Loaded ahead of the program, it prints every path that is opened, listed or looked at. */
const SPY = `
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
for (const name of ['openSync', 'readFileSync', 'readdirSync', 'statSync', 'existsSync', 'watch']) {
  const real = fs[name];
  fs[name] = (path, ...rest) => (console.error(String(path)), real(path, ...rest));
}
syncBuiltinESMExports();
`;

test('the default demo plays to its totals, and touches nothing of the user', async () => {
  const home = layCase('opus-routes');
  const spy = pathToFileURL(home.write('~/../spy.mjs', SPY));
  const { status, stdout, stderr } = await home.run(['demo', ...AT_ONCE], { env: { NODE_OPTIONS: `--import=${spy}` } });

  expect(status).toBe(0);
  expect(stdout).toMatch(/mapa[\s\S]*\$0\.95/);
  const touched = stderr.split('\n');
  expect(touched).toContainEqual(expect.stringMatching(/demo\/advisor\/job\.jsonl$/));
  expect(touched.filter((path) => path.startsWith(home.root) && !path.endsWith('spy.mjs'))).toEqual([]);
});

test.each(['nope', 'constructor', '../demo/guard'])(
  'the demo %s is a wrong call that names the three',
  async (name) => {
    const { status, stderr } = await scratch().run(['demo', name]);
    expect([status, stderr]).toEqual([2, expect.stringContaining('advisor, guard, routes')]);
  },
);

test("a replay of a project's folder plays its session to the client's total", async () => {
  const { status, stdout } = await layCase('vat').run(['replay', '.', ...AT_ONCE]);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/auditor[\s\S]*\$0\.95/)]);
});

test("--session picks one of a piped log's sessions", async () => {
  const [first, second] = [log({ sessionId: OTHER_SESSION }), log()];
  const input = [first.init(), first.result({ total_cost_usd: 7 }), second.init(), second.result()];
  const { status, stdout } = await scratch().run(['replay', '-', '--session', '07be', ...AT_ONCE], { input });
  expect([status, stdout]).toEqual([0, expect.stringContaining('$7.00')]);
});

test.each([
  ['missing.jsonl', 'no such file'],
  ['notes.txt', 'no Claude Code transcript or log'],
  ['empty.jsonl', 'is empty'],
  ['abc123', 'no session'],
  ['.', 'no Claude Code session found'],
])('a replay of %s is a wrong call', async (target, cause) => {
  const home = scratch().writeAll({ 'notes.txt': 'Buy milk.\n', 'empty.jsonl': '' });
  const { status, stderr } = await home.run(['replay', target]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
});
