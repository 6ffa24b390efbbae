import { expect, test } from 'vitest';
import { openArchive } from '../../src/history/open.ts';
import { snapshotOf, todayOf } from '../../src/history/today.ts';
import { reportOnce } from '../../src/monitor/once.ts';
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
  const snapshot = snapshotOf(await openArchive({ home: home.clientHome }, home.env).update(), NOW);
  const watching = async (target) => todayOf(snapshot, await reportOnce(target, { home: home.clientHome }));
  expect(await watching(SESSION)).toEqual(today(0.09, 1));
  expect(await watching(OTHER_SESSION)).toEqual(today(0.09, 1));

  home.append(resumed.path, [resumed.t.reply(later)]);
  expect(await watching(SESSION)).toEqual(today(0.135, 2));
  writeSession(home, { sessionId: 'new', start: NOW, replies: 3 });
  expect(await watching('new')).toEqual(today(0.225, 2));
});
