import fs from 'node:fs';
import { expect, test } from 'vitest';
import { figuresOf } from '../../src/runtime/history/entry.ts';
import { openHistory } from '../../src/runtime/history/open.ts';
import { isUpdateDue } from '../../src/runtime/history/schedule.ts';
import { snapshotOf, todayOf } from '../../src/runtime/history/today.ts';
import { reportOnce } from '../../src/runtime/monitor/once.ts';
import { OTHER_SESSION, SESSION, START } from '../support/records.js';
import { scratch } from '../support/scratch.js';
import { entryPath, writeSession } from './support.js';

const [HOUR, DAY] = [3_600_000, 86_400_000];
const NOW = START + HOUR;
const later = { timestamp: new Date(NOW + 1000).toISOString() };
const today = (usd, sessions) => ({ usd: expect.closeTo(usd, 9), basis: 'computed', sessions });

test("today's total leaves out earlier days, and keeps up with the watched session between updates", async () => {
  const home = scratch();
  const resumed = writeSession(home, { start: START - DAY });
  writeSession(home, { sessionId: OTHER_SESSION, replies: 2 });
  const snapshot = snapshotOf(await openHistory({ home: home.clientHome }, home.env).update(), NOW);
  const watching = async (target) => todayOf(snapshot, await reportOnce(target, { home: home.clientHome }));
  expect(await watching(SESSION)).toEqual(today(0.09, 1));
  expect(await watching(OTHER_SESSION)).toEqual(today(0.09, 1));

  home.append(resumed.path, [resumed.t.reply(later)]);
  expect(await watching(SESSION)).toEqual(today(0.135, 2));
  writeSession(home, { sessionId: 'new', start: NOW, replies: 3 });
  expect(await watching('new')).toEqual(today(0.225, 2));
});

test("the watched session is stored from the screen's own figures, and read for itself the next time", async () => {
  const home = scratch();
  const { t, path } = writeSession(home);
  const watched = figuresOf(await reportOnce(SESSION, { home: home.clientHome }));
  home.append(path, [t.reply()]);
  const usdAfter = async (options) =>
    (await openHistory({ home: home.clientHome }, home.env).update(options)).sessions[0].usd;
  expect(await usdAfter({ watched })).toBeCloseTo(0.045, 9);
  expect(fs.existsSync(entryPath(home))).toBe(true);
  expect(await usdAfter({})).toBeCloseTo(0.09, 9);
});

test('an update is due when a watched path has changed and the last has been paid for, after ten minutes, and at midnight', () => {
  const path = scratch().write('other.jsonl', '');
  const last = { at: NOW, tookMs: 300, watchedPaths: [path] };
  const dueAfter = (...seconds) => seconds.map((span) => isUpdateDue(last, NOW + span * 1000));
  fs.utimesSync(path, 0, (NOW - 1000) / 1000);
  expect(dueAfter(30, 90, 600)).toEqual([false, false, true]);
  fs.utimesSync(path, 0, (NOW + 1000) / 1000);
  expect(dueAfter(30, 90)).toEqual([false, true]);
  const midnight = Date.parse('2026-12-02T00:00Z');
  expect(isUpdateDue({ ...last, at: midnight - 1000 }, midnight)).toBe(true);
});
