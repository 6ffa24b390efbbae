// The client prices what it asked for. A default reply costs $0.045 on Sonnet and $0.075 on Opus.
import { describe, expect, test } from 'vitest';
import { assessCost } from '../../src/analysis/guard/caps.ts';
import { readPricing } from '../../src/client/settings/pricing.ts';
import { reportOf, workspaceOf } from '../support/pipeline.js';
import { bill, HAIKU, launch, log, OPUS, SONNET, toolUse, transcript, usage } from '../support/records.js';

const usd = (amount) => expect.closeTo(amount, 9);
const placeholder = { tokens: [10_000, 1], stop: null };
const rates = (input, output) => ({ input, output, cacheRead: 0, cacheWrite: 0 });
const given = (pricing) => ({ prices: readPricing(pricing).prices });

function logOf({ asked, served = asked, billed, billedAs = asked }) {
  const job = log();
  const result = job.result({ total_cost_usd: billed, modelUsage: { [billedAs]: bill(billed, 10_000, 1000) } });
  return [job.init(asked), job.reply({ ...placeholder, model: served }), result];
}

describe('the run as it was served', () => {
  test.each([
    ['another model answers', logOf({ asked: HAIKU, served: OPUS, billed: 0.015 })],
    ['an alias is billed at the price of the model that it replaces', logOf({ asked: OPUS, billed: 0.015 })],
    ['a bare result has such a bill', logOf({ asked: OPUS, billed: 0.015 }).slice(2)],
  ])('is dearer where %s', (_, input) => {
    expect(reportOf(input).cost).toMatchObject({ totalUsd: 0.015, servedUsd: usd(0.075), unpricedModels: [] });
  });

  test("holds a subagent's output that only the result shows", () => {
    const job = log();
    const modelUsage = { [SONNET]: bill(0.045, 10_000, 1000), [OPUS]: bill(0.015, 10_000, 1000) };
    const { cost } = reportOf([
      job.init(),
      job.call(launch('c1', 'mapa'), placeholder),
      job.reply({ ...placeholder, model: OPUS, parent_tool_use_id: 'c1' }),
      job.result({ total_cost_usd: 0.06, modelUsage }),
    ]);
    expect(cost.servedUsd).toEqual(usd(0.12));
  });

  test('holds the output of a subagent that another model served, even the main one', () => {
    const job = log();
    const modelUsage = { [OPUS]: bill(0.075, 10_000, 1000), [HAIKU]: bill(0.015, 10_000, 1000) };
    const { cost } = reportOf([
      job.init(OPUS),
      job.call(launch('c1', 'mapa'), { ...placeholder, model: OPUS }),
      job.reply({ ...placeholder, model: OPUS, parent_tool_use_id: 'c1' }),
      job.answer('c1', 'ok', { tool_use_result: { status: 'completed', agentId: 'a1', resolvedModel: HAIKU } }),
      job.result({ total_cost_usd: 0.09, modelUsage }),
    ]);
    expect(cost).toMatchObject({ servedUsd: usd(0.15), byRole: { main: usd(0.075), subagents: usd(0.015) } });
  });

  test('is billed as the model that each turn asked for', () => {
    const job = log();
    const first = { [HAIKU]: bill(0.015, 10_000, 1000) };
    const { cost, turns } = reportOf([
      ...[job.init(HAIKU), job.reply({ ...placeholder, model: OPUS })],
      job.result({ total_cost_usd: 0.015, modelUsage: first }),
      ...[job.init(SONNET), job.reply(placeholder)],
      job.result({ total_cost_usd: 0.06, modelUsage: { ...first, [SONNET]: bill(0.045, 10_000, 1000) } }),
    ]);
    expect([cost.servedUsd, ...turns.map(({ costUsd }) => costUsd)]).toEqual([usd(0.12), usd(0.015), usd(0.045)]);
  });

  describe('where Opus serves one of two replies that Haiku was asked for', () => {
    const verdictsOn = (iterations, caps) => {
      const job = log();
      const report = reportOf([
        job.init(HAIKU),
        job.call(toolUse('c1', 'Read'), { ...placeholder, model: OPUS }),
        job.answer('c1'),
        job.reply({ ...placeholder, model: HAIKU }),
        job.result({
          total_cost_usd: 0.52,
          usage: { ...usage(20_000, 100_000), iterations },
          modelUsage: { [HAIKU]: bill(0.52, 20_000, 100_000) },
        }),
      ]);
      return caps.map((cap) => assessCost([report], cap, false).verdict);
    };

    test('gives it the output that the last reply did not write', () => {
      expect(verdictsOn([{ type: 'message', ...usage(10_000, 100) }], [2.55, 2.56])).toEqual(['broken', 'holds']);
    });

    test('is unknown between the two prices if nothing shows who wrote it', () => {
      expect(verdictsOn(undefined, [0.55, 1, 2.57])).toEqual(['broken', 'unknown', 'holds']);
    });
  });

  test("names a model whose price is only the client's guess", () => {
    const { cost } = reportOf(logOf({ asked: 'shop-prod', billed: 0.06 }));
    expect(cost).toMatchObject({ totalUsd: 0.06, servedUsd: 0, unpricedModels: ['shop-prod'] });
  });
});

describe('a reply without prompt tokens', () => {
  test('makes a floor under any total', () => {
    const t = transcript();
    const rows = [t.reply(), t.prompt(), t.reply({ tokens: [0, 1000] })];
    expect(reportOf([...rows, t.costState(0.06)]).cost.basis).toBe('floor');
    expect(reportOf(rows, { statusLine: { totalUsd: 0.06, planLimits: [] } }).cost.basis).toBe('floor');
    expect(reportOf([log().result({ usage: usage(0, 1000) })]).cost.basis).toBe('floor');
  });

  test("does in a log unless the result shows that the counts came at the reply's end", () => {
    const basisOf = (prompts) => {
      const job = log();
      const replies = [
        job.call(toolUse('c1', 'Read'), placeholder),
        job.answer('c1'),
        job.reply({ tokens: [0, 1], stop: null }),
      ];
      return reportOf([job.init(), ...replies, job.result({ usage: usage(prompts, 1000) })]).cost.basis;
    };
    expect([10_000, 20_000].map(basisOf)).toEqual(['floor', 'reported']);
  });
});

describe('--prices under a total', () => {
  const dearSonnet = given({ overrides: { [SONNET]: rates(6, 30) } });

  test('reprices replies and housekeeping from their tokens, and leaves other models alone', () => {
    const t = transcript();
    const state = t.costState(0.07, { [SONNET]: bill(0.048, 11_000, 1000), [HAIKU]: bill(0.022, 100, 100) });
    expect(reportOf([t.reply(), state], dearSonnet).cost).toMatchObject({
      totalUsd: usd(0.118),
      runUsd: usd(0.118),
      reportedUsd: 0.07,
      basis: 'reported',
      byRole: { main: usd(0.09), other: usd(0.028) },
    });
  });

  test('reprices what a resumed log started from apart from its own run', () => {
    const result = log().result({
      total_cost_usd: 0.135,
      modelUsage: { [SONNET]: bill(0.135, 30_000, 3000) },
      model_usage_since_last_result: { [SONNET]: bill(0.045, 10_000, 1000) },
    });
    expect(reportOf([result], dearSonnet).cost).toMatchObject({ totalUsd: usd(0.27), runUsd: usd(0.09) });
  });

  test('keeps the price of web searches', () => {
    const modelUsage = { [SONNET]: { ...bill(0.065, 10_000, 1000), webSearchRequests: 2 } };
    expect(reportOf([log().result({ total_cost_usd: 0.065, modelUsage })], dearSonnet).cost.totalUsd).toEqual(
      usd(0.11),
    );
  });

  test('applies only a multiplier to what has no token counts', () => {
    const t = transcript();
    expect(reportOf([t.reply(), t.costState(0.1)], given({ multiplier: 0.5 })).cost.totalUsd).toEqual(usd(0.05));
  });

  test('gives a discount once, where the client had it too', () => {
    const input = logOf({ asked: SONNET, billed: 0.0225 });
    const workspace = workspaceOf({ managed: { modelPricing: { multiplier: 0.5 } } });
    for (const options of [{}, { workspace }])
      expect(reportOf(input, { ...given({ multiplier: 0.5 }), ...options }).cost.totalUsd).toEqual(usd(0.0225));
  });

  test("is not undone by the status line's total", () => {
    const options = { ...given({ multiplier: 0.5 }), statusLine: { totalUsd: 0.045, planLimits: [] } };
    expect(reportOf([transcript().reply()], options).cost.totalUsd).toEqual(usd(0.0225));
  });
});
