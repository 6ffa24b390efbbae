import { describe, expect, test } from 'vitest';
import { jsonOf, withSubagent, workspaceOf } from '../support/pipeline.js';
import { definition, HAIKU, launch, log, OPUS, SONNET, START, toolUse, transcript } from '../support/records.js';

const LIVE = { presence: { kind: 'live', status: 'working' } };
const usd = (amount) => expect.closeTo(amount, 9);

describe('a background subagent', () => {
  const statusAfter = (build, options = LIVE) => {
    const t = transcript();
    const records = [t.prompt(), t.call(launch('c1', 'mapa')), t.launched('c1', 'a1'), ...build(t)];
    return jsonOf(records, options).subagents.map(({ status }) => status);
  };
  const wake = (t) => [
    t.call(toolUse('c2', 'SendMessage', { to: 'a1' })),
    t.answer('c2', 'ok', { toolUseResult: { resumedAgentId: 'a1' } }),
  ];

  test.each([
    ['completed', 'completed'],
    ['failed', 'failed'],
    ['killed', 'stopped'],
  ])('whose notification says %s is %s', (word, status) => {
    expect(statusAfter((t) => [t.finished('a1', word)])).toEqual([status]);
  });

  test('runs however quiet it is, and is lost once its session is over', () => {
    expect(statusAfter(() => [], { ...LIVE, now: START + 864e5 })).toEqual(['running']);
    expect(statusAfter((t) => [t.costState(1)], {})).toEqual(['lost']);
  });

  test('runs again when woken, though its old notification is delivered late', () => {
    expect(statusAfter((t) => [t.finished('a1'), ...wake(t), t.prompt(t.finished('a1').content)])).toEqual(['running']);
  });

  test("is not finished by a notification in a tool's output, or one that the person pastes", () => {
    const quoted = (t) => [t.call(toolUse('c2', 'Read')), t.answer('c2', t.finished('a1').content)];
    const pasted = (t) => [t.prompt(t.finished('a1').content, { origin: { kind: 'human' } })];
    expect([...statusAfter(quoted), ...statusAfter(pasted)]).toEqual(['running', 'running']);
  });

  test('whose file is missing has no cost, and makes the total a floor', () => {
    const { main } = withSubagent(transcript(), launch('c1', 'mapa'));
    expect(jsonOf(main)).toMatchObject({
      subagents: [{ id: 'a1', type: 'mapa', status: 'completed', model: null, costUsd: null }],
      cost: { totalUsd: usd(0.09), basis: 'floor' },
      advisor: { basis: 'floor' },
    });
  });
});

describe('what is no subagent', () => {
  test('a shell task', () => {
    const job = log();
    const started = job.system('task_started', { task_id: 'b1', task_type: 'local_bash', tool_use_id: 'c1' });
    expect(jsonOf([job.init(), job.call(toolUse('c1', 'Bash')), started]).subagents).toEqual([]);
  });

  test('a launch that was denied, or failed its validation', () => {
    const t = transcript();
    const denied = [t.call(launch('c1', 'x')), t.denial('c1', 'Permission to use Agent with x has been denied.')];
    const invalid = [t.call(launch('c2', 'x')), t.denial('c2', '<tool_use_error>InputValidationError')];
    expect(jsonOf([...denied, ...invalid]).subagents).toEqual([]);
  });

  test('a warm-up or a compaction, whose cost is under other', () => {
    const t = transcript({ version: '2.0.77' });
    const own = (id, brief) => [t.subagent(id).prompt(brief), t.subagent(id).reply({ model: HAIKU })];
    const agents = { a1: own('a1', 'Warmup'), 'acompact-1': own('acompact-1', 'Summarise') };
    const { subagents, cost } = jsonOf([t.prompt(), t.reply()], { agents });
    expect([subagents, cost.byRole.other]).toEqual([[], usd(0.03)]);
  });
});

describe('older layouts', () => {
  const task = (id) => ({ ...launch(id, 'general-purpose'), name: 'Task' });

  test('client 1.0 interleaves unnamed subagents in the main file', () => {
    const t = transcript({ version: '1.0.108' });
    const [first, second] = [t.subagent(undefined), t.subagent(undefined)];
    const { subagents, main, cost } = jsonOf(
      [
        t.prompt(),
        t.reply({ model: OPUS, content: [task('c1'), task('c2')] }),
        second.prompt('Brief c2'),
        first.prompt('Brief c1'),
        first.reply({ model: HAIKU }),
        second.reply(),
        t.answer('c1'),
        first.row('progress'),
      ],
      LIVE,
    );
    expect(subagents.toSorted((a, b) => a.description.localeCompare(b.description))).toMatchObject([
      { description: 'Task c1', model: HAIKU, status: 'completed', costUsd: usd(0.015) },
      { description: 'Task c2', model: SONNET, status: 'running', costUsd: usd(0.045) },
    ]);
    expect([main.model, cost.byRole.main]).toEqual([OPUS, usd(0.075)]);
  });

  test('client 2.0 ties a file to its launch by the brief alone', () => {
    const t = transcript({ version: '2.0.75' });
    const agent = t.subagent('a1');
    const main = [t.prompt(), t.call(task('c1'))];
    const agents = { a1: [agent.prompt('Brief c1'), agent.reply({ model: HAIKU })] };
    expect(jsonOf(main, { agents, presence: { kind: 'gone' } }).subagents).toMatchObject([
      { id: 'a1', type: 'general-purpose', description: 'Task c1', model: HAIKU, status: 'lost' },
    ]);
  });
});

describe('in a log', () => {
  const launched = (job) => [
    job.init(),
    job.call(launch('c1', 'mapa')),
    job.system('task_started', { task_id: 'a1', task_type: 'local_agent', tool_use_id: 'c1' }),
  ];

  test('a foreground subagent shows no reply, but its result names its model', () => {
    const job = log();
    const tool_use_result = { status: 'completed', agentId: 'a1', resolvedModel: HAIKU };
    expect(
      jsonOf([...launched(job), job.answer('c1', 'ok', { tool_use_result }), job.result()]).subagents,
    ).toMatchObject([{ id: 'a1', model: HAIKU, status: 'completed', costUsd: null }]);
  });

  test('a background subagent outlives the first result', () => {
    const job = log();
    const records = [...launched(job), job.answer('c1', 'Async agent launched'), job.result()];
    expect(jsonOf(records)).toMatchObject({ session: { status: 'working' }, subagents: [{ status: 'running' }] });
    records.push(job.system('task_notification', { task_id: 'a1', status: 'completed' }));
    expect(jsonOf(records)).toMatchObject({ session: { status: 'ended' }, subagents: [{ status: 'completed' }] });
  });
});

test("today's definition explains a model only if it gives the one that replied", () => {
  const workspace = workspaceOf({ agents: [definition('mapa', { model: 'haiku' })] });
  const sourceOn = (model) => {
    const { main, agents } = withSubagent(transcript(), launch('c1', 'mapa'), { model });
    return jsonOf(main, { agents, workspace }).subagents[0].modelSource;
  };
  expect([HAIKU, OPUS].map(sourceOn)).toEqual(['definition', 'unknown']);
});
