// A default reply costs $0.045, and a default consultation $0.15.
import { describe, expect, test } from 'vitest';
import { activityOfTurn } from '../../src/analysis/turns/activity.ts';
import { jsonOf, reportOf } from '../support/pipeline.js';
import { RUNS, reportOfRun } from '../support/recorded.js';
import {
  bill,
  HAIKU,
  launch,
  log,
  OTHER_SESSION,
  SONNET,
  START,
  toolUse,
  transcript,
  usage,
} from '../support/records.js';

const usd = (amount) => expect.closeTo(amount, 9);
const costsOf = (rows) => jsonOf(rows).turns.map(({ costUsd }) => costUsd);
const total = (amounts) => amounts.reduce((a, b) => a + b, 0);

describe('a turn', () => {
  const t = transcript();
  const [child, grandchild] = [t.subagent('a1'), t.subagent('a2')];
  const main = [
    t.prompt('First.'),
    t.call(launch('c1', 'mapa')),
    t.launched('c1', 'a1'),
    t.consult(),
    t.prompt('Second.'),
  ];
  const agents = {
    a1: [child.prompt('Brief c1'), child.call(launch('c2', 'usos'))],
    a2: [
      grandchild.prompt('Brief c2'),
      grandchild.call(toolUse('c3', 'Write', { file_path: 'a.js' })),
      grandchild.answer('c3'),
    ],
  };
  main.push(
    t.call(toolUse('c4', 'Read')),
    t.answer('c4'),
    t.call(toolUse('c5', 'Read')),
    t.answer('c5', 'No.', { isError: true }),
  );

  test('holds its consultations, and its subagents and theirs however late they work', () => {
    expect(jsonOf(main, { agents }).turns).toMatchObject([
      { prompt: 'First.', costUsd: usd(0.33), calls: 3, failedCalls: 0, subagents: 2, files: ['a.js'] },
      { prompt: 'Second.', costUsd: usd(0.09), calls: 2, failedCalls: 1, subagents: 0, files: [] },
    ]);
  });

  test('has no end while it runs', () => {
    const ends = jsonOf(main, { agents }).turns.map(({ endedAt }) => endedAt);
    expect(ends).toEqual([new Date(START + 3000).toISOString(), null]);
  });

  test('lists the calls that it counts', () => {
    const report = reportOf(main, { agents });
    const toolsOf = (turn) => activityOfTurn(report, turn).map(({ tool }) => tool);
    expect(report.turns.map(toolsOf)).toEqual([
      ['Agent', 'Agent', 'Write'],
      ['Read', 'Read'],
    ]);
  });
});

test('replies before any prompt belong to the first turn, and housekeeping to none', () => {
  const t = transcript();
  const rows = [t.reply(), t.prompt(), t.reply(), t.reply({ model: HAIKU, tokens: [100, 1] }), t.prompt(), t.reply()];
  expect(costsOf(rows)).toEqual([usd(0.09), usd(0.045)]);
});

test("a fork's copied prompts are no turns", () => {
  const t = transcript();
  const rows = [t.prompt('Old.'), t.reply({ requestSessionId: OTHER_SESSION }), t.prompt('New.'), t.reply()];
  expect(jsonOf(rows)).toMatchObject({ turns: [{ prompt: 'New.' }], work: { turns: 1 } });
});

describe('a log without its prompts', () => {
  const placeholder = { tokens: [10_000, 1], stop: null };
  const resultOf = (job, output, cost, outputSoFar, inputSoFar) =>
    job.result({
      total_cost_usd: cost,
      usage: usage(10_000, output),
      modelUsage: { [SONNET]: bill(cost, inputSoFar, outputSoFar) },
    });
  const costs = [expect.closeTo(0.045, 4), expect.closeTo(0.105, 4)];

  test('has a turn for each result, and one for the replies after the last', () => {
    const job = log();
    const first = [job.init(), job.reply(placeholder), resultOf(job, 1000, 0.045, 1000, 10_000)];
    const second = [job.reply(placeholder), resultOf(job, 5000, 0.15, 6000, 20_000)];
    expect(costsOf([...first, ...second, job.reply(placeholder)])).toEqual([...costs, usd(0.030015)]);
    expect(jsonOf(first).turns).toMatchObject([{ prompt: '', lastWords: 'Done.' }]);
  });

  test('is cut at each init where the results come late', () => {
    const job = log();
    const turns = [job.init(), job.reply(placeholder), job.init(), job.reply(placeholder)];
    expect(
      costsOf([...turns, resultOf(job, 1000, 0.15, 6000, 20_000), resultOf(job, 5000, 0.15, 6000, 20_000)]),
    ).toEqual(costs);
  });
});

test('the turns of every recorded run add up to its calls, its subagents and its files', () => {
  for (const run of RUNS) {
    const { turns, work, subagents } = reportOfRun(run);
    expect(total(turns.map(({ calls }) => calls))).toBe(work.calls);
    expect(total(turns.map(({ failedCalls }) => failedCalls))).toBe(work.failedCalls);
    expect(turns.flatMap(({ subagentIds }) => subagentIds)).toHaveLength(subagents.length);
    expect(new Set(turns.flatMap(({ files }) => files))).toEqual(new Set(work.files.map(({ path }) => path)));
  }
});
