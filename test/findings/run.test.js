// Findings that rest on the run's own records.
import { describe, expect, test } from 'vitest';
import { raisedInRun, withSubagent } from '../support/pipeline.js';
import { bill, HAIKU, launch, log, OPUS, SONNET, toolUse, transcript } from '../support/records.js';

const raised = (code, build, options) => raisedInRun(code, build(transcript(), log()), options);
const fallback = (t, originalModel, fallbackModel) => t.system('model_fallback', { originalModel, fallbackModel });
const on = (t, model, fields) => t.reply({ model, ...fields });

describe('model-downgraded', () => {
  test.each([
    ['a reply says that a higher family was asked for', (t) => [on(t, SONNET, { requestedModel: OPUS })]],
    ["a log's init asked for a higher one", (_, job) => [job.init(OPUS), on(job, SONNET), on(job, HAIKU)]],
    ['no request is recorded, and Haiku takes over', (t) => [on(t, OPUS), on(t, HAIKU), on(t, HAIKU)]],
    ['the fallback was to another model', (t) => [on(t, OPUS), fallback(t, OPUS, SONNET), on(t, HAIKU)]],
  ])('is an error, once, when %s', (_, build) => {
    expect(raised('model-downgraded', build)).toMatchObject([{ severity: 'error', agentId: null }]);
  });

  test('names the subagent that was served a lower one', () => {
    const { main, agents } = withSubagent(transcript(), launch('c1', 'architect'), { requestedModel: OPUS });
    expect(raisedInRun('model-downgraded', main, { agents })).toMatchObject([
      { agentId: 'a1', message: expect.stringMatching(/sonnet-4-6.*architect.*opus-4-6/) },
    ]);
  });

  test.each([
    ['another spelling', (t) => [on(t, OPUS, { requestedModel: 'opus[1m]' })]],
    ['an older model of the family', (t) => [on(t, OPUS, { requestedModel: 'claude-opus-5-5' })]],
    ['a higher family', (t) => [on(t, OPUS, { requestedModel: SONNET })]],
    ['an unrequested drop to Sonnet', (t) => [on(t, OPUS), on(t, SONNET)]],
    ['a title', (t) => [on(t, OPUS), on(t, HAIKU, { tokens: [300, 9] })]],
    ['a fallback', (t) => [fallback(t, OPUS, SONNET), on(t, SONNET, { requestedModel: OPUS })]],
    ['/model', (t) => [on(t, OPUS), t.command('model'), t.prompt(), on(t, HAIKU)]],
    ['a skill', (t) => [t.call(toolUse('toolu_1', 'Skill'), { model: OPUS }), on(t, HAIKU)]],
    [
      'leaving plan mode',
      (_, job) => [
        job.init(OPUS, { permissionMode: 'plan' }),
        on(job, OPUS),
        job.system('status', { permissionMode: 'default' }),
        on(job, SONNET),
      ],
    ],
  ])('is not raised for %s', (_, build) => {
    expect(raised('model-downgraded', build)).toEqual([]);
  });
});

describe('run-failed', () => {
  test('quotes the client, and fits the fix to the cause', () => {
    const failed = { subtype: 'error_max_turns', is_error: true, errors: ['Reached maximum number of turns (2)'] };
    expect(raised('run-failed', (_, job) => [job.result(failed)])).toMatchObject([
      { severity: 'error', message: expect.stringContaining('turns (2)'), fix: expect.stringContaining('--max-turns') },
    ]);
  });

  test('does not take a full context for a usage limit', () => {
    const error = 'API Error: 400 input length and `max_tokens` exceed context limit';
    expect(raised('run-failed', (t) => [t.apiError(error)])[0].fix).toContain('/compact');
  });

  test('is not raised once a later turn has succeeded', () => {
    expect(raised('run-failed', (t) => [t.apiError('API Error: 529'), t.prompt(), t.reply()])).toEqual([]);
  });
});

describe('usage-limit', () => {
  const limit = (job, info) =>
    job.row('rate_limit_event', { rate_limit_info: { rateLimitType: 'five_hour', ...info } });

  test('is raised once, with the reset time', () => {
    const rejected = { status: 'rejected', resetsAt: Date.parse('2026-12-01T15:00:00Z') / 1000 };
    expect(raised('usage-limit', (_, job) => [job.init(), limit(job, rejected), limit(job, rejected)])).toMatchObject([
      { severity: 'warning', message: expect.stringContaining('2026-12-01T15:00') },
    ]);
  });

  test('is raised for a refusal on disk', () => {
    expect(raised('usage-limit', (t) => [t.apiError("You've hit your limit")])).toHaveLength(1);
  });

  test.each([
    ['overage that was refused', (_, job) => [limit(job, { status: 'allowed', overageStatus: 'rejected' })]],
    ['overage that is in use', (_, job) => [limit(job, { status: 'rejected', isUsingOverage: true })]],
    ['an overload', (t) => [t.apiError('API Error: 529', { apiErrorStatus: 529 })]],
  ])('is not raised for %s', (_, build) => {
    expect(raised('usage-limit', build)).toEqual([]);
  });
});

test('model-fallback is raised once per pair of models, and never for a change that the client did not record', () => {
  const build = (t) => [fallback(t, OPUS, SONNET), fallback(t, `${OPUS}[1m]`, SONNET), fallback(t, SONNET, HAIKU)];
  expect(raised('model-fallback', build).map(({ severity }) => severity)).toEqual(['warning', 'warning']);
  expect(raised('model-fallback', (t) => [on(t, OPUS), on(t, SONNET)])).toEqual([]);
});

describe('model-unpriced', () => {
  const build = (t) => [on(t, 'acme-1'), on(t, 'acme-1'), on(t, 'acme-2'), t.reply(), t.apiError('API Error')];

  test('is raised once per model, and its fix is a price file that silences it', () => {
    const [first, second, ...rest] = raised('model-unpriced', build);
    expect([first.severity, second.message, rest]).toEqual(['warning', expect.stringContaining('acme-2'), []]);
    const rates = JSON.parse(first.fix.slice(first.fix.indexOf('{'))).overrides['acme-1'];
    expect(raised('model-unpriced', build, { prices: { overrides: { 'acme-1': { rates } } } })).toHaveLength(1);
  });

  test("says so when the client's own total counts the model", () => {
    const [finding] = raised('model-unpriced', (t) => [
      on(t, 'acme-1'),
      t.costState(1, { 'acme-1': bill(1, 1e4, 1e3) }),
    ]);
    expect(finding.message).toMatch(/client's own figure/);
  });
});

test('advisor-dominates-cost is raised only above half of the total', () => {
  const under = (total) => raised('advisor-dominates-cost', (t) => [t.consult(), t.costState(total)]);
  expect(under(0.29)).toMatchObject([{ severity: 'info', fix: expect.stringMatching(/\/advisor off.*opusplan/) }]);
  expect(under(0.31)).toEqual([]);
});

test('permissions-bypassed is raised while the session is in that mode', () => {
  const after = (...modes) =>
    raised('permissions-bypassed', (t) => modes.map((permissionMode) => t.prompt('Go', { permissionMode })));
  expect(after('default', 'bypassPermissions')).toMatchObject([{ severity: 'warning' }]);
  expect(after('bypassPermissions', 'acceptEdits')).toEqual([]);
});

describe('budget-exceeded', () => {
  test('is raised only past the budget', () => {
    const under = (budget) => raised('budget-exceeded', (t) => [t.reply(), t.costState(0.5)], { budget });
    expect(under(0.49)).toMatchObject([{ severity: 'error' }]);
    expect([under(0.5), under(undefined), under(0).length]).toEqual([[], [], 1]);
  });

  test('measures this run alone, and is not tripped by rounding', () => {
    const resumed = {
      total_cost_usd: 1.1,
      modelUsage: { [SONNET]: bill(1.1) },
      model_usage_since_last_result: { [SONNET]: bill(0.1) },
    };
    expect(raised('budget-exceeded', (_, job) => [job.result(resumed)], { budget: 0.1 })).toEqual([]);
  });
});
