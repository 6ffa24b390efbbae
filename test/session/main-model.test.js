import { describe, expect, test } from 'vitest';
import { jsonOf } from '../support/pipeline.js';
import { bill, HAIKU, log, OPUS, SONNET, toolUse, transcript, usage } from '../support/records.js';

const mainOf = (build, options) => jsonOf(build(transcript()), options).main;

describe('the main model', () => {
  const work = (t) => t.reply({ model: OPUS, tokens: [10_000, 4] });
  const aside = (t, fields) => t.reply({ model: HAIKU, tokens: [4999, 900], ...fields });
  const reading = (t) => [t.prompt(), t.call(toolUse('c0', 'Read'), { model: OPUS }), t.answer('c0')];

  test.each([
    ['a title after the work', (t) => [work(t), aside(t)], OPUS],
    ['a title before the work', (t) => [aside(t), work(t)], OPUS],
    ['an API error', (t) => [work(t), t.apiError('API Error: 500')], OPUS],
    ["a subagent's reply", (t) => [work(t), t.subagent('a1').reply({ model: HAIKU })], OPUS],
    ['a small reply that calls a tool', (t) => [work(t), aside(t, { content: [toolUse('c1', 'Read')] })], HAIKU],
    ['a reply with half the prompt', (t) => [work(t), aside(t, { tokens: [5000, 9] })], HAIKU],
    ['a small reply after a compaction', (t) => [work(t), t.system('compact_boundary'), aside(t)], HAIKU],
    ['a small answer', (t) => [...reading(t), aside(t)], HAIKU],
    ['a small answer to a new prompt', (t) => [t.prompt(), work(t), t.prompt(), aside(t)], HAIKU],
    [
      'a small answer after a Stop hook',
      (t) => [work(t), t.prompt('Stop hook feedback:\nGo on.', { isMeta: true }), aside(t)],
      HAIKU,
    ],
    ['a title before the answer', (t) => [...reading(t), aside(t), work(t)], OPUS],
    ['a title after an interrupt', (t) => [...reading(t), t.prompt('[Request interrupted by user]'), aside(t)], OPUS],
    ['a title before an API error', (t) => [...reading(t), aside(t), t.apiError('API Error: 500')], OPUS],
  ])('with %s', (_, build, model) => {
    expect(mainOf(build)).toMatchObject({ model, basis: 'replies' });
  });

  test('is not that of a small reply while its turn may go on', () => {
    const modelWhile = (status) =>
      mainOf((t) => [...reading(t), aside(t)], { presence: { kind: 'live', status } }).model;
    expect(['working', 'idle'].map(modelWhile)).toEqual([OPUS, HAIKU]);
    const job = log();
    const rows = [job.init(OPUS), ...reading(job), aside(job)];
    expect([rows, [...rows, job.result()]].map((input) => jsonOf(input).main.model)).toEqual([OPUS, HAIKU]);
  });

  test('leaves a small answer to the first prompt as work, but not a title ahead of that prompt', () => {
    const otherUsd = (build) => jsonOf(build(transcript())).cost.byRole.other;
    expect(otherUsd((t) => [t.prompt(), aside(t), t.prompt(), work(t)])).toBe(0);
    expect(otherUsd((t) => [aside(t), t.prompt(), work(t)])).toBeCloseTo(0.009499, 9);
  });

  test('is unknown before any reply, and the one asked for in a log', () => {
    expect(mainOf((t) => [t.prompt()])).toMatchObject({ model: null, basis: null, contextTokens: null });
    expect(jsonOf([log().init(OPUS)]).main).toMatchObject({ model: OPUS, requestedModel: OPUS, basis: 'init' });
  });

  test.each([
    ['Haiku is dropped, though first and wordier', { [HAIKU]: bill(1, 500, 900), [OPUS]: bill(1, 100, 10) }, OPUS],
    ['a row too small for the main loop is dropped', { [OPUS]: bill(1, 99, 900), [HAIKU]: bill(1, 100, 10) }, HAIKU],
    ['the most output wins among the rest', { [OPUS]: bill(1, 900, 10), [SONNET]: bill(1, 100, 11) }, SONNET],
  ])('from a bare result: %s', (_, modelUsage, model) => {
    const result = log().result({ usage: usage(100, 10), modelUsage, total_cost_usd: 2 });
    expect(jsonOf([result]).main).toMatchObject({ model, basis: 'usage' });
  });

  test('is not taken from the bills of two other models that worked in the background', () => {
    const job = log();
    const modelUsage = { [HAIKU]: bill(0.1, 9e4, 2000), [SONNET]: bill(0.3, 9e4, 2000), [OPUS]: bill(0.075, 1e4, 1e3) };
    const report = jsonOf([
      job.init(OPUS),
      job.reply({ model: OPUS }),
      job.result({ total_cost_usd: 0.475, modelUsage }),
    ]);
    expect(report.main.model).toBe(OPUS);
    expect(report.cost.byRole).toMatchObject({ main: expect.closeTo(0.075, 9), other: expect.closeTo(0.4, 9) });
  });
});

describe('the context', () => {
  test('is the input side of the last reply', () => {
    expect(mainOf((t) => [t.reply({ tokens: [1, 9999, 20, 300, 4000] })]).contextTokens).toBe(4321);
  });

  test("is the last executor pass's, where the advisor split the reply", () => {
    expect(mainOf((t) => [t.consult()]).contextTokens).toBe(5000);
  });

  test('is what a compaction left', () => {
    const build = (t) => [t.reply(), t.system('compact_boundary', { compactMetadata: { postTokens: 700 } })];
    expect(mainOf(build).contextTokens).toBe(700);
  });

  test.each([
    ["the model's own", {}, undefined, 200_000],
    ['1M when asked for', { requestedModel: `${SONNET}[1m]` }, undefined, 1_000_000],
    ['1M once outgrown', { tokens: [200_001, 1] }, undefined, 1_000_000],
    ["the status line's", {}, { contextWindow: 500_000, planLimits: [] }, 500_000],
    ['unknown for an unknown model', { model: 'acme-large' }, undefined, null],
  ])('has a window that is %s', (_, fields, statusLine, window) => {
    expect(mainOf((t) => [t.reply(fields)], { statusLine }).contextWindow).toBe(window);
  });
});
