import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { textOf } from '../../src/ui/draw/line.ts';
import { BINDINGS } from '../../src/ui/keys.ts';
import { busyRun, failedRun, longDay, quietRun } from './runs.js';
import { listOf, playing, someSessions, stage } from './stage.js';

const key = fc.constantFrom(...BINDINGS.flatMap(({ keys }) => Object.keys(keys)), 'enter', 'enter', 'j');
const size = fc.tuple(fc.integer({ min: 1, max: 240 }), fc.integer({ min: 1, max: 70 }));
const awkward = fc.string({
  unit: fc.constantFrom(
    'a',
    ' ',
    '漢',
    '👩‍💻',
    '🇪🇸',
    'é',
    'e\u0301',
    '\u001b[2J',
    '\u001b',
    '\u009b',
    '\n',
    '\t',
    '\u202e',
    '\ud83d',
  ),
  maxLength: 120,
});

const day = longDay();
const run = fc.oneof(
  fc.record({ title: awkward, task: awkward }).map(busyRun),
  fc.constantFrom(quietRun(), failedRun(), day),
);

test('every frame is exactly its terminal, and holds no control character', () => {
  const property = fc.property(
    run,
    size,
    fc.array(key, { maxLength: 6 }),
    fc.option(awkward),
    (report, at, keys, caption) => {
      const playback = caption === null ? undefined : playing({ caption: { now: caption, longest: caption } });
      const staged = stage(report, { size: at, playback, listSessions: () => listOf(someSessions()) });
      const rows = staged
        .press(...keys)
        .rows()
        .map(textOf);
      expect(rows.map((row) => stringWidth(row))).toEqual(Array(at[1]).fill(at[0]));
      expect(rows.join('')).not.toMatch(/[\p{Cc}\p{Cs}\u202e]|NaN|undefined/u);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 120 });
});

test('from 40×10 up, all six panes are on the screen and every box is closed', () => {
  const supported = fc.tuple(fc.integer({ min: 40, max: 240 }), fc.integer({ min: 10, max: 70 }));
  const property = fc.property(run, supported, fc.constantFrom(...'123456'), (report, at, digit) => {
    const text = stage(report, { size: at }).press(digit).text();
    for (const title of ['1 Main', '2 Cost', '3 Subagents', '4 Advisor', '5 Worktrees', '6 Warnings']) {
      expect(text).toContain(title);
    }
    expect(text.match(/[╯┛]/g)?.length).toBe(text.match(/[╭┏]/g)?.length);
  });
  fc.assert(property, { seed: 2, numRuns: 100 });
});

test('with --redact, no view shows a title, a path, a command or a task', () => {
  const views = ['', '1', '2', '3', '3j', '4', '5', '6', '6j', '6jj', 't', 'tj'].flatMap((keys) => [
    [...keys],
    [...keys, 'enter'],
  ]);
  const everything = (report) =>
    views
      .map((keys) =>
        stage(report, { size: [200, 70] })
          .press(...keys)
          .text(),
      )
      .join('\n');
  const secrets = [
    'VAT',
    'vat.py',
    'shop',
    'npm test',
    'with_vat',
    'Audit the',
    'Map the',
    'Add the rates',
    'Round last',
  ];
  const [open, redacted] = [everything(busyRun()), everything(busyRun({ redact: true }))];
  expect(secrets.filter((secret) => open.includes(secret))).toEqual(secrets);
  expect(secrets.filter((secret) => redacted.includes(secret))).toEqual([]);
  expect(redacted).toContain('auditor');
});
