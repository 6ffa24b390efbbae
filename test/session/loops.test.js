import { describe, expect, test } from 'vitest';
import { activityOf } from '../../src/analysis/report/activity.ts';
import { only, reportOf } from '../support/pipeline.js';
import { launch, log, toolUse, transcript } from '../support/records.js';

let calls = 0;
function use(t, name, input, result = 'ok', fields) {
  const id = `c${calls++}`;
  return [t.call(toolUse(id, name, input)), t.answer(id, result, fields)];
}
const times = (count, rowsOf) => Array.from({ length: count }, (_, n) => rowsOf(n)).flat();
const shell = (t, command, output) => use(t, 'Bash', { command }, output);
const failOnce = (t, command, error) =>
  use(t, 'Bash', { command, description: `Try ${calls}` }, error, { isError: true });
const fail = (t, count, command = 'node check.js') => times(count, () => failOnce(t, command, 'Exit code 1\nno'));
const around = (rowsOf) => (t) => [...fail(t, 3), ...rowsOf(t), ...fail(t, 3)];
const edit = (t) => use(t, 'Edit', { file_path: 'vat.py' });
const RED = 'Tests  2 failed | 7 passed (9)';

function reportOfTurn(rowsOf, options) {
  const t = transcript();
  return reportOf([t.prompt(), ...rowsOf(t), t.reply()], options);
}

describe('a call', () => {
  test.each([
    ['fails five times', (t) => fail(t, 5)],
    ['fails with other digits', (t) => times(5, (n) => failOnce(t, 'make', `Exit code 1\nno (${n * 7} ms)`))],
    ['fails in two ways by turns', (t) => times(10, (n) => failOnce(t, 'make', `Exit code 1\n${'ab'[n % 2]}`))],
    ['is denied five times', (t) => times(5, () => failOnce(t, 'git push', 'This command requires approval'))],
    [
      'is denied before its sleep',
      (t) => times(5, () => failOnce(t, 'sleep 1; make', 'This command requires approval')),
    ],
    ['fails before its sleep', (t) => fail(t, 5, 'make && sleep 1')],
    ['fails its check behind a pipe', (t) => times(5, () => shell(t, 'npx vitest run | tail', RED))],
    ['fails around a read', around((t) => use(t, 'Read', {}))],
    ['fails around a read-only command', around((t) => shell(t, 'git status && cat vat.py | head'))],
    ['fails around a failed check', around((t) => shell(t, 'npx vitest run | tail', RED))],
    ['fails around a command that ran before', (t) => [...shell(t, 'npm i'), ...around(() => shell(t, 'npm i'))(t)]],
    ['has failed five times before an edit', (t) => [...fail(t, 5), ...edit(t)]],
  ])('loops if it %s', (_, rowsOf) => {
    expect(only('agent-looping', reportOfTurn(rowsOf).findings)).toHaveLength(1);
  });

  test.each([
    ['fails four times', (t) => fail(t, 4)],
    ['is one of two', (t) => [...fail(t, 3), ...fail(t, 3, 'make')]],
    [
      'fails anew each time',
      (t) => times(5, (n) => failOnce(t, 'make', `Exit code 1\n${'-'.repeat(900)}${'abcde'[n]}`)),
    ],
    ['is cancelled', (t) => times(5, () => failOnce(t, 'make', '<tool_use_error>Sibling tool call errored'))],
    ['sleeps first', (t) => fail(t, 9, 'sleep 1 && curl localhost')],
    ['follows a sleep', (t) => times(9, () => [...shell(t, 'sleep 5'), ...fail(t, 1)])],
    ['succeeds between', around((t) => shell(t, 'node check.js'))],
    ['follows an edit', around(edit)],
    ['follows an edit in the shell', around((t) => shell(t, 'sed -i s/a/b/ vat.py'))],
    [
      'follows an edit whose test failed',
      around((t) => failOnce(t, 'sed -i s/a/b/ vat.py && npx vitest', `Exit code 1\n${RED}`)),
    ],
    ['follows a new command', around((t) => shell(t, 'npm install chalk'))],
    ['follows a prompt', around((t) => [t.prompt()])],
  ])('does not loop if it %s', (_, rowsOf) => {
    expect(reportOfTurn(rowsOf).loops).toEqual([]);
  });

  test.each([
    ['it succeeds', (t) => shell(t, 'node check.js')],
    ['the person prompts', (t) => [t.prompt()]],
  ])('has still looped once %s, but is warned of no more', (_, rowsOf) => {
    const { loops, findings } = reportOfTurn((t) => [...fail(t, 5), ...rowsOf(t)]);
    expect([loops.length, only('agent-looping', findings)]).toEqual([1, []]);
  });

  test('does not loop while a subagent edits', () => {
    const t = transcript();
    const own = t.subagent('a1');
    const before = [t.prompt(), ...fail(t, 3), t.call(launch('go', 'fixer'))];
    const agents = { a1: [own.prompt('Brief go'), ...edit(own), own.reply()] };
    expect(reportOf([...before, t.launched('go', 'a1', 'completed'), ...fail(t, 3)], { agents }).loops).toEqual([]);
  });

  test("does not loop while a subagent's subagent edits", () => {
    const t = transcript();
    const [child, grandchild] = [t.subagent('a1'), t.subagent('a2')];
    const before = [t.prompt(), ...fail(t, 3), t.call(launch('go', 'planner'))];
    const a1 = [child.prompt('Brief go'), child.call(launch('on', 'fixer'))];
    const a2 = [grandchild.prompt('Brief on'), ...edit(grandchild), grandchild.reply()];
    const main = [...before, t.launched('go', 'a1', 'completed'), ...fail(t, 3)];
    expect(reportOf(main, { agents: { a1, a2 } }).loops).toEqual([]);
  });

  test.each([
    ['a prompt', () => [], 0],
    ["a task's finish", (job) => [job.system('task_notification', { task_id: 'b1', status: 'completed' })], 1],
  ])('fails once in each turn of a log, which %s opens', (_, rowsOf, count) => {
    const job = log();
    const turns = times(5, () => [job.init(), ...fail(job, 1), job.reply(), job.result(), ...rowsOf(job)]);
    expect(reportOf(turns).loops).toHaveLength(count);
  });

  test('shows as failed if its check did, and a commit shows its subject', () => {
    const report = reportOfTurn((t) => [
      ...shell(t, 'npx vitest run | tail', RED),
      ...shell(t, 'git commit -m "Round last"', '[main 115b2d4] Round last\n 1 file changed'),
    ]);
    expect(activityOf(report).slice(1)).toMatchObject([
      { state: 'failed', isFailure: true, tally: '2 failed' },
      { state: 'done', commits: [{ sha: '115b2d4', subject: 'Round last' }] },
    ]);
    expect(report.work.failedCalls).toBe(0);
  });
});

describe('a Stop hook', () => {
  const feedback = (t) => t.prompt('Stop hook feedback:\nNo changelog', { isMeta: true });
  const WAKING = '<task-notification>\n<summary>Stop hook feedback</summary>\n</task-notification>';
  const blocks = (t, count) => times(count, () => [t.reply(), feedback(t)]);
  const context = (t, hookEvent) =>
    t.row('attachment', { attachment: { type: 'hook_additional_context', hookEvent, content: ['More'] } });
  const summary = (t) => t.system('stop_hook_summary', { hookAdditionalContext: ['More'] });

  test.each([
    ['blocks five times', (t) => blocks(t, 5), 1],
    ['wakes it five times from the background', (t) => times(5, () => [t.reply(), t.prompt(WAKING)]), 1],
    ['blocks four times', (t) => blocks(t, 4), 0],
    ['is one of two that block three times', (t) => times(3, () => [...blocks(t, 1), feedback(t)]), 0],
    ['adds context five times', (t) => times(5, () => [t.reply(), summary(t)]), 1],
    ['adds context four times, told twice', (t) => times(4, () => [t.reply(), context(t, 'Stop'), summary(t)]), 0],
    ['blocks around calls', (t) => times(5, () => [...shell(t, `make ${calls}`), ...blocks(t, 1)]), 1],
    ['blocks around an edit', (t) => [...blocks(t, 3), ...edit(t), ...blocks(t, 3)], 0],
    ['blocks once in each turn', (t) => times(6, () => [...blocks(t, 1), t.reply(), t.prompt()]), 0],
  ])('that %s', (_, rowsOf, count) => {
    const { findings, loops } = reportOfTurn(rowsOf);
    expect([only('hook-looping', findings).length, loops.length]).toEqual([count, count]);
  });

  test('may hold a subagent', () => {
    const t = transcript();
    const own = t.subagent('a1');
    const main = [t.prompt(), t.call(launch('go', 'fixer'))];
    const a1 = [own.prompt('Brief go'), ...times(5, () => [own.reply(), context(own, 'SubagentStop')])];
    expect(reportOf(main, { agents: { a1 } }).loops).toMatchObject([{ kind: 'hook', agentId: 'a1', times: 5 }]);
  });

  test.each([
    ['one answer after another is a loop', (job) => times(6, () => [job.reply()]), 1],
    [
      'an answer in parts, each cut at the output limit, is none',
      (job) => times(6, () => [job.reply(), job.prompt('Output token limit hit.', { isSynthetic: true })]),
      0,
    ],
    ['one answer for each turn is none', (job) => times(6, () => [job.reply(), job.init()]), 0],
  ])('leaves no row in a log when it adds context, so %s', (_, rowsOf, count) => {
    const job = log();
    expect(reportOf([job.init(), ...rowsOf(job), job.result()]).loops).toHaveLength(count);
  });
});
