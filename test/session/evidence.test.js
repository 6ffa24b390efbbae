// What an input is known to show, and the figures that depend on it.
import { describe, expect, test } from 'vitest';
import { judge } from '../../src/analysis/guard/judge.ts';
import { reportText } from '../../src/outputs/text.ts';
import { jsonOf, reportOf, withSubagent } from '../support/pipeline.js';
import {
  bill,
  HAIKU,
  jsonl,
  launch,
  log,
  OPUS,
  SONNET,
  START,
  toolUse,
  transcript,
  usage,
} from '../support/records.js';
import { scratch } from '../support/scratch.js';

const HOUR = 3_600_000;
const at = (offset) => ({ timestamp: new Date(START + offset).toISOString() });
const verdictOf = (report, rules) => judge(report, rules).verdict;
const step = (t, id, fields) => [t.call(toolUse(id, 'Read'), fields), t.answer(id)];

describe('the order of the lines beats the clock', () => {
  test('a row dated tomorrow is not the last', () => {
    const t = transcript();
    const rows = [t.prompt(), ...step(t, 'c1', { model: OPUS, ...at(24 * HOUR) }), t.reply()];
    const { main, session } = jsonOf(rows);
    expect([main.model, session.outcome, session.updatedAt]).toEqual([SONNET, 'success', rows.at(-1).timestamp]);
  });

  test('a turn that fails after the clock stepped back is the last turn', () => {
    const t = transcript();
    const rows = [
      t.prompt(),
      t.reply(),
      t.costState(0.045),
      t.prompt('On', at(-HOUR)),
      t.apiError('API Error: 500', at(-HOUR)),
    ];
    expect(jsonOf(rows).session).toMatchObject({ outcome: 'error', error: 'API Error: 500' });
  });

  test('a subagent launched after a total is not under it, however early its rows are dated', () => {
    const t = transcript();
    const before = [t.prompt(), t.reply(), t.costState(0.045)];
    const { main, agents } = withSubagent(transcript({ start: START - HOUR }), launch('c1', 'Explore'), { id: 'own' });
    const later = main.map((row, index) => ({
      ...row,
      uuid: `late${index}`,
      message: row.message && { ...row.message, id: `late${index}` },
    }));
    expect(jsonOf([...before, ...later], { agents }).cost.totalUsd).toBeCloseTo(0.18, 9);
  });
});

describe("a relay's one message id", () => {
  const relayed = (t, callId, input) => step(t, callId, { id: 'msg', tokens: [input, 0] });

  test('counts for each reply, also where a prompt size comes again', () => {
    const t = transcript();
    const rows = [t.prompt(), ...[1e5, 2e5, 1e5, 2e5].flatMap((input, index) => relayed(t, `c${index}`, input))];
    expect(jsonOf(rows).cost.totalUsd).toBeCloseTo(1.8, 9);
  });

  test('counts in each thread', () => {
    const t = transcript();
    const { main, agents } = withSubagent(t, launch('c1', 'Explore'), { id: 'msg', tokens: [50_000, 0] });
    const { cost } = jsonOf([t.prompt(), ...relayed(t, 'c0', 1e5), ...main], { agents });
    expect(cost.byRole).toMatchObject({ main: 0.39, subagents: 0.15 });
  });

  test('is one reply where a result only comes between its lines', () => {
    const t = transcript();
    expect(jsonOf([t.prompt(), ...relayed(t, 'c1', 1e5), ...relayed(t, 'c2', 1e5)]).cost.totalUsd).toBeCloseTo(0.3, 9);
  });
});

describe('the totals of one log', () => {
  const turn = (job, input, usd, billed) => [
    job.init(),
    job.reply({ tokens: [input, 1], stop: null }),
    job.result({ total_cost_usd: usd, usage: usage(input, 0), modelUsage: { [SONNET]: bill(usd, billed) } }),
  ];

  test.each([
    ['are added where the second is the larger, but cannot hold the first', '2.1.170', 0.6, 2e5, 0.9],
    ['are not added where the second goes on from the first', '2.1.170', 0.9, 3e5, 0.9],
    ['are not added on a client that carries them on', '2.1.358', 0.9, 3e5, 0.9],
  ])('%s', (_, version, usd, billed, total) => {
    const job = log({ version });
    const { cost } = jsonOf([...turn(job, 1e5, 0.3, 1e5), ...turn(job, 2e5, usd, billed)]);
    expect([cost.totalUsd, cost.runUsd]).toEqual([expect.closeTo(total, 9), expect.closeTo(total, 9)]);
  });
});

test.each([
  ['anthropic/claude-4.5-sonnet-20250929', 'claude-sonnet-4-5'],
  ['claude-4-opus', 'claude-opus-4-20250514'],
  ['databricks-claude-haiku-4-5', HAIKU],
  ['anthropic--claude-4.5-haiku', HAIKU],
  ['Claude 4.5 Haiku', HAIKU],
  ['claude-sonnet-3.7', 'claude-3-7-sonnet-20250219'],
])('%s is priced and judged as %s', (model, plain) => {
  const [spelt, usual] = [model, plain].map((id) => reportOf([transcript().reply({ model: id })]));
  expect([spelt.cost.totalUsd, verdictOf(spelt, { model: [plain] })]).toEqual([usual.cost.totalUsd, 'holds']);
});

describe('a client that was killed saves no total', () => {
  const tokens = [100_000, 0];

  test('so its replies are added to the total of the one that resumed the session', () => {
    const t = transcript();
    const state = (usd, input) => t.costState(usd, { [SONNET]: bill(usd, input) });
    const first = [t.prompt(), t.reply({ tokens }), state(0.3, 100_000)];
    const killed = [t.prompt(), ...step(t, 'c1', { tokens }), ...step(t, 'c2', { tokens })];
    const resumed = [t.prompt(), t.reply({ tokens: [1000, 0] })];
    expect(jsonOf([...killed, ...resumed, state(0.003, 1000)]).cost).toMatchObject({
      totalUsd: 0.603,
      basis: 'computed',
    });
    expect(jsonOf([...first, ...killed, ...resumed, state(0.303, 101_000)]).cost.totalUsd).toBeCloseTo(0.903, 9);
    expect(jsonOf([...first, ...killed, ...resumed, state(0.903, 301_000)]).cost).toMatchObject({
      totalUsd: 0.903,
      basis: 'reported',
    });
  });

  test('nor in a log that holds both', () => {
    const job = log();
    const result = job.result({
      total_cost_usd: 0.003,
      usage: usage(1000, 0),
      modelUsage: { [SONNET]: bill(0.003, 1000) },
    });
    const rows = [
      job.init(),
      ...step(job, 'c1', { tokens, stop: null }),
      job.init(),
      job.reply({ tokens: [1000, 0], stop: null }),
      result,
    ];
    expect(jsonOf(rows).cost).toMatchObject({ totalUsd: 0.303, basis: 'floor' });
  });
});

test('a relay that repeats one call id still shows each call, and so a loop', () => {
  const t = transcript();
  const failure = () => [
    t.call(toolUse('call_0', 'Bash', { command: 'make' })),
    t.answer('call_0', 'no', { isError: true }),
  ];
  const report = reportOf([t.prompt(), ...Array.from({ length: 6 }, failure).flat(), t.reply()]);
  expect([report.work.failedCalls, verdictOf(report, { noLoops: true })]).toEqual([6, 'broken']);
});

describe('a rule cannot hold', () => {
  const cutDown = (fields) => log().result({ usage: undefined, modelUsage: undefined, uuid: undefined, ...fields });

  test.each([
    ['a total of zero for twelve turns', [cutDown({ total_cost_usd: 0, num_turns: 12 })]],
    ['a total of zero for a million tokens', [cutDown({ total_cost_usd: 0, usage: usage(1e6, 0) })]],
    ['a total that fell', [cutDown({ total_cost_usd: 5 }), cutDown({ total_cost_usd: 0.3 })]],
  ])('on %s', (_, rows) => {
    expect(verdictOf(reportOf(rows), { maxCost: 1 })).toBe('unknown');
  });

  test('on a transcript that has a total and no reply', () => {
    const t = transcript();
    expect(verdictOf(reportOf([t.prompt(), t.costState(2)]), { noLoops: true })).toBe('unknown');
  });

  test('on a list of denials in a shape that is not known', () => {
    expect(verdictOf(reportOf([cutDown({ permission_denials: ['Bash'] })]), { noDenials: true })).toBe('broken');
  });

  test('on a subagent whose model hides behind a profile', () => {
    const { main, agents } = withSubagent(transcript(), launch('c1', 'Explore'), {
      model: 'arn:aws:bedrock:eu:1:application-inference-profile/x',
    });
    expect(verdictOf(reportOf(main, { agents }), { noSubagentModel: ['opus'] })).toBe('unknown');
  });

  test('on a log whose result counts replies that it lacks', () => {
    const job = log();
    const result = job.result({ num_turns: 5, usage: usage(50_000, 5000) });
    expect(verdictOf(reportOf([job.init(), job.reply(), result]), { model: ['sonnet'] })).toBe('unknown');
  });

  test('on a workflow that ran more agents than are on disk', () => {
    const t = transcript();
    const content =
      '<task-notification><task-id>w</task-id><status>completed</status><usage><agent_count>2</agent_count></usage></task-notification>';
    const launched = { toolUseResult: { status: 'async_launched', taskId: 'w', runId: 'wf_1' } };
    const rows = [
      t.prompt(),
      t.call(toolUse('c1', 'Workflow')),
      t.answer('c1', 'ok', launched),
      t.prompt(content),
      t.reply(),
    ];
    const own = (id) => [t.subagent(id).reply()];
    const rules = { noSubagentModel: ['opus'], maxCost: 5 };
    expect(verdictOf(reportOf(rows, { agents: { a1: own('a1') } }), rules)).toBe('unknown');
    expect(verdictOf(reportOf(rows, { agents: { a1: own('a1'), a2: own('a2') } }), rules)).toBe('holds');
  });

  test("on a finished subagent's file that is cut in mid-line", async () => {
    const home = scratch();
    const t = transcript({ cwd: home.cwd });
    const { main, agents } = withSubagent(t, launch('c1', 'Explore'));
    const path = home.write(home.transcriptPath(), [t.prompt(), ...main]);
    home.write(home.subagentPath('a1'), jsonl([...agents.a1, t.subagent('a1').reply()]).slice(0, -50));
    const { session, cost, subagents } = await home.json(['report', path]);
    expect([session.damagedLines, cost.basis, subagents[0].costIsFloor]).toEqual([1, 'floor', true]);
    expect((await home.run(['guard', path, '--max-cost', '5'])).status).toBe(3);
  });
});

test("a teammate's late idle notice does not end the work that it has taken up since", () => {
  const t = transcript();
  const own = t.subagent('aana-1');
  const fromLead = (words) => own.prompt(`<teammate-message teammate_id="team-lead">${words}</teammate-message>`);
  const opening = [
    t.prompt(),
    t.call(launch('c1', 'helper', { name: 'ana' })),
    t.launched('c1', 'aana-1', 'teammate_spawned'),
  ];
  const first = [fromLead('Review.'), own.reply()];
  const again = [fromLead('Now the tests.'), own.call(toolUse('c2', 'Read'))];
  const notice = JSON.stringify({ type: 'idle_notification', timestamp: first[1].timestamp });
  const told = t.prompt(`<teammate-message teammate_id="ana">${notice}</teammate-message>`);
  const statusOf = (rows) => jsonOf([...opening, told], { agents: { 'aana-1': rows } }).subagents[0].status;
  expect([statusOf(first), statusOf([...first, ...again])]).toEqual(['completed', 'running']);
});

describe('absurd input', () => {
  test('a count of 1e308 tokens is an unreadable reply', () => {
    const t = transcript();
    const report = jsonOf([t.prompt(), t.reply({ tokens: [1e308, 1e308] }), t.reply()]);
    expect(report.cost).toMatchObject({ totalUsd: 0.045, basis: 'floor' });
  });

  test.each([
    [1.8e9, '2027-01-15T08:00:00.000Z'],
    [1.8e18, '2027-01-15T08:00:00.000Z'],
    [1e300, null],
  ])('a reset time of %d is %s', (resetsAt, expected) => {
    const job = log();
    const limit = job.row('rate_limit_event', {
      rate_limit_info: { status: 'rejected', rateLimitType: 'five_hour', resetsAt },
    });
    expect(jsonOf([job.init(), limit]).planLimits).toMatchObject([{ used: 1, resetsAt: expected }]);
  });

  test('subagents nested 2,000 deep are all listed', () => {
    const t = transcript();
    const opening = [t.prompt(), t.call(launch('c0', 'helper'))];
    const agents = Object.fromEntries(
      Array.from({ length: 2000 }, (_, n) => {
        const own = t.subagent(`a${n}`);
        return [`a${n}`, [own.prompt(`Brief c${n}`), own.call(launch(`c${n + 1}`, 'helper'))]];
      }),
    );
    expect(reportText(reportOf(opening, { agents })).filter((line) => line.includes('Task c'))).toHaveLength(2001);
  });
});
