import { describe, expect, test } from 'vitest';
import { raisedInProject, raisedInRun, workspaceOf } from '../support/pipeline.js';
import { definition, launch, START, toolUse, transcript } from '../support/records.js';

const SECOND = 1000;
/** After every record that these tests write before a launch. */
const CREATED_AT = START + 60 * SECOND;
const LIVE = { kind: 'live', status: 'working' };

const worktree = (fields) => ({
  name: 'agent-a1',
  path: '/home/dev/shop/.claude/worktrees/agent-a1',
  createdAt: CREATED_AT,
  inUse: false,
  unseenCount: 0,
  unseenCommits: [],
  ...fields,
});
const did = (t, id, tool, input, fields) => [t.call(toolUse(id, tool, input)), t.answer(id, 'ok', fields)];
const edit = (t, file_path = '/home/dev/shop/vat.py', fields = {}) => did(t, 'e1', 'Edit', { file_path }, fields);
const bash = (t, command) => did(t, 'b1', 'Bash', { command });
const audit = (t, input = { isolation: 'worktree' }) => [
  t.call(launch('c1', 'auditor', input)),
  t.launched('c1', 'a1'),
];
const raised = (code, build, git, options) =>
  raisedInRun(code, build(transcript()).flat(), { workspace: workspaceOf({ git }), presence: LIVE, ...options });

const AUDITOR = [definition('auditor', { isolation: 'worktree' })];

describe('worktree-misses-changes', () => {
  const code = 'worktree-misses-changes';
  const uncommitted = (changedAt) => ({ uncommitted: [{ path: 'vat.py', changedAt }], worktrees: [worktree()] });

  test.each([
    ['a recorded edit', (t) => [edit(t), audit(t)]],
    ['an edit after the last commit', (t) => [bash(t, 'git commit -a'), edit(t), audit(t)]],
    ['an edit that was only looked at with git', (t) => [edit(t), bash(t, 'git stash list'), audit(t)]],
    ['an uncommitted file older than the worktree', (t) => [audit(t)], uncommitted(CREATED_AT - SECOND)],
  ])('is raised for a launch over %s', (_, build, git) => {
    expect(raised(code, build, git)).toMatchObject([
      { severity: 'warning', agentId: 'a1', message: expect.stringContaining('vat.py') },
    ]);
  });

  test.each([
    ['an edit that was committed', (t) => [edit(t), bash(t, 'git add . && git commit -m Fix'), audit(t)]],
    ['an edit committed from another terminal', (t) => [edit(t), audit(t)], { commitTimes: [START + SECOND] }],
    ['an edit that failed', (t) => [edit(t, undefined, { isError: true }), audit(t)]],
    ['an edit after the launch', (t) => [audit(t), edit(t)]],
    ['an edit outside the project', (t) => [edit(t, '/home/dev/notes.md'), audit(t)]],
    ['an edit to an ignored file', (t) => [edit(t, 'build/out.js'), audit(t)], { ignored: ['build/'] }],
    ['a subagent that is not isolated', (t) => [edit(t), audit(t, {})]],
    ['an uncommitted file newer than the worktree', (t) => [audit(t)], uncommitted(CREATED_AT + SECOND)],
  ])('is not raised for %s', (_, build, git) => {
    expect(raised(code, build, git)).toEqual([]);
  });

  test('is only a note in a project, and needs both an isolated agent and uncommitted work', () => {
    const dirty = (path) => ({ uncommitted: [{ path }] });
    expect(raisedInProject(code, { agents: AUDITOR, git: dirty('vat.py') })).toMatchObject([{ severity: 'info' }]);
    expect(raisedInProject(code, { agents: AUDITOR, git: dirty('.claude/agents/auditor.md') })).toEqual([]);
    expect(raisedInProject(code, { agents: [definition('auditor')], git: dirty('vat.py') })).toEqual([]);
  });
});

describe('worktree-misses-commits', () => {
  const code = 'worktree-misses-commits';
  const lacking = (at) => ({
    worktrees: [worktree({ unseenCount: 1, unseenCommits: [{ hash: 'abc1234', subject: 'Fix', at }] })],
  });

  test('is raised for a commit from before the worktree, and not for one made since', () => {
    expect(raised(code, (t) => [audit(t)], lacking(CREATED_AT - SECOND))).toMatchObject([
      { severity: 'warning', agentId: 'a1', fix: expect.stringContaining('worktree.baseRef') },
    ]);
    expect(raised(code, (t) => [audit(t)], lacking(CREATED_AT + SECOND))).toEqual([]);
  });

  test('is raised from the records once the worktree is gone', () => {
    const head = (thread, commit) =>
      thread.row('attachment', {
        attachment: { type: 'session_context', context: { gitStatus: `Recent commits:\n${commit} Work` } },
      });
    const startingAt = (commit) => {
      const t = transcript();
      const main = [head(t, 'aaaaaaa'), ...bash(t, 'git commit -a'), ...audit(t)];
      return raisedInRun(code, main, { agents: { a1: [head(t.subagent('a1', { cwd: worktree().path }), commit)] } });
    };
    expect([startingAt('aaaaaaa').length, startingAt('bbbbbbb').length]).toEqual([1, 0]);
  });

  test('is raised in a project with unpushed commits, until baseRef is head', () => {
    const count = (unpushed, project) => raisedInProject(code, { agents: AUDITOR, git: { unpushed }, project }).length;
    expect([count(2), count(0), count(2, { worktree: { baseRef: 'head' } })]).toEqual([1, 0, 0]);
  });
});

describe('a subagent that asked for a worktree', () => {
  function codesFor(work, options) {
    const t = transcript();
    const main = [...edit(t), ...audit(t)];
    const agents = { a1: work(t.subagent('a1', options)) };
    return ['isolation-missing', 'worktree-misses-changes'].filter(
      (code) => raisedInRun(code, main, { agents }).length,
    );
  }
  const edits = (agent) => did(agent, 'e2', 'Edit', { file_path: 'cart.py' });

  test("is told of if it edits the session's checkout, where it misses nothing", () => {
    expect(codesFor(edits)).toEqual(['isolation-missing']);
    expect(codesFor((agent) => did(agent, 'r1', 'Read', { file_path: 'cart.py' }))).toEqual([]);
  });

  test('may edit in its worktree', () => {
    expect(codesFor(edits, { cwd: worktree().path })).toEqual(['worktree-misses-changes']);
  });
});

describe('worktree-left-behind', () => {
  const code = 'worktree-left-behind';
  const git = { worktrees: [worktree()] };
  const finished = (t) => [audit(t), t.finished('a1')];

  test('is raised once its subagent has finished, and the client has had time to remove it', () => {
    expect(raised(code, finished, git)).toMatchObject([{ severity: 'info', agentId: 'a1' }]);
    expect(raised(code, finished, git, { now: START + 3 * SECOND })).toEqual([]);
    expect(raised(code, (t) => [audit(t)], git)).toEqual([]);
  });

  test("is not raised in a project for a person's own worktree, or one that is in use", () => {
    const count = (fields) => raisedInProject(code, { git: { worktrees: [worktree(fields)] } }).length;
    expect([count(), count({ name: 'spike' }), count({ inUse: true })]).toEqual([1, 0, 0]);
  });

  test('quotes its path for the shell', () => {
    const [{ fix }] = raisedInProject(code, { git: { worktrees: [worktree({ path: "/a b/it's" })] } });
    expect(fix).toContain(`git worktree remove '/a b/it'\\''s'`);
  });
});
