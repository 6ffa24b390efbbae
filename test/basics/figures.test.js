import { expect, test } from 'vitest';
import * as figures from '../../src/basics/figures.ts';
import { isBefore } from '../../src/basics/version.ts';

test.each([
  [0, 'reported', '$0.00'],
  [0.004, 'reported', '<$0.01'],
  [0.004, 'computed', '<$0.01'],
  [1.239, 'reported', '$1.24'],
  [1.239, 'computed', '≈$1.24'],
  [1.239, 'floor', '≥$1.24'],
  [0.29, 'floor', '≥$0.29'],
  [0.004, 'floor', '≥$0.00'],
  [null, 'floor', '$?'],
])('%s dollars, %s, read %s', (usd, basis, text) => {
  expect(figures.markedDollars(usd, basis)).toBe(text);
});

test('token counts are short, and never read 1000k', () => {
  const counts = [999, 1000, 4340, 48_200, 999_499, 999_500, 12_600_000];
  expect(counts.map(figures.tokenCount)).toEqual(['999', '1k', '4.3k', '48k', '999k', '1M', '13M']);
});

test('a duration keeps only the units that matter', () => {
  const seconds = [-5, 59, 61, 3600 + 5 * 60, 3 * 86_400];
  expect(seconds.map((span) => figures.duration(span * 1000))).toEqual(['0s', '59s', '1m', '1h05', '3d']);
  expect([7, 187, 3787].map((span) => figures.stopwatch(span * 1000))).toEqual(['0:07', '3:07', '1:03:07']);
});

test('a time that was not recorded is not shown as 1970', () => {
  expect([figures.clock(0), figures.isoTime(0)]).toEqual(['--:--:--', null]);
});

test('a share of nothing is 0%', () => {
  expect([figures.percent(0, 0), figures.percent(2, 3)]).toEqual(['0%', '67%']);
});

test('a long list says how much it leaves out', () => {
  expect([figures.some([...'abc']), figures.some([...'abcde'])]).toEqual(['a, b, c', 'a, b, c and 2 more']);
});

test.each([
  ['2.1.99', true],
  ['1.0.300', true],
  ['2.1.195', false],
  ['2.1.195-beta.1', false],
  ['2.10.0', false],
  [undefined, false],
])('client %s is before 2.1.195: %s', (version, before) => {
  expect(isBefore(version, '2.1.195')).toBe(before);
});
