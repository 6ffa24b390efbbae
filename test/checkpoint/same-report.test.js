import fs from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { reportJson } from '../../src/outputs/json.ts';
import { lineParts } from '../../src/outputs/line.ts';
import { reportForLine } from '../../src/runtime/checkpoint/resume.ts';
import { Attachment } from '../../src/runtime/monitor/attachment.ts';
import { attachOnce } from '../../src/runtime/monitor/once.ts';
import { forAllAsync } from '../support/property.js';
import { START } from '../support/records.js';
import { scratch } from '../support/scratch.js';
import { scripts, WORD, writesOf } from './sessions.js';

/** Sums differ in their last bits with the order of adding. */
const rounded = (value) =>
  JSON.parse(JSON.stringify(value, (_, item) => (typeof item === 'number' ? Number(item.toFixed(7)) : item)));

/** The rule that would lift a denial is made from the call's text, which a checkpoint does not keep. */
const withoutRules = (json) => ({ ...json, denials: json.denials.map(({ fix, ...denial }) => denial) });

const withoutContext = (report) => ({
  ...report,
  main: { ...report.main, contextParts: undefined, largestResults: [] },
});

const essenceOf = (report) =>
  rounded([withoutRules(reportJson(report)), lineParts(report), report.coverage, report.loops]);

/** Plays the script, stopping after each of the writes that `stops` picks, and maybe in the middle of one. */
async function play(script, stops, stretchRecords, atStop) {
  const home = scratch({ onTestFinished: () => {} });
  const folder = join(home.root, 'cache');
  const options = { home: home.clientHome, mayBeEmpty: true, folder, saveAfterBytes: 0, stretchRecords };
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
const stretchLengths = fc.constantFrom(1, 3, 8, 20);

test('incremental, resumed and from-scratch reports are equal, findings included', async () => {
  const seen = { stops: 0, resumed: 0 };
  await forAllAsync(100, scripts, stops, stretchLengths, (...args) => {
    let live;
    return play(...args, async (path, given) => {
      // A checkpoint keeps no text, and redaction hides just that.
      const options = { ...given, redact: true };
      const whole = (await attachOnce(path, { ...options, stretchRecords: Infinity })).report(START);
      const { report, wasResumed } = await reportForLine(path, options, START);
      live ??= new Attachment({ kind: 'file', path }, options);
      live.reader.pull();
      live.readSetup();
      expect(essenceOf(live.report(START))).toEqual(essenceOf(whole));
      expect(essenceOf(withoutContext(report))).toEqual(essenceOf(withoutContext(whole)));
      seen.stops++;
      seen.resumed += Number(wasResumed);
    });
  });
  // Always reading afresh would pass too.
  expect(seen.resumed).toBeGreaterThan(seen.stops / 2);
}, 120_000);

test('no checkpoint holds any of the conversation', async () => {
  let checked = 0;
  const search = async (path, options) => {
    await reportForLine(path, options);
    for (const name of fs.existsSync(options.folder) ? fs.readdirSync(options.folder) : []) {
      expect(fs.readFileSync(join(options.folder, name), 'utf8')).not.toContain(WORD);
      checked++;
    }
  };
  await forAllAsync(25, scripts, stops, stretchLengths, (...args) => play(...args, search));
  expect(checked).toBeGreaterThan(25);
});
