import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { dayOf, monthOf, weekOf } from '../../src/runtime/history/calendar.ts';
import { parsePeriod, periodBefore, periodInWords } from '../../src/runtime/history/period.ts';

const NOW = Date.parse('2026-12-10T14:37:20+01:00');
const iso = (at) => new Date(at).toISOString().replace(':00.000', '');

beforeEach(() => vi.stubEnv('TZ', 'Europe/Madrid'));
afterEach(() => vi.unstubAllEnvs());

test.each([
  ['2026-12-01', '2026-11-30T23:00Z', '2026-12-01T23:00Z'],
  ['20261201', '2026-11-30T23:00Z', '2026-12-01T23:00Z'],
  ['2026-10-25', '2026-10-24T22:00Z', '2026-10-25T23:00Z'],
  ['today', '2026-12-09T23:00Z', '2026-12-10T23:00Z'],
  ['5h', '2026-12-10T08:30Z', '2026-12-10T08:45Z'],
  ['7d', '2026-12-03T13:30Z', '2026-12-03T13:45Z'],
  ['2026-12-01T09:40', '2026-12-01T08:30Z', '2026-12-01T08:45Z'],
  ['2026-12-01T09:40:59.5Z', '2026-12-01T09:30Z', '2026-12-01T09:45Z'],
  ['2026-12-01T09:30+05:45', '2026-12-01T03:45Z', '2026-12-01T03:45Z'],
])('%s starts a period at %s, and ends one at %s', (text, since, until) => {
  expect(iso(parsePeriod({ since: text }, NOW).since)).toBe(since);
  expect(iso(parsePeriod({ until: text }, NOW).until)).toBe(until);
});

test.each([
  '03/04/2026',
  '2026-02-30',
  '2026-13-01',
  '2026-1201',
  '2026-12',
  'Dec 1',
  '5',
  '-5h',
  '5y',
  '',
  '2026-02-30T10:00',
  '2026-12-01T25:00',
  `${'9'.repeat(30)}d`,
])('"%s" is refused, with an example', (text) =>
  expect(() => parsePeriod({ since: text }, NOW)).toThrow(/^--since .*2026-12-01/),
);

test('a period that ends before it starts is refused', () => {
  expect(() => parsePeriod({ since: '2026-12-02', until: '2026-12-01' }, NOW)).toThrow(/is not before/);
});

test('a day whose midnight is skipped starts when its clocks do', () => {
  vi.stubEnv('TZ', 'America/Santiago');
  const { since, until } = parsePeriod({ since: '2026-09-06', until: '2026-09-06' }, NOW);
  expect([dayOf(since - 1), dayOf(since), (until - since) / 3_600_000]).toEqual(['2026-09-05', '2026-09-06', 23]);
});

test('a week is named by its Monday, across the end of a year', () => {
  const sunday = Date.parse('2027-01-03T23:59+01:00');
  expect([weekOf(sunday), weekOf(sunday + 60_000), monthOf(sunday)]).toEqual(['2026-12-28', '2027-01-04', '2027-01']);
});

test.each([
  [{}, 'all time'],
  [{ since: '5h' }, 'since 2026-12-10 09:30'],
  [{ since: 'today', until: 'today' }, '2026-12-10'],
  [{ since: '20261201', until: '20261207' }, '2026-12-01 to 2026-12-07'],
])('%o reads "%s"', (flags, words) => expect(periodInWords(parsePeriod(flags, NOW))).toBe(words));

test.each([
  [{ since: '2026-12-07', until: '2026-12-13' }, '2026-11-30 to 2026-12-06'],
  [{ since: '2026-10-26', until: '2026-11-01' }, '2026-10-19 to 2026-10-25'],
  [{ since: '5h' }, '2026-12-10 04:15 to 2026-12-10 09:30'],
  [{ until: '2026-12-01' }, undefined],
])('the period before %j is %s', (flags, words) => {
  const before = periodBefore(parsePeriod(flags, NOW), NOW);
  expect(before && periodInWords(before)).toBe(words);
});
