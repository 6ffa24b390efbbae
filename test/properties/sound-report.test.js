// Whatever is read, the books balance and every output can be drawn.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judge } from '../../src/analysis/guard/judge.ts';
import { usdOf } from '../../src/analysis/money/charges.ts';
import { repliesOf } from '../../src/analysis/report/replies.ts';
import { risingCost, timelineClock } from '../../src/analysis/report/timeline.ts';
import { reportJson } from '../../src/outputs/json.ts';
import { lineParts } from '../../src/outputs/line.ts';
import { reportMarkdown } from '../../src/outputs/markdown.ts';
import { reportText } from '../../src/outputs/text.ts';
import { reportOf } from '../support/pipeline.js';
import { forAll, pick } from '../support/property.js';
import { RUNS, reportOfRun, withLines } from '../support/recorded.js';
import { bill, HAIKU, jsonl, launch, log, OPUS, SONNET, toolUse, transcript, usage } from '../support/records.js';

const RULES = { model: ['opus'], noSubagentModel: ['opus'], maxCost: 1, maxConsultations: 1, noDenials: true };
const sum = (amounts) => amounts.reduce((a, b) => a + b, 0);

function expectSound(report) {
  const { totalUsd, runUsd, byRole, byModel } = reportJson(report).cost;
  const tolerance = 1e-7 * Math.max(1, totalUsd);
  for (const parts of [Object.values(byRole), Object.values(byModel)]) {
    expect(parts.filter((usd) => !(usd >= 0))).toEqual([]);
    expect(Math.abs(sum(parts) - totalUsd)).toBeLessThan(tolerance);
  }
  expect(runUsd).toBeLessThan(totalUsd + tolerance);
  const { charges } = report.cost;
  const expectSum = (parts, whole) => expect(Math.abs(sum(parts) - whole)).toBeLessThan(tolerance);
  expectSum(charges.map(usdOf), runUsd);
  if (report.inputKind !== 'result')
    expectSum(repliesOf(report).map(usdOf), sum(charges.filter(({ replies }) => replies > 0).map(usdOf)));
  expectSum(
    report.turns.map(({ costUsd }) => costUsd),
    totalUsd - byRole.other,
  );
  const clock = timelineClock(report, report.now);
  if (clock) expectSum(risingCost(report, clock, 7).at(-1).tops.slice(-1), runUsd);
  const drawn = [reportText(report), reportMarkdown(report, true), lineParts(report, 40), judge(report, RULES)];
  expect(JSON.stringify(drawn)).not.toMatch(/\bNaN\b|\$Infinity|\bundefined\b/);
}

const model = fc.constantFrom(OPUS, `${OPUS}[1m]`, SONNET, HAIKU, 'acme-large');
const tokens = fc.tuple(fc.nat(250_000), fc.nat(9000), fc.nat(90_000), fc.nat(9000), fc.nat(9000));
const dollars = fc.nat(30_000).map((count) => count / 10_000);
const bills = fc.dictionary(
  model,
  fc.tuple(dollars, fc.nat(500_000), fc.nat(20_000)).map((row) => bill(...row)),
  { maxKeys: 3 },
);
const reply = fc.record(
  { model, tokens, requestedModel: model, stop: fc.constant(null) },
  { requiredKeys: ['tokens'] },
);
const step = fc.record({
  kind: fc.constantFrom('reply', 'calls', 'consult', 'subagent', 'total', 'prompt'),
  reply,
  usd: dollars,
  bills,
  since: fc.option(bills, { nil: undefined, freq: 2 }),
});

const rates = { input: 7, output: 9, cacheRead: 1, cacheWrite5m: 8, cacheWrite1h: 11 };
const givenPrices = fc.constantFrom(
  undefined,
  { multiplier: 0.5, overrides: {} },
  { overrides: { [OPUS]: { rates }, 'acme-large': { rates } } },
);

/** Replies that are summed into one charge. */
const callsBy = (thread, reply, step) =>
  [1, 2, 3].flatMap((count) => {
    const id = `c${step}-${count}`;
    return [
      thread.call(toolUse(id, 'Read'), { ...reply, tokens: reply.tokens.with(1, 100 * count) }),
      thread.answer(id),
    ];
  });

test('roles, models, replies and the chart sum to the total, for any replies and totals in a transcript', () => {
  forAll(120, fc.array(step, { maxLength: 10 }), givenPrices, (steps, prices) => {
    const t = transcript();
    const actions = {
      reply: ({ reply }) => t.reply(reply),
      calls: ({ reply }, index) => callsBy(t, reply, index),
      consult: ({ reply }) => t.consult({ advisor: reply.model, advisorTokens: reply.tokens }),
      subagent: ({ reply }, index) => t.subagent(`a${index}`).reply(reply),
      total: ({ usd, bills }) => t.costState(usd, bills),
      prompt: () => t.prompt(),
    };
    expectSound(
      reportOf(
        steps.flatMap((one, index) => actions[one.kind](one, index)),
        { prices },
      ),
    );
  });
});

test('and in a log, whose results need not agree with its replies', () => {
  forAll(120, fc.array(step, { maxLength: 10 }), givenPrices, (steps, prices) => {
    const job = log();
    const actions = {
      reply: ({ reply }) => job.reply(reply),
      calls: ({ reply }, index) => callsBy(job, reply, index),
      consult: () => job.consult({ iterations: undefined }),
      subagent: ({ reply }, index) => [
        job.call(launch(`c${index}`, 'mapa')),
        job.reply({ ...reply, parent_tool_use_id: `c${index}` }),
      ],
      total: ({ usd, bills, since, reply }) =>
        job.result({
          total_cost_usd: usd,
          modelUsage: bills,
          model_usage_since_last_result: since,
          usage: usage(...reply.tokens),
        }),
      prompt: ({ reply }) => job.init(reply.model),
    };
    expectSound(
      reportOf(
        steps.flatMap((one, index) => actions[one.kind](one, index)),
        { prices },
      ),
    );
  });
});

const anyRun = pick.map((index) => index % RUNS.length);

test('and at any moment of a recorded run', () => {
  forAll(40, anyRun, pick, pick, (run, file, count) => {
    const files = withLines(RUNS[run], file, (lines) => lines.slice(0, count % lines.length));
    expectSound(reportOfRun(RUNS[run], files));
  });
});

test('no line throws, however its text is mangled', () => {
  const junk = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('"', '\\', '{', '}', '[', '\n', '\0', '{"'));
  const edits = fc.array(fc.tuple(pick, pick, fc.nat(300), junk), { minLength: 3 });
  forAll(40, anyRun, pick, edits, (run, file, changes) => {
    const mangle = (lines) =>
      changes.reduce((mangled, [line, place, length, text]) => {
        const old = mangled[line % mangled.length];
        const at = place % (old.length + 1);
        return mangled.with(line % mangled.length, old.slice(0, at) + text + old.slice(at + length));
      }, lines);
    expectSound(reportOfRun(RUNS[run], withLines(RUNS[run], file, mangle)));
  });
});

const AWKWARD = [null, true, 0, -1, 0.5, 1e15, 1e300, '', '__proto__', 'constructor', '+275760-09-14', [], [null], {}];
const slotsIn = (value) =>
  value && typeof value === 'object' ? Object.keys(value).flatMap((key) => [[value, key], ...slotsIn(value[key])]) : [];

test('no line throws, whatever value any of its fields takes', () => {
  const value = fc.oneof({ arbitrary: fc.constantFrom(...AWKWARD), weight: 4 }, fc.jsonValue({ maxDepth: 1 }));
  const edits = fc.array(fc.tuple(pick, value), { minLength: 30, maxLength: 120, size: 'max' });
  forAll(60, anyRun, pick, edits, (run, file, changes) => {
    const mangle = (lines) => {
      const records = lines.map((line) => JSON.parse(line));
      const slots = records.flatMap(slotsIn);
      for (const [slot, replacement] of changes) {
        const [owner, key] = slots[slot % slots.length];
        owner[key] = replacement;
      }
      return [jsonl(records)];
    };
    expectSound(reportOfRun(RUNS[run], withLines(RUNS[run], file, mangle)));
  });
});
