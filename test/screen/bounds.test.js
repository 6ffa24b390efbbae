import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { KEYS } from '../../src/screen/keys.ts';
import { PANES } from '../../src/screen/panes/index.ts';
import { boardOf, someSessions } from './board.js';
import { busyRun, dubiousRun, everydayRun, failedRun, longDay, quietRun } from './runs.js';
import { playing, stage } from './stage.js';

const key = fc.constantFrom(...Object.values(KEYS).flatMap(({ keys }) => Object.keys(keys)), 'enter', 'enter', 'j');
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
  fc.constantFrom(everydayRun(), dubiousRun(), quietRun(), failedRun(), day),
);

/** The text of the screen after these keys. */
async function screenAfter(keys, report, options) {
  const staged = await stage(report, options);
  await staged.press(...keys);
  const text = staged.text();
  staged.close();
  return text;
}

test('every frame is as high as its terminal, no wider, and holds no control character', async () => {
  const keys = fc.array(key, { maxLength: 4 });
  const property = fc.asyncProperty(run, size, keys, fc.option(awkward), async (report, at, pressed, caption) => {
    const playback = caption === null ? undefined : playing({ caption: { now: caption, longest: caption } });
    const text = await screenAfter(pressed, report, { size: at, playback, openBoard: () => boardOf(someSessions()) });
    const rows = text.split('\n');
    expect(rows).toHaveLength(at[1]);
    expect(rows.filter((row) => stringWidth(row) > at[0])).toEqual([]);
    expect(rows.join('')).not.toMatch(/[\p{Cc}\p{Cs}\u202e]|NaN|undefined/u);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
}, 90_000);

test('from 40×11 up, every pane is on the screen and every box is closed', async () => {
  const supported = fc.tuple(fc.integer({ min: 40, max: 200 }), fc.integer({ min: 11, max: 50 }));
  const property = fc.asyncProperty(run, supported, fc.nat(PANES.length - 1), async (report, at, focus) => {
    const text = await screenAfter([`${focus + 1}`], report, { size: at });
    const missing = PANES.filter(({ name }, index) => !text.includes(`${index + 1} ${name}`));
    expect(missing.filter(({ isHidden }) => !isHidden?.({ report }))).toEqual([]);
    expect(text.match(/[╯┛]/g)?.length).toBe(text.match(/[╭┏]/g)?.length);
  });
  await fc.assert(property, { seed: 2, numRuns: 20 });
}, 90_000);

test('with --redact, no view shows a title, a path, a command or a task', async () => {
  const tour = ['1', '2', '3', 'j', '4', '5', '6', 'j', 'j', '7', 'k', 'k', '8', '9', 'j', 'T', 't', 'j'].flatMap(
    (key) => [key, 'enter', 'escape'],
  );
  async function everything(report) {
    const staged = await stage(report, { size: [130, 44] });
    await staged.press(...tour);
    return staged.frames.join('\n');
  }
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
  const [open, redacted] = [await everything(busyRun()), await everything(busyRun({ redact: true }))];
  expect(secrets.filter((secret) => open.includes(secret))).toEqual(secrets);
  expect(secrets.filter((secret) => redacted.includes(secret))).toEqual([]);
  expect(redacted).toContain('auditor');
}, 90_000);
