import { expect, test } from 'vitest';
import { mayAdvise } from '../../src/client/models/advisors.ts';
import { familyOf, isLowerFamily, isNamedBy, shortName } from '../../src/client/models/identity.ts';
import { SPELLINGS } from '../support/spellings.js';

test.each(SPELLINGS)('%s is %s', (id, name) => {
  expect(shortName(id)).toBe(name);
});

test.each([
  ['opus', 'claude-opus-4-6', true],
  ['Opus', 'claude-3-opus-20240229', true],
  ['fable', 'claude-mythos-5-1', true],
  ['claude-opus-4-6', 'us.anthropic.claude-opus-4-6-v1[1m]', true],
  ['claude-opus-4', 'claude-opus-4-20250514', true],
  ['claude-3-5-sonnet', 'claude-3-5-sonnet-v2@20241022', true],
  ['claude-opus-4', 'claude-opus-4-6', false],
  ['claude-opus-5', 'claude-opus-5-5', false],
  ['opus', 'magnum-opus-7', false],
  ['opus', 'opusplan', false],
])('%s names %s: %s', (wanted, model, names) => {
  expect(isNamedBy(wanted, model)).toBe(names);
});

test('families rank from Haiku to Fable, whatever their generation', () => {
  const rising = ['claude-haiku-5-5', 'claude-3-5-sonnet', 'claude-3-opus', 'claude-fable-5'];
  for (const [low, model] of rising.entries()) {
    expect(rising.map((other) => isLowerFamily(model, other))).toEqual(rising.map((_, high) => low < high));
  }
});

test('a model of no family ranks neither above nor below', () => {
  expect(familyOf('acme-large')).toBeUndefined();
  expect([isLowerFamily('acme-large', 'opus'), isLowerFamily('haiku', 'acme-large')]).toEqual([false, false]);
});

test.each([
  ['opus', 'claude-sonnet-5-5', true],
  ['claude-opus-4-6', 'claude-sonnet-4-6', true],
  ['claude-opus-4-6', 'claude-sonnet-5-5', false],
  ['sonnet', 'claude-opus-5-5', false],
  ['opus', 'fable', false],
  ['claude-haiku-4-5', 'claude-haiku-4-5', false],
  ['opus', 'claude-sonnet-4-5', false],
  ['opus', 'acme-large', true],
])('%s may advise %s: %s', (advisor, main, may) => {
  expect(mayAdvise(advisor, main)).toBe(may);
});
