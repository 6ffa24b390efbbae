import { expect, test } from 'vitest';
import { MAX_LINE_BYTES } from '../../src/client/parsing/lines.ts';
import { jsonl, transcript } from '../support/records.js';
import { PROGRAM, scratch } from '../support/scratch.js';

/** Prints the process's peak memory as it ends. */
const PEAK = `process.on('exit', () => console.error(process.resourceUsage().maxRSS * 1024));`;

function aroundLineOf(length) {
  const t = transcript();
  const before = jsonl([t.prompt(), t.reply()]);
  const [opening, closing] = JSON.stringify(t.answer('c1', '@')).split('@');
  const bulk = Buffer.alloc(length - opening.length - closing.length, 'x');
  return Buffer.concat([Buffer.from(before + opening), bulk, Buffer.from(`${closing}\n${jsonl([t.reply()])}`)]);
}

test.each([
  ['at the limit is read', MAX_LINE_BYTES, 0],
  ['one byte over it is skipped and counted', MAX_LINE_BYTES + 1, 1],
])('a line %s, from a file and from a pipe', async (_, length, damagedLines) => {
  const home = scratch();
  const input = aroundLineOf(length);
  const expected = { session: { damagedLines }, cost: { totalUsd: expect.closeTo(0.09, 9) } };
  expect(await home.json(['report', home.write('long.jsonl', input)])).toMatchObject(expected);
  expect(await home.json(['report', '-'], { input })).toMatchObject(expected);
});

test('a line over the limit is never held in memory', async () => {
  const home = scratch();
  const env = { NODE_OPTIONS: `-r ${home.write('peak.cjs', PEAK)}` };
  const paths = [1000, MAX_LINE_BYTES + 1].map((length) => home.write(`${length}.jsonl`, aroundLineOf(length)));
  // A process starts with its parent's peak, so a small shell stands between.
  const peakOn = async (path) =>
    Number(
      (await home.spawn('sh', ['-c', '"$@"; exit', 'sh', process.execPath, PROGRAM, 'report', path], { env }).ended)
        .stderr,
    );
  const [short, long] = await Promise.all(paths.map(peakOn));
  expect(short).toBeGreaterThan(0);
  expect(long - short).toBeLessThan(MAX_LINE_BYTES / 4);
});
