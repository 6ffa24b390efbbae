import { describe, expect, test } from 'vitest';
import { PriceList } from '../../src/client/models/prices.ts';
import { NO_TOKENS } from '../../src/client/models/tokens.ts';
import { readPricing } from '../../src/client/settings/pricing.ts';

const TODAY = Date.parse('2026-12-01');
const list = new PriceList();
const price = (prices, model, tokens, terms, at = TODAY) => prices.price(model, { ...NO_TOKENS, ...tokens }, at, terms);
const custom = (...layers) => new PriceList(...layers.map((layer) => readPricing(layer).prices));
const flat = (rate) => ({ input: rate, output: rate, cacheRead: rate, cacheWrite: rate });

describe('list prices', () => {
  // 1k fresh, 2k out, 30k read, 4k written for five minutes and 5k for an hour.
  const tokens = { input: 1000, output: 2000, cacheRead: 30_000, cacheWrite5m: 4000, cacheWrite1h: 5000 };

  test.each([
    ['claude-fable-5-2', 0.008 + 0.08 + 0.006 + 0.04 + 0.08],
    ['claude-opus-5-5', 0.004 + 0.04 + 0.006 + 0.02 + 0.04],
    ['claude-opus-4-6[1m]', 0.005 + 0.05 + 0.015 + 0.025 + 0.05],
    ['claude-opus-4-20250514', 0.015 + 0.15 + 0.045 + 0.075 + 0.15],
    ['claude-sonnet-5-5', 0.002 + 0.02 + 0.003 + 0.01 + 0.02],
    ['us.anthropic.claude-haiku-4-5-20251001-v1:0', 0.001 + 0.01 + 0.003 + 0.005 + 0.01],
  ])('of %s have a rate for each kind of token', (model, usd) => {
    expect(price(list, model, tokens)).toBeCloseTo(usd, 9);
  });

  test.each(['claude-opus-5-9', 'opus', 'acme-large', 'constructor'])('do not guess at %s', (model) => {
    expect([list.knows(model), price(list, model, tokens)]).toEqual([false, undefined]);
  });

  test('of Haiku 5.5 rise for the whole request once its prompt passes 100k', () => {
    const cost = (input) => price(list, 'claude-haiku-5-5', { input, cacheRead: 90_000, output: 1000 });
    expect(cost(10_000)).toBeCloseTo(0.001 + 0.0009 + 0.0005, 9);
    expect(cost(20_000)).toBeCloseTo(0.01 + 0.0045 + 0.0025, 9);
  });

  test('are those of the day of the reply', () => {
    const on = (day, model, used) => price(list, model, used, {}, Date.parse(day));
    expect(on('2026-10-01', 'claude-sonnet-5-5', { cacheRead: 100_000 })).toBeCloseTo(0.02, 9);
    expect(on('2026-10-08', 'claude-sonnet-5-5', { cacheRead: 100_000 })).toBeCloseTo(0.01, 9);
    expect(on('2026-03-01', 'claude-opus-4-6', { input: 300_000 })).toBeCloseTo(3, 9);
    expect(on('2026-04-01', 'claude-opus-4-6', { input: 300_000 })).toBeCloseTo(1.5, 9);
  });

  test.each([
    ['claude-opus-5-5', { fast: true }, 0.8],
    ['claude-opus-5-5', { fast: true, usOnly: true }, 0.88],
    ['claude-opus-5-5', { batch: true }, 0.2],
    ['claude-sonnet-4-5', { fast: true, usOnly: true }, 0.3],
  ])('of %s under %o come to $%s for 100k tokens', (model, terms, usd) => {
    expect(price(list, model, { input: 100_000 }, terms)).toBeCloseTo(usd, 9);
  });
});

describe('custom prices', () => {
  const million = { output: 1_000_000 };

  test('for a built-in id hold for its other spellings, and others only for their own', () => {
    const prices = custom({ overrides: { 'claude-opus-4-6': flat(1), 'eu.anthropic.claude-sonnet-4-6': flat(2) } });
    const models = ['us.anthropic.claude-opus-4-6-v1', 'eu.anthropic.claude-sonnet-4-6', 'claude-sonnet-4-6'];
    expect(models.map((model) => price(prices, model, million))).toEqual([1, 2, 15]);
  });

  test('multiply built-in and custom rates alike', () => {
    const prices = custom({ multiplier: 0.5, overrides: { acme: flat(4) } });
    expect([price(prices, 'acme', million), price(prices, 'claude-opus-4-6', million)]).toEqual([2, 12.5]);
  });

  test('take each model from the first layer that has it', () => {
    const prices = custom({ overrides: { a: flat(1) } }, { overrides: { a: flat(2), b: flat(3) } });
    expect([price(prices, 'a', million), price(prices, 'b', million)]).toEqual([1, 3]);
  });

  test('skip a row with a missing or impossible rate', () => {
    const read = readPricing({ overrides: { whole: flat(1), partial: { input: 1 }, negative: flat(-1) } });
    expect([Object.keys(read.prices.overrides), read.skipped]).toEqual([['whole'], ['partial', 'negative']]);
  });
});
