// Whatever goes wrong in crewtop, the job that feeds it finishes, and nothing hangs.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test, vi } from 'vitest';
import { MAX_LINE_BYTES } from '../../src/client/parsing/lines.ts';
import { withSubagent } from '../support/pipeline.js';
import { jsonl, launch, transcript } from '../support/records.js';
import { CASES, PROGRAM, scratch } from '../support/scratch.js';

const JOB = join(CASES, 'opus-routes/job.jsonl');
const LOG = fs.readFileSync(JOB, 'utf8');
const CREWTOP = `'${process.execPath}' '${PROGRAM}'`;
/** More than any pipe holds. */
const REST = `${'x'.repeat(999)}\n`.repeat(2000);
const onLinux = test.runIf(process.platform === 'linux');

describe('the job is not cut off', () => {
  onLinux.each([
    ['a wrong flag', '- --bugdet 1', /unknown option/],
    ['a bad price file', '- --prices none.json', /cannot read --prices none.json/],
    ['a wrong rule', 'guard - --max-cost much', /must be a sum/],
    ['a full disk', '- > /dev/full', /cannot write the output: the disk is full/],
  ])('by %s, which is told at once', async (_, args, message) => {
    const home = scratch();
    const { child, output, ended } = home.spawn('sh', ['-c', `tee log | ${CREWTOP} ${args}`]);
    child.stdin.write(LOG);
    await vi.waitFor(() => expect(output.stderr).toMatch(message), 20_000);
    child.stdin.end(REST);
    expect((await ended).status).toBe(2);
    expect(fs.statSync(home.path('log')).size).toBe(Buffer.byteLength(LOG + REST));
  });

  test('nor held up while a terminal blocks the main thread', async () => {
    const home = scratch();
    home.write('job', LOG + REST);
    // The first write never returns until the job has finished, as on a terminal that is stalled for that long.
    const stall = home.write(
      'stall.cjs',
      `const fs = require('node:fs');
      if (require('node:worker_threads').isMainThread) {
        const { write } = process.stdout;
        process.stderr.isTTY = true;
        process.stdout.write = function (text) {
          while (!fs.existsSync('finished')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
          return write.call(this, text);
        };
      }`,
    );
    const job = `(cat '${JOB}'; sleep 1; cat job; touch finished) | ${CREWTOP} -`;
    const { status, stdout } = await home.spawn('sh', ['-c', job], { env: { NODE_OPTIONS: `-r ${stall}` } }).ended;
    expect([status, stdout.length > 0]).toEqual([0, true]);
  });
});

onLinux.each([
  ['a verdict to a full disk', `guard '${JOB}' --max-cost 0 > /dev/full`],
  ['help to a full disk', '--help > /dev/full'],
  ['a report that fits only in part', `report '${JOB}' --json > out`, 'trap "" XFSZ; ulimit -f 1;'],
])('%s is exit 2', async (_, args, before = '') => {
  const { status, stderr } = await scratch().spawn('sh', ['-c', `${before} ${CREWTOP} ${args}`]).ended;
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^crewtop: cannot write the output: [^\n]+\n$/)]);
});

test('named pipes in place of the files around a session are passed over', async () => {
  const home = scratch();
  const { main } = withSubagent(transcript({ cwd: home.cwd }), launch('c1', 'mapa'));
  home.write(home.transcriptPath(), main);
  const own = home.subagentPath('a1');
  const others = ['~/.claude/sessions/1.json', '~/.claude.json', '.claude/settings.json', '.claude/agents/a.md'];
  for (const path of [own, own.replace('.jsonl', '.meta.json'), ...others.map((other) => home.path(other))]) {
    fs.mkdirSync(dirname(path), { recursive: true });
    execFileSync('mkfifo', [path]);
  }
  expect((await home.json(['report'])).cost).toMatchObject({ totalUsd: expect.closeTo(0.09, 9), basis: 'floor' });
  for (const command of ['line', 'sessions']) expect((await home.run([command])).status).toBe(0);
  expect(await home.json(['doctor'])).toHaveProperty('findings');
});

test.each([
  ['report /dev/zero', /it is a device/],
  ['report - < /dev/zero', /line of over 64 MB/],
  [`report '${JOB}' --prices /dev/zero`, /it is a device/],
])('%s is refused', async (args, cause) => {
  const { status, stderr } = await scratch().spawn('sh', ['-c', `${CREWTOP} ${args}`]).ended;
  expect([status, stderr]).toEqual([2, expect.stringMatching(cause)]);
});

test('an array on one line that is too long is refused as that, from a file and from a pipe', async () => {
  const home = scratch();
  const input = JSON.stringify([transcript().prompt('x'.repeat(MAX_LINE_BYTES))]);
  const refusal = { status: 2, stderr: expect.stringMatching(/JSON array on one line of over 64 MB/) };
  expect(await home.run(['report', home.write('array.json', input)])).toMatchObject(refusal);
  expect(await home.run(['guard', '-', '--succeeded'], { input })).toMatchObject(refusal);
});

test.each([
  [['report', 'secret plans/secret.jsonl']],
  [['report', 'secret']],
  [['report']],
  [['doctor', 'secret']],
  [['report', '--prices=secret', JOB]],
  [['report', '--budget', 'secret/a']],
])('--redact hides the paths in the error of %j', async (args) => {
  const home = scratch({ project: 'my secret' });
  const { status, stderr } = await home.run([...args, '--redact']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('[hidden]')]);
  expect(stderr).not.toMatch(/secret|\//);
});

test('a key of --prices that matches no model is told, and one that does is not', async () => {
  const home = scratch();
  const rates = { input: 1, output: 1, cacheRead: 1, cacheWrite: 1 };
  const keys = ['opus', 'claude-sonet-5-5', 'claude-haiku-4-5-20251001', 'acme-large'];
  const prices = home.write('prices.json', { overrides: Object.fromEntries(keys.map((key) => [key, rates])) });
  const path = home.write('run.jsonl', jsonl([transcript().reply({ model: 'acme-large' })]));
  const { status, stderr } = await home.run(['report', path, '--prices', prices]);
  expect([status, stderr.match(/"[^"]+"/g)]).toEqual([0, ['"opus"', '"claude-sonet-5-5"']]);
});

test.each([
  [['help'], /^Usage: crewtop \[options\]/],
  [['help', 'guard'], /^Usage: crewtop guard/],
])('%j shows the help', async (args, usage) => {
  expect(await scratch().run(args)).toMatchObject({ status: 0, stdout: expect.stringMatching(usage) });
});

describe('a gzipped log', () => {
  const archive = gzipSync(LOG);
  const RULES = ['--no-denials', '--max-cost', '100'];

  test('gives the plain report, whatever its name, from a file and from a pipe', async () => {
    const home = scratch();
    const expected = await home.json(['report', JOB]);
    expect(await home.json(['report', home.write('job.log', archive)])).toEqual(expected);
    expect(await home.json(['report', '-'], { input: archive })).toEqual(expected);
  });

  test.each([
    ['cut in the middle', archive.subarray(0, archive.length / 2)],
    ['cut after a whole run', Buffer.concat([archive, archive.subarray(0, 12)])],
    ['with a wrong checksum', Buffer.concat([archive.subarray(0, -8), Buffer.alloc(8)])],
  ])('%s is damaged, and passes no rule', async (_, input) => {
    const home = scratch();
    const path = home.write('job.gz', input);
    expect((await home.json(['report', path])).session.damagedLines).toBe(1);
    expect((await home.run(['guard', path, '--model', 'opus,sonnet,haiku'])).status).toBe(3);
    expect((await home.run(['guard', '-', ...RULES], { input })).status).not.toBe(0);
  });
});
