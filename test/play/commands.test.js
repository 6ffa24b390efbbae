import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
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
  expect(stdout).toMatch(/mapper[\s\S]*\$0\.95/);
  const touched = stderr.split('\n');
  expect(touched).toContainEqual(expect.stringMatching(/demo\/advisor\/job\.jsonl$/));
  expect(touched.filter((path) => path.startsWith(home.root) && !path.endsWith('spy.mjs'))).toEqual([]);
});

test.each(['nope', 'constructor', '../demo/guard'])('the demo %s is a wrong call that names them all', async (name) => {
  const { status, stderr } = await scratch().run(['demo', name]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('advisor, claim, guard, loop, routes')]);
});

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

describe('--cast', () => {
  const job = () => {
    const l = log();
    return scratch().writeAll({
      'job.jsonl': [l.init(), l.prompt('Secret plan'), l.reply(), l.result({ total_cost_usd: 7 })],
    });
  };

  test('writes an asciicast in colour that ends on the total, and obeys --redact', async () => {
    const home = job();
    expect((await home.run(['replay', 'job.jsonl', '--cast', 'run.cast', '--redact'])).status).toBe(0);
    const text = readFileSync(home.path('run.cast'), 'utf8');
    const [header, ...events] = text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(header).toMatchObject({ version: 2, width: 100, height: 30 });
    const times = events.map(([at]) => at);
    expect(times).toEqual(times.toSorted((a, b) => a - b));
    expect(events[0]).toEqual([0, 'o', expect.not.stringContaining('$7.00')]);
    expect(events.at(-2)[2]).toContain('$7.00');
    expect(text).toMatch(/\[3\dm/);
    expect(text).not.toMatch(/Secret|shop/);
  });

  test.each([
    ['job.jsonl', 'job.jsonl exists'],
    ['absent/run.cast', 'no such file or folder'],
  ])('to %s is a wrong call', async (path, cause) => {
    const home = job();
    const { status, stderr } = await home.run(['replay', 'job.jsonl', '--cast', path]);
    expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
    expect((await home.json(['report', 'job.jsonl'])).cost.totalUsd).toBe(7);
  });
});
