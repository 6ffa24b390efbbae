import { describe, expect, test } from 'vitest';
import { activityOf } from '../../src/analysis/report/activity.ts';
import { cacheOf } from '../../src/analysis/report/cache-state.ts';
import { mainActivity } from '../../src/analysis/report/current-step.ts';
import { parseWhatIf, savingsOf } from '../../src/analysis/report/what-if.ts';
import { lineParts, plainLine } from '../../src/outputs/line.ts';
import { reportMarkdown } from '../../src/outputs/markdown.ts';
import { attachOnce } from '../../src/runtime/monitor/once.ts';
import { readCallText, readWholeText } from '../../src/runtime/sources/call-text.ts';
import { jsonOf, only, reportOf, withSubagent } from '../support/pipeline.js';
import { launch, log, OPUS, SESSION, START, toolUse, transcript } from '../support/records.js';
import { scratch } from '../support/scratch.js';

let calls = 0;
const bash = (id, command) => toolUse(id, 'Bash', { command, description: `Try ${id}` });
function use(t, name, input, result = 'ok', fields) {
  const id = `c${calls++}`;
  return [t.call(toolUse(id, name, input)), t.answer(id, result, fields)];
}
const fail = (t, times, command = 'npm test') =>
  Array.from({ length: times }, (_, n) =>
    use(t, 'Bash', { command, description: `Try ${n}` }, 'Exit code 1\nno', { isError: true }),
  ).flat();
const edit = (t) => use(t, 'Edit', { file_path: 'vat.py' });
const live = (status, waitingFor) => ({ presence: { kind: 'live', status, waitingFor } });

describe('the call that waits', () => {
  const started = (t, toolUseId) => t.row('call-started', { toolUseId });
  const two = (t) => [t.prompt(), t.reply({ content: [bash('first', 'make'), bash('second', 'git push')] })];

  test('is the second once the first is answered', () => {
    const t = transcript();
    const { session } = jsonOf([...two(t), started(t, 'first'), t.answer('first')], live('waiting'));
    expect(session.waitingOn).toEqual({ agentId: null, tool: 'Bash', input: 'git push' });
  });

  function withAgent(mainRows) {
    const t = transcript();
    const own = t.subagent('a1');
    const opening = [t.prompt(), t.call(launch('go', 'helper'))];
    const agents = { a1: [own.prompt('Brief go'), own.call(bash('own', 'rm -r build'))] };
    return reportOf([...opening, ...mainRows(t)], { agents, ...live('waiting', 'permission prompt') });
  }

  test("is a subagent's, and not the launch that waits on it", () => {
    const report = withAgent(() => []);
    expect([report.session.waitingOn.agentId, mainActivity(report)]).toEqual(['a1', 'helper: Bash rm -r build']);
  });

  test("is a subagent's while the main thread's own call runs", () => {
    const report = withAgent((t) => [t.launched('go', 'a1'), two(t)[1], started(t, 'first')]);
    expect([report.session.waitingOn.input, report.main.running.input]).toEqual(['rm -r build', 'make']);
  });

  test('is not named where two threads could be asking', () => {
    const report = withAgent((t) => [t.launched('go', 'a1'), t.call(bash('main', 'make'))]);
    expect(report.session.waitingOn).toBeUndefined();
    expect(mainActivity(report)).toBe('one of 2 calls: Bash make, helper: Bash rm -r build');
  });

  test('is none of a turn that was given up', () => {
    const t = transcript();
    expect(jsonOf([...two(t), t.prompt('Never mind')], live('waiting')).session.waitingOn).toBeNull();
  });
});

test('a silence is timed, with the retry that is recorded', () => {
  const t = transcript();
  const retry = t.system('api_error', { error: { formatted: '529 Overloaded' }, retryAttempt: 2, maxRetries: 10 });
  const report = reportOf([{ ...t.prompt(), timestamp: new Date(START).toISOString() }, retry], live('working'));
  expect(mainActivity(report, START + 45_000)).toBe('no reply for 45s, retry 2 of 10: 529 Overloaded');
});

describe('the context', () => {
  const read = (t, id, context, size) => [
    t.call(toolUse(id, 'Read', { file_path: id }), { tokens: [0, 100, context] }),
    t.answer(id, 'x'.repeat(size)),
  ];

  test('shares a growth by size, and shrinks in proportion', () => {
    const t = transcript();
    const first = t.reply({
      content: [toolUse('a', 'Read', { file_path: 'a' }), toolUse('b', 'Read', { file_path: 'b' })],
      tokens: [0, 1000, 10_000],
    });
    const rows = [
      t.prompt(),
      first,
      t.answer('a', 'x'.repeat(300)),
      t.answer('b', 'x'.repeat(100)),
      ...read(t, 'c', 19_000, 1),
      t.reply({ tokens: [0, 1, 9500] }),
    ];
    const { main } = jsonOf(rows);
    expect(main.contextParts).toEqual({ start: 5000, replies: 500, prompts: 0, tools: 4000 });
    expect(main.largestResults.map(({ input, tokens }) => [input, tokens])).toEqual([
      ['a', 3000],
      ['b', 1000],
    ]);
  });

  test('says what a result has cost to carry, and what a cold cache will', () => {
    const t = transcript();
    const report = reportOf([
      t.prompt(),
      ...read(t, 'big', 9900, 9),
      ...read(t, 'c', 110_000, 0),
      t.reply({ tokens: [0, 1, 110_000] }),
    ]);
    // 100,000 tokens written at $3.75 and read once at $0.30 a million; then all 110,000 written again.
    expect(report.main.largestResults[0].carriedUsd).toBeCloseTo(0.405, 9);
    expect(cacheOf(report).rebuildUsd).toBeCloseTo(0.4125, 9);
  });
});

describe('the work', () => {
  test('follows TodoWrite, and a task that is deleted', () => {
    const t = transcript();
    const todos = [
      { content: 'Fix', status: 'completed' },
      { content: 'Test', status: 'in_progress' },
    ];
    expect(jsonOf(use(t, 'TodoWrite', { todos })).work.tasks).toEqual([
      { subject: 'Fix', status: 'completed' },
      { subject: 'Test', status: 'in_progress' },
    ]);
    const made = [7, 8].flatMap((id) =>
      use(t, 'TaskCreate', { subject: `Part ${id}` }, `Task #${id} created successfully`),
    );
    const deleted = use(t, 'TaskUpdate', { taskId: '7', status: 'deleted' });
    const refused = use(t, 'TaskUpdate', { taskId: '8', status: 'completed' }, 'No', {
      toolUseResult: { success: false },
    });
    expect(jsonOf([...made, ...deleted, ...refused]).work.tasks).toEqual([{ subject: 'Part 8', status: 'pending' }]);
  });

  test('counts the lines of a new file, and leaves unknown those of an edit without a patch', () => {
    const t = transcript();
    const created = { toolUseResult: { type: 'create', content: 'a\nb\n', structuredPatch: [] } };
    const { files } = jsonOf([...use(t, 'Write', { file_path: '/tmp/new.py' }, 'ok', created), ...edit(t)]).work;
    expect(files).toEqual([
      { path: '/tmp/new.py', added: 2, removed: 0 },
      { path: 'vat.py', added: null, removed: null },
    ]);
  });

  test('loses a shell when its client exits', () => {
    const t = transcript();
    const rows = [
      t.prompt(),
      ...use(t, 'Bash', { command: 'serve' }, 'ok', { toolUseResult: { backgroundTaskId: 'b1' } }),
      t.reply(),
    ];
    const statusOf = (more) => jsonOf([...rows, ...more], live('idle')).work.shells[0].status;
    const killed = use(t, 'KillShell', {}, 'ok', { toolUseResult: { shell_id: 'b1' } });
    expect([[], killed, [t.costState(1), t.prompt()]].map(statusOf)).toEqual(['running', 'stopped', 'lost']);
  });

  test('forgets a failed MCP server once it has connected', () => {
    const job = log();
    const init = (status) => job.init(undefined, { mcp_servers: [{ name: 'db', status }] });
    const count = (rows) => only('mcp-server-failed', reportOf(rows).findings).length;
    expect(count([init('failed'), init('pending')])).toBe(1);
    expect(count([init('failed'), init('connected')])).toBe(0);
    expect(count([init('failed'), ...use(job, 'mcp__db__query', {})])).toBe(0);
  });

  test("shows a job's failed calls and last words in Markdown", () => {
    const t = transcript();
    const page = reportMarkdown(
      reportOf([t.prompt(), ...fail(t, 2), t.reply({ content: [{ type: 'text', text: 'I give up.' }] })]),
    ).join('\n');
    expect(page).toContain('- **Said:** `I give up.`');
    expect(page).toContain('| `main` | 2× | `Bash(npm test)` | `no` |');
  });
});

describe('the activity feed', () => {
  test('folds repeats, and interleaves threads by time', () => {
    const t = transcript();
    const own = t.subagent('a1');
    const before = [t.prompt('Go'), ...fail(t, 6), t.call(launch('go', 'helper'))];
    const agents = { a1: [own.prompt('Brief go'), ...edit(own)] };
    const entries = activityOf(
      reportOf([...before, t.launched('go', 'a1'), ...use(t, 'Read', { file_path: 'x' })], { agents }),
    );
    expect(entries.map(({ agentId, text, times, isFailure }) => [agentId, text, times, isFailure])).toEqual([
      [null, 'Go', 1, false],
      [null, 'npm test', 6, true],
      [null, 'Task go', 1, false],
      ['a1', 'vat.py', 1, false],
      [null, 'x', 1, false],
    ]);
  });

  test("reads a call's text from its file, but not under --redact", async () => {
    const home = scratch();
    const t = transcript({ cwd: home.cwd });
    const patch = { toolUseResult: { structuredPatch: [{ oldStart: 3, newStart: 3, lines: ['-a', '+b'] }] } };
    const path = home.write('run.jsonl', [
      t.prompt(),
      ...use(t, 'Edit', { file_path: 'vat.py', old_string: 'a', new_string: 'b' }, 'Updated', patch),
    ]);
    const lastEntry = async (redact) =>
      activityOf((await attachOnce(path, { home: home.clientHome, redact })).report(START)).at(-1);
    expect(readCallText(await lastEntry(false))).toEqual({
      input: 'file_path: vat.py',
      output: 'Updated',
      diff: ['@@ -3 +3 @@', '-a', '+b'],
    });
    const hidden = await lastEntry(true);
    expect([hidden.text, readCallText(hidden)]).toEqual(['[hidden]', {}]);
  });
});

describe('what if', () => {
  function crew(options) {
    const t = transcript();
    const { main, agents } = withSubagent(t, launch('c1', 'Explore'), { model: OPUS });
    return reportOf([t.prompt(), t.consult(), ...main], { agents, ...options });
  }

  test("a subagent's type beats `subagents`, and a name that spent nothing is told", () => {
    const { whatIf } = crew({ whatIf: parseWhatIf('subagents=opus, Explore=claude-haiku-4-5,advisor=off,Plan=haiku') });
    expect(whatIf).toMatchObject({ totalUsd: 0.15, byRole: { main: 0.135, advisor: 0, subagents: 0.015 } });
    expect(whatIf.note).toMatch(/other tokens.*no cost of subagents, Plan/);
  });

  test.each(['main', 'main=off', 'main=gpt-5', '=haiku'])('%s is refused', (flag) => {
    expect(() => crew({ whatIf: parseWhatIf(flag) })).toThrow(/--what-if/);
  });

  test('the largest savings are offered first', () => {
    expect(savingsOf(crew()).map(({ flag, savedUsd }) => [flag, savedUsd.toFixed(3)])).toEqual([
      ['advisor=off', '0.150'],
      ['Explore=sonnet', '0.045'],
    ]);
  });
});

describe("the plan's limits", () => {
  const MINUTE = 60_000;

  test('are reached at the pace of the last half hour', () => {
    const job = log();
    const reading = (minutes, utilization) =>
      job.row('rate_limit_event', {
        timestamp: new Date(START + minutes * MINUTE).toISOString(),
        rate_limit_info: { unifiedWindows: { five_hour: { utilization, resetsAt: (START + 240 * MINUTE) / 1000 } } },
      });
    const report = reportOf([job.init(), reading(1, 0.1), reading(60, 0.75), reading(70, 0.85)]);
    expect(report.planLimits).toMatchObject([{ window: 'five_hour', used: 0.85, fullAt: START + 85 * MINUTE }]);
    expect(plainLine(lineParts(report))).toContain('5 hours 85%');
  });

  test('are kept by `line` for the report, and a stale session does not lower them', async () => {
    const home = scratch();
    const t = transcript({ cwd: home.cwd });
    const path = home.write(home.transcriptPath(), [t.prompt(), t.reply()]);
    const resets_at = Math.round(Date.now() / 1000) + 3600;
    for (const used_percentage of [42, 30]) {
      await home.run(['line'], {
        input: {
          session_id: SESSION,
          transcript_path: path,
          rate_limits: { five_hour: { used_percentage, resets_at } },
        },
      });
    }
    expect((await home.json(['report', path])).planLimits).toMatchObject([
      { window: 'five_hour', used: 0.42, seenAt: expect.any(String) },
    ]);
  });
});

describe('the task list', () => {
  const create = (t, id, subject) => use(t, 'TaskCreate', { subject }, `Task #${id} created successfully`);
  const task = (id, subject, status = 'pending') => ({ id, subject, status });
  const reminder = (t, content) => [t.row('attachment', { attachment: { type: 'task_reminder', content } })];

  test.each([
    ['a listing', (t) => use(t, 'TaskList', {}, 'ok', { toolUseResult: { tasks: [task('3', 'C')] } }), ['C']],
    ['a listing as text', (t) => use(t, 'TaskList', {}, '#2 [pending] B [blocked by #3]\n#3 [pending] C'), ['B', 'C']],
    ['an empty listing', (t) => use(t, 'TaskList', {}, 'No tasks found'), []],
    ['a reminder', (t) => reminder(t, [task('3', 'C')]), ['C']],
    ['an update of a task that is gone', (t) => use(t, 'TaskUpdate', { taskId: '1' }, 'Task not found'), ['B']],
    ['a look-up of a task that is gone', (t) => use(t, 'TaskGet', { taskId: '2' }, 'Task not found'), ['A']],
    [
      'a look-up',
      (t) => use(t, 'TaskGet', { taskId: '3' }, 'ok', { toolUseResult: { task: task('3', 'C') } }),
      ['A', 'B', 'C'],
    ],
    ["another tool's output", (t) => use(t, 'Bash', { command: 'cat list' }, '#3 [pending] C'), ['A', 'B']],
  ])('after %s', (_, rowsOf, subjects) => {
    const t = transcript();
    const { tasks } = reportOf([t.prompt(), ...create(t, 1, 'A'), ...create(t, 2, 'B'), ...rowsOf(t)]).work;
    expect(tasks.map(({ subject }) => subject)).toEqual(subjects);
  });
});

test.each([
  ['stays dead', () => [], 1],
  ['answers again', (t) => use(t, 'mcp__db__query', {}), 0],
  ['answers with an error of its own', (t) => use(t, 'mcp__db__query', {}, 'No such table', { isError: true }), 0],
])('an MCP server that died and %s', (_, rowsOf, count) => {
  const t = transcript();
  const died = use(t, 'mcp__db__dump', {}, 'MCP error -32000: Connection closed', { isError: true });
  const lookAlike = use(t, 'WebFetch', {}, 'Connection closed', { isError: true });
  expect(only('mcp-server-failed', reportOf([...died, ...lookAlike, ...rowsOf(t)]).findings)).toHaveLength(count);
});

test.each([
  ['Monitor started (task b1, expires in 1m', '<event>[Monitor expired after 1m]</event>', 'stopped'],
  [
    'Command did not complete within its 1s timeout and was moved to the background (ID: b1).',
    '<status>failed</status>',
    'failed',
  ],
])('a shell is known by the text %s', (result, ending, status) => {
  const t = transcript();
  const started = use(t, 'Bash', { command: 'make' }, result);
  const ended = t.row('queue-operation', {
    content: `<task-notification><task-id>b1</task-id>${ending}</task-notification>`,
  });
  expect(reportOf([...started, ended]).work.shells).toMatchObject([{ command: 'make', status }]);
});

test('a path starts from the folder of its own row, and is given from where the session began', () => {
  const t = transcript();
  const editIn = (cwd, file_path) => {
    const id = `c${calls++}`;
    return [t.call(toolUse(id, 'Edit', { file_path }), { cwd }), t.answer(id)];
  };
  const edits = [
    ...editIn('/home/dev/shop/api', 'vat.py'),
    ...editIn('/home/dev/lib', 'tax.py'),
    ...editIn('/home/dev/lib', '../shop/api/vat.py'),
  ];
  const { files } = reportOf([t.prompt(), ...edits]).work;
  expect(files.map(({ path }) => path)).toEqual(['api/vat.py', '/home/dev/lib/tax.py']);
});

test("a subagent that began after a cd edits by the session's paths, and its brief is read whole", async () => {
  const home = scratch();
  const t = transcript({ cwd: home.cwd });
  const own = t.subagent('a1', { cwd: `${home.cwd}/api` });
  const main = [t.prompt(), t.call(launch('go', 'fixer', { prompt: 'Fix\nit' })), t.launched('go', 'a1')];
  const path = home.write(home.transcriptPath(), main);
  home.write(path.replace('.jsonl', '/subagents/agent-a1.jsonl'), [
    own.prompt('Fix\nit'),
    ...use(own, 'Edit', { file_path: 'vat.py' }),
  ]);
  const { work, subagents } = (await attachOnce(path, { home: home.clientHome })).report(START);
  expect([work.files[0].path, readWholeText(subagents[0].brief)]).toEqual(['api/vat.py', 'Fix\nit']);
});

test("a file in a worktree is not the checkout's file of that name", async () => {
  const home = scratch();
  const t = transcript({ cwd: home.cwd });
  const own = t.subagent('a1', { cwd: `${home.cwd}/.claude/worktrees/agent-a1` });
  const main = [t.prompt(), ...use(t, 'Edit', { file_path: 'vat.py' }), t.call(launch('go', 'fixer'))];
  const path = home.write(home.transcriptPath(), main);
  home.write(path.replace('.jsonl', '/subagents/agent-a1.jsonl'), use(own, 'Edit', { file_path: 'vat.py' }));
  const { files } = (await attachOnce(path, { home: home.clientHome })).report(START).work;
  expect(files.map(({ path }) => path)).toEqual(['vat.py', '.claude/worktrees/agent-a1/vat.py']);
});

test.each(['failed with exit code 3', 'failed with exit code 3.', 'script failed (exit 3)'])(
  'a background shell that %s has that code',
  (words) => {
    const t = transcript();
    const started = [
      t.call(toolUse('c1', 'Bash', { command: 'make' })),
      t.answer('c1', 'ok', { toolUseResult: { backgroundTaskId: 'b1' } }),
    ];
    const content = `<task-notification><task-id>b1</task-id><status>failed</status><summary>It ${words}</summary></task-notification>`;
    const { shells } = reportOf([t.prompt(), ...started, t.row('queue-operation', { content })]).work;
    expect(shells).toMatchObject([{ status: 'failed', exitCode: 3 }]);
  },
);
