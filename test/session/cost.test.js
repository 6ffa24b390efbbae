// A default reply costs $0.045, and a default consultation $0.15.
import { describe, expect, test } from 'vitest';
import { repliesOf } from '../../src/analysis/report/replies.ts';
import { costLines } from '../../src/outputs/text.ts';
import { jsonOf, reportOf, withSubagent } from '../support/pipeline.js';
import * as records from '../support/records.js';
import { scratch } from '../support/scratch.js';

const { advice, askAdvisor, bill, HAIKU, launch, log, OPUS, OTHER_SESSION, SONNET, transcript, usage } = records;
const usd = (amount) => expect.closeTo(amount, 9);
const roles = ({ main = 0, advisor = 0, subagents = 0, other = 0 }) => ({
  main: usd(main),
  advisor: usd(advisor),
  subagents: usd(subagents),
  other: usd(other),
});
const costOf = (build, options) => jsonOf(build(transcript()), options).cost;

/** The closing total of a client that made `count` usual requests. */
const exit = (t, count) => t.costState(count * 0.045, { [SONNET]: bill(count * 0.045, count * 1e4, count * 1e3) });

describe('replies', () => {
  test('count once, at their largest usage', () => {
    const early = { id: 'm1', tokens: [10_000, 1], stop: null };
    expect(costOf((t) => [t.reply(early), t.reply({ id: 'm1' }), t.reply(early)])).toMatchObject({
      totalUsd: usd(0.045),
      reportedUsd: null,
      basis: 'computed',
    });
  });

  test('without final usage give a floor', () => {
    const cost = costOf((t) => [t.reply({ tokens: [10_000, 0], stop: null })]);
    expect(cost).toMatchObject({ totalUsd: usd(0.03), basis: 'floor' });
  });

  test("that a subagent's file repeats stay the main thread's", () => {
    const t = transcript();
    const { main, agents } = withSubagent(t, launch('c1', 'fork'), { model: HAIKU });
    const copy = t.subagent('a1').reply({ id: main[0].message.id });
    const { cost, subagents } = jsonOf(main, { agents: { a1: [...agents.a1, copy] } });
    expect(cost.byRole).toEqual(roles({ main: 0.09, subagents: 0.015 }));
    expect(subagents[0].costUsd).toEqual(usd(0.015));
  });

  test.each(['sessionId', 'requestSessionId'])("that bear another session's %s are never priced", (key) => {
    const cost = costOf((t) => [t.reply({ [key]: OTHER_SESSION }), t.prompt(), t.reply(), t.costState(0.5)]);
    expect(cost).toMatchObject({ totalUsd: 0.5, runUsd: usd(0.045), byRole: roles({ main: 0.045, other: 0.455 }) });
  });

  test('pay a cent for each web search', () => {
    const reply = transcript().reply();
    reply.message.usage.server_tool_use = { web_search_requests: 3 };
    expect(jsonOf([reply]).cost.totalUsd).toEqual(usd(0.075));
  });
});

describe("the client's total", () => {
  test('stands, with what no reply explains under other', () => {
    const cost = costOf((t) => [t.reply(), t.costState(0.06, { [SONNET]: bill(0.045), [HAIKU]: bill(0.01) })]);
    expect(cost).toMatchObject({ totalUsd: 0.06, basis: 'reported', byRole: roles({ main: 0.045, other: 0.015 }) });
    expect(cost.byModel).toEqual({ [SONNET]: usd(0.045), [HAIKU]: usd(0.01), unknown: usd(0.005) });
  });

  test('has later replies added to it', () => {
    const cost = costOf((t) => [t.reply(), t.costState(0.06), t.prompt(), t.reply()]);
    expect(cost).toMatchObject({ totalUsd: usd(0.105), reportedUsd: 0.06, basis: 'computed' });
  });

  test('is never added to another, nor replaced by a zero', () => {
    const build = (t) => [t.reply(), t.costState(0.05), t.prompt(), t.reply(), t.costState(0.1), t.costState(0)];
    expect(costOf(build)).toMatchObject({ totalUsd: 0.1, basis: 'reported' });
  });

  test("covers a subagent's replies up to the main transcript's next timed row", () => {
    const t = transcript();
    const agent = t.subagent('a1');
    const [main, own] = [[t.call(launch('c1', 'x')), t.launched('c1', 'a1'), t.costState(0.1)], [agent.reply()]];
    main.push(t.prompt());
    own.push(agent.reply({ model: HAIKU }));
    expect(jsonOf(main, { agents: { a1: own } }).cost.totalUsd).toEqual(usd(0.115));
  });

  describe('of several processes', () => {
    const turns = (t, count) => Array.from({ length: count }, () => [t.prompt(), t.reply()]).flat();
    const compact = (t) => t.system('compact_boundary');

    test.each([
      ['one was killed', 5, (t) => [turns(t, 3), turns(t, 1), exit(t, 1), turns(t, 1), exit(t, 2)]],
      ['one was killed, and a later one compacted', 3, (t) => [turns(t, 2), exit(t, 1), compact(t), exit(t, 2)]],
      ['a short one ran inside a long one', 11, (t) => [turns(t, 10), turns(t, 1), exit(t, 1), exit(t, 10)]],
      ['a long one ran inside a short one', 6, (t) => [turns(t, 2), turns(t, 4), exit(t, 4), exit(t, 2)]],
      ['two resumed one total', 13, (t) => [turns(t, 10), exit(t, 10), turns(t, 3), exit(t, 12), exit(t, 11)]],
      ['one was only left open', 12, (t) => [turns(t, 10), exit(t, 10), turns(t, 2), exit(t, 12), exit(t, 10)]],
    ])('holds each request once where %s', (_, requests, build) => {
      expect(costOf((t) => build(t).flat()).totalUsd).toEqual(usd(requests * 0.045));
    });
  });

  test('scales down replies that come to more', () => {
    const cost = costOf((t) => [t.consult(), t.costState(0.039)]);
    expect(cost.byRole).toEqual(roles({ main: 0.009, advisor: 0.03 }));
  });

  test('prices a reply as the model asked for, and files it under the one that replied', () => {
    const build = (t) => [t.reply({ model: HAIKU, requestedModel: OPUS }), t.costState(0.075, { [OPUS]: bill(0.075) })];
    expect(costOf(build).byRole).toEqual(roles({ main: 0.075 }));
    expect(costOf(build).byModel).toEqual({ [HAIKU]: usd(0.075) });
    expect(repliesOf(reportOf(build(transcript())))).toMatchObject([{ model: HAIKU, usd: usd(0.075) }]);
  });

  test('billed one-hour cache writes as five-minute ones up to 2.1.152', () => {
    const mainUsd = (version) => {
      const t = transcript({ version });
      return jsonOf([t.reply({ tokens: [0, 0, 0, 0, 100_000] }), t.costState(1)]).cost.byRole.main;
    };
    expect(['2.1.152', '2.1.153'].map(mainUsd)).toEqual([usd(0.375), usd(0.6)]);
  });

  test('from the status line is taken only when it is the larger', () => {
    const given = (totalUsd) => costOf((t) => [t.reply()], { statusLine: { totalUsd, planLimits: [] } });
    expect(given(0.06)).toMatchObject({ totalUsd: 0.06, basis: 'reported' });
    expect(given(0.01)).toMatchObject({ totalUsd: usd(0.045), basis: 'computed' });
  });

  test('from the status line ran on over /clear up to 2.1.210', () => {
    const totalOn = (version) => {
      const t = transcript({ version });
      return jsonOf([t.command('clear'), t.prompt(), t.reply()], { statusLine: { totalUsd: 1, planLimits: [] } }).cost
        .totalUsd;
    };
    expect(['2.1.210', '2.1.211'].map(totalOn)).toEqual([usd(0.045), 1]);
    const unwritten = { version: '2.1.210', totalUsd: 1, isContextEmpty: true, planLimits: [] };
    expect(jsonOf([], { statusLine: unwritten }).cost.totalUsd).toBe(0);
  });

  test('is a floor for a live client that works and has written nothing', () => {
    const basisWhile = (status) => jsonOf([], { presence: { kind: 'live', status } }).cost.basis;
    expect(['working', 'idle'].map(basisWhile)).toEqual(['floor', 'computed']);
  });

  test('is a floor for an empty log', async () => {
    const home = scratch();
    const { runs } = await home.json([
      'compare',
      home.write('empty.jsonl', ''),
      home.write('job.jsonl', [log().result()]),
    ]);
    expect(runs[0]).toMatchObject({ cost: { basis: 'floor' }, advisor: { basis: 'floor' } });
  });
});

describe('the advisor', () => {
  test('holds every consultation, whoever asked', () => {
    const t = transcript();
    const { main, agents } = withSubagent(t, launch('c1', 'mapa'));
    const report = jsonOf([...main, t.consult()], { agents: { a1: [...agents.a1, t.subagent('a1').consult()] } });
    expect(report.cost.byRole).toEqual(roles({ main: 0.135, advisor: 0.3, subagents: 0.09 }));
    expect(report.advisor).toMatchObject({ total: 2, fromMain: 1, fromSubagents: 1, basis: 'exact' });
    expect(report.advisor.consultations[1]).toMatchObject({ agentId: 'a1', model: OPUS, costUsd: usd(0.15) });
    expect(report.subagents).toMatchObject([{ costUsd: usd(0.09), consultations: 1 }]);
  });

  test.each([
    ['readable', { type: 'advisor_result', text: 'Round last.' }],
    ['encrypted', { type: 'advisor_redacted_result', encrypted_content: 'xx' }],
    ['error', { type: 'advisor_tool_result_error', error_code: 'overloaded' }],
  ])('may be %s', (outcome, content) => {
    const reply = transcript().reply({ content: [askAdvisor('s1'), advice('s1', content)] });
    expect(jsonOf([reply]).advisor.consultations).toMatchObject([{ outcome }]);
  });

  test('is pending until it answers, and an error if the turn ends first', () => {
    const job = log();
    const asked = [job.init(), job.reply({ content: [askAdvisor('s1')], stop: null })];
    expect(jsonOf(asked).advisor.consultations).toMatchObject([{ outcome: 'pending', costUsd: null }]);
    expect(jsonOf([...asked, job.result()]).advisor.consultations).toMatchObject([{ outcome: 'error' }]);
  });

  test('is a floor in a bare result', () => {
    expect(jsonOf([log().result()]).advisor).toMatchObject({ total: 0, basis: 'floor' });
  });
});

describe('a log alone', () => {
  const placeholder = { tokens: [10_000, 1], stop: null };

  test("takes main from its results' usage, added up", () => {
    const job = log();
    const turn = (total) => [
      job.init(),
      job.reply(placeholder),
      job.result({ total_cost_usd: total, modelUsage: { [SONNET]: bill(total, 30_000, 3000) } }),
    ];
    expect(jsonOf([...turn(0.05), ...turn(0.1)]).cost.byRole).toEqual(roles({ main: 0.09, other: 0.01 }));
  });

  test('gives the advisor the one model that nobody else used', () => {
    const job = log();
    const modelUsage = { [SONNET]: bill(0.045, 10_000, 1000), [OPUS]: bill(0.15, 20_000, 2000) };
    const reply = job.reply({ ...placeholder, content: [askAdvisor('s1'), advice('s1')] });
    const { cost, advisor } = jsonOf([job.init(), reply, job.result({ total_cost_usd: 0.195, modelUsage })]);
    expect(cost.byRole).toEqual(roles({ main: 0.045, advisor: 0.15 }));
    expect(advisor.consultations).toMatchObject([{ model: OPUS }]);
  });

  test('takes final usage from partial messages', () => {
    const job = log();
    const event = (fields) => job.row('stream_event', { event: fields });
    const { cost } = jsonOf([
      job.init(),
      event({ type: 'message_start', message: { usage: usage(10_000, 1) } }),
      job.reply(placeholder),
      event({ type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { output_tokens: 1000 } }),
    ]);
    expect(cost).toMatchObject({ totalUsd: usd(0.045), basis: 'computed' });
  });

  test('that was resumed counts only its own run in runUsd', () => {
    const result = log().result({
      total_cost_usd: 1.045,
      modelUsage: { [SONNET]: bill(1.045, 300_000, 9000) },
      model_usage_since_last_result: { [SONNET]: bill(0.045, 10_000, 1000) },
    });
    expect(jsonOf([result]).cost).toMatchObject({ runUsd: usd(0.045), byRole: roles({ main: 0.045, other: 1 }) });
  });

  test("leaves the session before /clear out of runUsd, where an older client's total runs on", () => {
    const [before, after] = [log({ version: '2.1.177' }), log({ version: '2.1.177', sessionId: OTHER_SESSION })];
    const { cost } = jsonOf([
      ...[before.init(), before.reply(placeholder), before.result()],
      ...[after.init(), after.result({ usage: usage(0, 0) }), after.init(), after.reply(placeholder)],
      after.result({ total_cost_usd: 0.09, modelUsage: { [SONNET]: bill(0.09, 20_000, 2000) } }),
    ]);
    expect(cost).toMatchObject({ totalUsd: 0.09, runUsd: usd(0.045), basis: 'reported' });
  });

  test('from before modelUsage still has its total', () => {
    const job = log({ version: undefined });
    const old = { modelUsage: undefined, permission_denials: undefined, total_cost_usd: 0.05 };
    const { cost } = jsonOf([job.init(), job.reply(placeholder), job.result(old)]);
    expect(cost).toMatchObject({ totalUsd: 0.05, basis: 'reported', byRole: roles({ main: 0.045, other: 0.005 }) });
  });
});

test('a relay that numbers its replies afresh has each of them counted', () => {
  const t = transcript();
  const turn = (input) => [
    t.prompt(),
    t.call(records.toolUse(`c${input}`, 'Read'), { id: 'msg_1', tokens: [input, 0] }),
    t.answer(`c${input}`),
    t.reply({ id: 'msg_2', tokens: [2 * input, 0] }),
  ];
  const { turns } = jsonOf([...turn(10_000), ...turn(30_000)]);
  expect(turns.map(({ costUsd }) => costUsd)).toEqual([expect.closeTo(0.09, 9), expect.closeTo(0.27, 9)]);
});

test("a log takes nothing of its transcript that another client wrote after the log's closing total", () => {
  const [t, job] = [transcript(), log()];
  const disk = [t.prompt(), t.reply({ id: 'own' }), exit(t, 1), t.reply(), t.reply(), exit(t, 2)];
  const { cost } = jsonOf([job.init(), job.reply({ id: 'own' }), job.result()], { disk });
  expect(cost).toMatchObject({ runUsd: 0.045, basis: 'reported' });
});

test('two runs under one id are added where the second says that its total is all its own', () => {
  const job = log();
  const run = () => [
    job.init(),
    job.reply({ tokens: [10_000, 1], stop: null }),
    job.result({ model_usage_since_last_result: { [SONNET]: bill(0.045, 10_000, 1000) } }),
  ];
  expect(jsonOf([...run(), ...run()]).cost).toMatchObject({ totalUsd: 0.09, runUsd: 0.09, basis: 'reported' });
});

test("a plan limit in the input gives way to line's only in a live session, once it has reset", () => {
  const t = transcript();
  const rows = [
    t.prompt(),
    t.apiError('Limit reached', { quotaLimits: { rateLimitType: 'five_hour', resetsAt: 1e9 } }),
  ];
  const keptLimits = [{ window: 'five_hour', used: 0.2, resetsAt: 4e12 }];
  const usedIf = (presence) => jsonOf(rows, { keptLimits, presence }).planLimits.map(({ used }) => used);
  expect([usedIf({ kind: 'gone' }), usedIf({ kind: 'live', status: 'idle' })]).toEqual([[1], [0.2]]);
});

test('a report says that an agent started from the shell is not in its total', () => {
  const t = transcript();
  const rows = [
    t.prompt(),
    t.call(records.toolUse('c1', 'Bash', { command: 'claude -p Review | tail' })),
    t.answer('c1'),
  ];
  expect(costLines(reportOf(rows)).at(-1)).toContain('1 agent started from the shell');
});
