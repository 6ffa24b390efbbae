import { expect, test } from 'vitest';
import { openHistory } from '../../src/runtime/history/open.ts';
import { isUpdateDue } from '../../src/runtime/history/schedule.ts';
import { snapshotOf, todayOf, withReport } from '../../src/runtime/history/today.ts';
import { stampAt } from '../../src/runtime/sources/files.ts';
import { reportOnce } from '../support/live.js';
import { OTHER_SESSION, SESSION, START } from '../support/records.js';
import { scratch } from '../support/scratch.js';
import { writeSession } from './support.js';

const [HOUR, DAY] = [3_600_000, 86_400_000];
const NOW = START + HOUR;
const later = { timestamp: new Date(NOW + 1000).toISOString() };
const today = (usd, sessions) => ({ usd: expect.closeTo(usd, 9), basis: 'computed', sessions });

test("today's total leaves out earlier days, and keeps up with the watched session between updates", async () => {
  const home = scratch();
  const resumed = writeSession(home, { start: START - DAY });
  writeSession(home, { sessionId: OTHER_SESSION, replies: 2 });
  const snapshot = snapshotOf(await openHistory({ home: home.clientHome }, home.env).update(), NOW);
  const watching = async (target) => todayOf(withReport(snapshot, await reportOnce(target, { home: home.clientHome })));
  expect(await watching(SESSION)).toEqual(today(0.09, 1));
  expect(await watching(OTHER_SESSION)).toEqual(today(0.09, 1));

  home.append(resumed.path, [resumed.t.reply(later)]);
  expect(await watching(SESSION)).toEqual(today(0.135, 2));
  writeSession(home, { sessionId: 'new', start: NOW, replies: 3 });
  expect(await watching('new')).toEqual(today(0.225, 2));
});

test('the shown session never lowers the total, when the store holds more than its transcript', async () => {
  const home = scratch();
  const { t, path } = writeSession(home, { replies: 3 });
  const snapshot = snapshotOf(await openHistory({ home: home.clientHome }, home.env).update(), NOW);
  home.write(path, [t.prompt(), t.reply(later)]);
  expect(todayOf(withReport(snapshot, await reportOnce(SESSION, { home: home.clientHome })))).toEqual(today(0.135, 1));
});

test('an update is due when a watched path has changed and the last has been paid for, after ten minutes, and on another day', () => {
  const home = scratch();
  const path = home.write('other.jsonl', '');
  const last = { day: Date.parse('2026-12-01'), tookMs: 300, watched: new Map([[path, stampAt(path)]]) };
  const dueAfter = (...seconds) => seconds.map((span) => isUpdateDue(last, span * 1000, NOW));
  expect(dueAfter(30, 90, 600)).toEqual([false, false, true]);
  home.write(path, 'more');
  expect(dueAfter(30, 90)).toEqual([false, true]);
  expect(isUpdateDue(last, 1000, NOW + DAY)).toBe(true);
});
