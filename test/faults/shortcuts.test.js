// Each means of speed may be missing or damaged, and the result stays the same.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { transcript } from '../support/records.js';
import { PROGRAM, scratch } from '../support/scratch.js';

const BYTECODE = `main.js.${process.version}-${process.platform}-${process.arch}`;

/** A copy of the built program, beside a session that is long enough to be abridged. */
function setUp() {
  const home = scratch();
  const dist = home.path('~/dist');
  fs.cpSync(dirname(PROGRAM), dist, { recursive: true });
  const t = transcript();
  home.write('long.jsonl', [t.prompt(), t.answer('c1', 'x'.repeat(1e6)), t.reply()]);
  const change = (name, edit) => fs.writeFileSync(join(dist, name), edit(fs.readFileSync(join(dist, name))));
  const sh = (script) => home.spawn('sh', ['-c', script, process.execPath, join(dist, 'crewtop.js')]).ended;
  const total = async (node = '"$0"') =>
    JSON.parse((await sh(`${node} "$1" report long.jsonl --json`)).stdout).cost.totalUsd;
  return { home, change, sh, total };
}

test('without WebAssembly', async () => {
  expect(await setUp().total('"$0" --jitless')).toBeCloseTo(0.045, 9);
});

test.runIf(process.platform === 'linux')('without address space for its memory', async () => {
  expect(await setUp().total('ulimit -v 8000000; "$0"')).toBeCloseTo(0.045, 9);
});

test.each([
  ['a cut scanner', 'abridge.wasm', (bytes) => bytes.subarray(0, 100)],
  ['overwritten bytecode', BYTECODE, (bytes) => bytes.fill(0x55, 1000, 100_000)],
  ['cut bytecode', BYTECODE, (bytes) => bytes.subarray(0, 2)],
])('with %s', async (_, name, edit) => {
  const { change, total } = setUp();
  change(name, edit);
  expect(await total()).toBeCloseTo(0.045, 9);
});

test('bytecode is used while its source is unchanged, and not after a change that keeps the length', async () => {
  const { home, change, sh } = setUp();
  const spy = `const vm = require('vm');
    vm.Script = class extends vm.Script { constructor(...args) { super(...args); console.log(this.cachedDataRejected); } };`;
  const help = async () => (await sh(`"$0" -r ${home.write('spy.cjs', spy)} "$1" --help`)).stdout;
  expect(await help()).toMatch(/^false\n.*terminal monitor/s);
  change('main.js', (bytes) => bytes.toString().replaceAll('terminal monitor', 'TERMINAL MONITOR'));
  expect(await help()).toMatch(/^undefined\n.*TERMINAL MONITOR/s);
});
