// A generated month, whose every payment is known, against history by every key.
import { afterEach, expect, test, vi } from 'vitest';
import { Month } from '../../bench/support/month.mjs';
import { encodeEntry } from '../../src/runtime/history/format.ts';
import { GROUPINGS } from '../../src/runtime/history/groupings.ts';
import { historyOf } from '../../src/runtime/history/history.ts';
import { openHistory } from '../../src/runtime/history/open.ts';
import { parsePeriod } from '../../src/runtime/history/period.ts';
import { readAll } from '../../src/runtime/history/pool.ts';
import { READER } from '../../src/runtime/history/read-entry.ts';
import { listTranscripts } from '../../src/runtime/history/transcript-list.ts';
import { scratch } from '../support/scratch.js';
import { deleteTranscripts } from './support.js';

const ZONES = ['UTC', 'Europe/Madrid', 'America/Los_Angeles', 'Asia/Kathmandu', 'Pacific/Kiritimati'];
const DAY = 86_400_000;

afterEach(() => vi.unstubAllEnvs());

/** The payments with their calendar keys, worked out by other means than crewtop's. */
function dated(payments, timeZone) {
  const format = new Intl.DateTimeFormat('en-CA', { timeZone });
  return payments.map((payment) => {
    const day = format.format(payment.at);
    const monday = Date.parse(day) - ((new Date(day).getUTCDay() + 6) % 7) * DAY;
    return { ...payment, day, week: new Date(monday).toISOString().slice(0, 10), month: day.slice(0, 7) };
  });
}

function truthOf(payments) {
  const total = (amount) => payments.reduce((sum, payment) => sum + amount(payment), 0);
  const usdOf = (role) =>
    expect.closeTo(
      total((payment) => (payment.role === role ? payment.usd : 0)),
      7,
    );
  const kinds = ['input', 'output', 'cacheRead', 'cacheWrite'];
  return {
    totalUsd: expect.closeTo(
      total(({ usd }) => usd),
      7,
    ),
    byRole: Object.fromEntries(['main', 'advisor', 'subagents', 'other'].map((role) => [role, usdOf(role)])),
    tokens: Object.fromEntries(kinds.map((kind) => [kind, total(({ tokens }) => tokens[kind])])),
    sessions: new Set(payments.map(({ session }) => session)).size,
    consultations: payments.filter(({ role }) => role === 'advisor').length,
  };
}

function expectExact(spending, payments, period = {}) {
  for (const by of GROUPINGS) {
    const keyOf = (payment) => payment[by] ?? 'none';
    const { total, rows } = historyOf(spending, { by, period });
    const keys = [...new Set(payments.map((payment) => keyOf(payment)))].sort();
    expect(total).toMatchObject(truthOf(payments));
    expect(rows.map(({ key }) => key).sort()).toEqual(keys);
    for (const row of rows)
      expect(row, `${by} ${row.key}`).toMatchObject(truthOf(payments.filter((payment) => keyOf(payment) === row.key)));
  }
}

test.each([1, 2, 3])(
  'month %i is exact by every key and in every zone, also once its transcripts are gone',
  async (seed) => {
    const home = scratch();
    const month = new Month(home.clientHome.config, { sessions: 30, megabytes: 6, seed });
    const read = () => openHistory({ home: home.clientHome }, home.env).update();
    const fromTranscripts = await read();
    deleteTranscripts(home);
    const fromStore = await read();

    for (const zone of ZONES) {
      vi.stubEnv('TZ', zone);
      const payments = dated(month.payments, zone);
      const period = parsePeriod({ since: '2026-10-25', until: '2026-11-01' }, 0);
      const inPeriod = payments.filter(({ day }) => day >= '2026-10-25' && day <= '2026-11-01');
      if (zone === 'UTC') expectExact(fromTranscripts, payments);
      expectExact(fromStore, payments);
      expectExact(fromStore, inPeriod, period);
    }
  },
);

test('several threads count each transcript once, and as one thread does', async () => {
  const home = scratch();
  new Month(home.clientHome.config, { sessions: 20, megabytes: 1 });
  // Threads are started only for much work.
  const transcripts = listTranscripts(home.clientHome.projects).transcripts.map((found) => ({
    transcript: { ...found, bytes: 1e9 },
  }));
  const counted = async (threads, pause) => {
    const entries = [];
    const take = (_, entry) => entries.push(encodeEntry({ ...entry, reader: '' })) && pause?.(entry);
    await readAll(transcripts, { overrides: {} }, take, threads);
    return entries.sort();
  };
  // The helper runs the built reader. This thread dawdles until it has had a result from there.
  let wasHelped = false;
  const dawdle = ({ reader }) => {
    wasHelped ||= reader !== READER;
    if (!wasHelped) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 500);
  };
  expect(await counted(2, dawdle)).toEqual(await counted(1));
  expect(wasHelped).toBe(true);
});
