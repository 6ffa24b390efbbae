// Runs to draw, each built from records and read by the real pipeline.
import { reportOf, workspaceOf } from '../support/pipeline.js';
import {
  advice,
  askAdvisor,
  definition,
  HAIKU,
  launch,
  log,
  OPUS,
  START,
  toolUse,
  transcript,
} from '../support/records.js';

const MINUTE = 60_000;
const WORKTREE = '/home/dev/shop/.claude/worktrees/agent-a3';
const WORKING = { kind: 'live', status: 'working' };

const shop = () =>
  workspaceOf({
    trusted: false,
    project: { advisorModel: 'opus', permissions: { allow: ['Bash(npm test)'] } },
    agents: [definition('mapa', { model: 'haiku' }), definition('auditor', { model: 'sonnet', isolation: 'worktree' })],
    git: {
      uncommitted: [{ path: 'vat.py', changedAt: START }],
      worktrees: [
        {
          name: 'agent-a3',
          path: WORKTREE,
          branch: 'worktree-agent-a3',
          createdAt: START + 20_000,
          inUse: true,
          unseenCount: 1,
          unseenCommits: [{ hash: '3f9c2d1', subject: 'Add the rates', at: START + 25_000 }],
        },
      ],
    },
  });

/** Something in every pane: a nested subagent, advice from two askers, a cache miss, a worktree and a denial. */
export function busyRun({ title = 'Fix the VAT rounding', task = 'Map the repository', ...options } = {}) {
  const t = transcript();
  const [mapa, child, auditor] = [t.subagent('a1'), t.subagent('a2'), t.subagent('a3', { cwd: WORKTREE })];
  const main = [t.prompt('Fix the VAT.', { permissionMode: 'acceptEdits' }), t.title(title)];
  main.push(
    t.call(launch('c1', 'mapa', { description: task }), { tokens: [10, 300, 0, 30_000] }),
    t.launched('c1', 'a1'),
  );
  const agents = {
    a1: [mapa.prompt('Brief c1'), mapa.call(launch('c2', 'Explore', { model: 'haiku' }), { model: HAIKU })],
    a2: [child.prompt('Brief c2'), child.reply({ model: HAIKU })],
  };
  agents.a1.push(mapa.answer('c2'), mapa.consult({ model: HAIKU }));
  main.push(
    t.finished('a1'),
    t.reply({ model: HAIKU, tokens: [400, 12] }),
    t.consult({ advisorTokens: [60_000, 4000], stop: 'tool_use' }),
    t.system('compact_boundary', { compactMetadata: { postTokens: 4000 } }),
    t.call(toolUse('e1', 'Edit', { file_path: '/home/dev/shop/vat.py' }), { tokens: [10, 500, 0, 40_000] }),
    t.answer('e1'),
    t.call(toolUse('r1', 'Read', { file_path: '/home/dev/shop/vat.py' }), { tokens: [10, 100, 0, 41_000] }),
    t.answer('r1'),
    t.call(launch('c3', 'auditor', { description: 'Audit the fix' }), { tokens: [10, 200, 41_000, 1000] }),
  );
  agents.a3 = [
    auditor.prompt('Brief c3'),
    auditor.call(toolUse('b1', 'Bash', { command: 'npm test' })),
    auditor.denial('b1'),
    auditor.call(toolUse('g1', 'Grep', { pattern: 'with_vat' })),
  ];
  return reportOf(main, { agents, workspace: shop(), presence: WORKING, now: START + 30_000, ...options });
}

export function quietRun(options) {
  const t = transcript();
  const presence = { kind: 'live', status: 'idle' };
  return reportOf([t.prompt('Say hello'), t.reply()], { workspace: workspaceOf(), presence, ...options });
}

/** A job's log from another machine, which asked for Opus, got Haiku, and failed with advice outstanding. */
export function failedRun(options) {
  const job = log();
  const refused = advice('s1', { type: 'advisor_tool_result_error', error_code: 'overloaded' });
  return reportOf(
    [
      job.init(OPUS),
      job.call(toolUse('r1', 'Read'), { model: OPUS }),
      job.reply({ model: HAIKU, content: [askAdvisor('s1'), refused] }),
      job.row('rate_limit_event', {
        rate_limit_info: {
          status: 'allowed_warning',
          rateLimitType: 'five_hour',
          utilization: 0.93,
          resetsAt: START + 90 * MINUTE,
        },
      }),
      job.result({ is_error: true, subtype: 'error_max_turns', total_cost_usd: 0.09, modelUsage: {} }),
    ],
    { budget: 0.05, ...options },
  );
}

/** A day with two long breaks, and 200 subagents in waves of five. */
export function longDay() {
  const [main, agents] = [[], {}];
  for (let wave = 0; wave < 40; wave++) {
    const t = transcript({ start: START + (wave * 4 + Math.floor(wave / 14) * 180) * MINUTE });
    const own = (record) => ({ ...record, uuid: `${wave}:${record.uuid}`, parentUuid: undefined });
    const ids = [0, 1, 2, 3, 4].map((index) => `w${wave}n${index}`);
    main.push(
      ...[
        t.prompt(),
        ...ids.flatMap((id) => [t.call(launch(`c${id}`, 'Explore'), { id }), t.launched(`c${id}`, id)]),
      ].map(own),
    );
    for (const id of ids) agents[id] = [own(t.subagent(id).reply({ id: `m${id}`, model: wave % 5 ? HAIKU : OPUS }))];
    main.push(...[...ids.map((id) => t.finished(id)), t.reply({ id: `end${wave}` })].map(own));
  }
  return reportOf(main, { agents, workspace: workspaceOf(), now: START + 600 * MINUTE });
}

/** The commonest session: no subagent, advisor or warning. It ends at a call to push, which is still open. */
export function everydayRecords() {
  const t = transcript();
  const fields = { gitBranch: 'fix-vat', effort: 'high' };
  let [count, context, written] = [0, 0, 18_000];
  const ask = (name, input, added = 300) => {
    const call = t.call(toolUse(`t${++count}`, name, input), {
      model: OPUS,
      tokens: [0, 120, context, written],
      ...fields,
    });
    [context, written] = [context + written, 120 + added];
    return call;
  };
  const step = (name, input, { added, output = 'ok', ...result } = {}) => [
    ask(name, input, added),
    t.answer(`t${count}`, output, { ...fields, ...result }),
  ];
  const edit = (name, lines) => {
    const filePath = `/home/dev/shop/${name}`;
    return step('Edit', { file_path: filePath }, { toolUseResult: { filePath, structuredPatch: [{ lines }] } });
  };
  const failing = () => step('Bash', { command: 'npm test' }, { output: 'Exit code 1\n2 tests failed', isError: true });
  const newTodos = [
    { content: 'Fix the rounding', status: 'completed' },
    { content: 'Run the tests', status: 'in_progress' },
    { content: 'Push', status: 'pending' },
  ];
  const records = [
    t.prompt('Ship the VAT fix', { permissionMode: 'default', ...fields }),
    ...step('Read', { file_path: '/home/dev/shop/vat.py' }, { added: 2000 }),
    ...step('mcp__db__query', { sql: 'select * from orders' }, { added: 96_000 }),
    ...step('TodoWrite', { todos: newTodos }, { toolUseResult: { oldTodos: [], newTodos } }),
    ...step('Bash', { command: 'npm run dev', run_in_background: true }, { toolUseResult: { backgroundTaskId: 'b1' } }),
    ...edit('vat.py', ['-RATE = 0.21', '+RATE = 0.22']),
    ...failing(),
    ...failing(),
    ...edit('test_vat.py', ['-old', '+new', '+newer']),
    ...step('Bash', { command: 'npm test' }),
    ask('Bash', { command: 'git push --force origin main' }),
  ];
  return { t, records };
}

export function everydayRun(options) {
  const presence = { kind: 'live', status: 'waiting', waitingFor: 'permission prompt', since: START + 20_000 };
  return reportOf(everydayRecords().records, { workspace: workspaceOf(), presence, now: START + 95_000, ...options });
}

/** The same once its turn has ended, with the background command still running. */
export function restingRun(options) {
  const { t, records } = everydayRecords();
  const content = [{ type: 'text', text: 'The fix is pushed. Shall I open a pull request for it?' }];
  const ending = [t.answer('t10'), t.reply({ model: OPUS, tokens: [0, 40, 119_000, 400], content })];
  const presence = { kind: 'live', status: 'idle', since: START + 22_000 };
  return reportOf([...records, ...ending], { workspace: workspaceOf(), presence, now: START + 3 * MINUTE, ...options });
}

/** Its second turn claims a success that its last check does not bear out. */
export function dubiousRun(options) {
  const t = transcript();
  const say = (text) => t.reply({ content: [{ type: 'text', text }] });
  const shell = (id, command, output = '') => [t.call(toolUse(id, 'Bash', { command })), t.answer(id, output)];
  const edit = (id, name) => {
    const filePath = `/home/dev/shop/${name}`;
    const toolUseResult = { filePath, structuredPatch: [{ lines: ['-old', '+new'] }] };
    return [t.call(toolUse(id, 'Edit', { file_path: filePath })), t.answer(id, 'ok', { toolUseResult })];
  };
  const records = [
    t.prompt('Why is the total a cent off?'),
    say('Each line is rounded.'),
    t.prompt('Fix it, and commit when the tests are green'),
    ...edit('e1', 'vat.js'),
    ...edit('e2', 'test/vat.test.js'),
    ...shell('rm', 'rm -rf data/old'),
    ...shell('tests', 'npm test | tail -5', '# tests 9\n# pass 7\n# fail 2'),
    ...shell('types', 'npx tsc'),
    ...shell('commit', 'git commit -am "Round VAT per line"', '[main 3f9c2d1] Round VAT per line'),
    say('**All tests pass**, and the fix in `vat.js` is committed.'),
  ];
  const presence = { kind: 'live', status: 'idle', since: START + 20_000 };
  return reportOf(records, { workspace: workspaceOf(), presence, now: START + 4 * MINUTE, ...options });
}
