import fs from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { attachForLine } from '../../src/checkpoint/resume.ts';
import { attachOnce } from '../../src/monitor/once.ts';
import { lineParts } from '../../src/output/line.ts';
import { START } from '../support/records.js';
import { scratch } from '../support/scratch.js';
import { scripts, WORD, writesOf } from './sessions.js';

/** The line, and the figures behind it more exactly than it shows them. */
function essenceOf(attachment) {
  const report = attachment.report(START);
  const { totalUsd, runUsd, basis } = report.cost;
  return {
    parts: lineParts(report),
    cost: [totalUsd.toFixed(9), runUsd.toFixed(9), basis],
    status: report.session.status,
    agents: report.subagents.map(({ id, status, model }) => [id, status, model]),
    warnings: report.findings.flatMap(({ code, severity }) => (severity === 'info' ? [] : code)),
  };
}

/** Plays the script, stopping after each of the writes that `stops` picks, and maybe in the middle of one. */
async function play(script, stops, atStop) {
  const home = scratch({ onTestFinished: () => {} });
  const options = { home: home.clientHome, mayBeEmpty: true, folder: join(home.root, 'cache'), saveAfterBytes: 0 };
  const writes = writesOf(script, home);
  const cuts = new Map(stops.map(([place, cut]) => [1 + (place % (writes.length - 1 || 1)), cut]));
  try {
    for (const [index, { path, text }] of writes.entries()) {
      const cut = cuts.get(index);
      home.append(path, text.slice(0, cut));
      if (cut === undefined) continue;
      await atStop(home.transcriptPath(), options);
      home.append(path, text.slice(cut));
    }
    await atStop(home.transcriptPath(), options);
  } finally {
    home.dispose();
  }
}

const stops = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.constantFrom(Infinity, Infinity, 40, -1)), {
  minLength: 1,
  maxLength: 6,
});

test('the line is the same with a checkpoint taken at any point as without', async () => {
  const seen = { stops: 0, shortened: 0 };
  const repliesIn = ({ feed }) => feed.evidence().facts.reply.size;
  const compare = async (path, options) => {
    const [resumed, whole] = [await attachForLine(path, options), await attachOnce(path, options)];
    expect(essenceOf(resumed)).toEqual(essenceOf(whole));
    seen.stops++;
    if (repliesIn(resumed) < repliesIn(whole)) seen.shortened++;
  };
  await fc.assert(
    fc.asyncProperty(scripts, stops, (...args) => play(...args, compare)),
    { seed: 5, numRuns: 120 },
  );
  // Always reading afresh would pass too.
  expect(seen.shortened).toBeGreaterThan(seen.stops / 4);
}, 120_000);

test('no checkpoint holds any of the conversation', async () => {
  let checked = 0;
  const search = async (path, options) => {
    await attachForLine(path, options);
    for (const name of fs.existsSync(options.folder) ? fs.readdirSync(options.folder) : []) {
      expect(fs.readFileSync(join(options.folder, name), 'utf8')).not.toContain(WORD);
      checked++;
    }
  };
  await fc.assert(
    fc.asyncProperty(scripts, stops, (...args) => play(...args, search)),
    { seed: 6, numRuns: 30 },
  );
  expect(checked).toBeGreaterThan(30);
});
