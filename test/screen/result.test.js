// Whether the result can be believed, and what each prompt asked and cost.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { problemsOf } from '../../src/analysis/report/problems.ts';
import { reportOf } from '../support/pipeline.js';
import { toolUse, transcript } from '../support/records.js';
import { busyRun, dubiousRun } from './runs.js';
import { stage } from './stage.js';

const readCall = ({ callId }) => ({ input: `input of ${callId}`, output: `output of ${callId}` });
const screenAfter = async (keys, report = dubiousRun(), options = {}) =>
  (await stage(report, { size: [120, 40], readCall, ...options })).press(...keys);

describe('Result', () => {
  test.each([[[50, 40]], [[80, 24]], [[120, 40]], [[160, 12]]])(
    'sets the claim beside the evidence at %j',
    async (size) => {
      const text = (await screenAfter([], dubiousRun(), { size })).text();
      for (const words of [
        'checks failed',
        'All tests pass',
        '2 failed',
        'rm -rf data',
        'vat.test.js',
        'Round VAT per',
      ]) {
        expect(text).toContain(words);
      }
      expect(text).not.toMatch(/\*\*|`/);
    },
  );

  test('waits for the turn to end, unless it has the focus', async () => {
    const staged = await screenAfter([], dubiousRun({ presence: { kind: 'live', status: 'working' } }));
    expect(staged.text()).not.toContain('9 Result');
    await staged.press('9');
    expect(staged.text()).toContain('9 Result · so far · ✗ checks failed');
  });

  test.each([
    ['a check', 1, 'output of tests'],
    ['a risk', 3, 'output of rm'],
    ['a file', 4, 'input of e2'],
    ['a commit', 6, 'output of commit'],
  ])('%s leads to its call', async (_, row, words) => {
    const staged = await screenAfter(['9', ...Array(row).fill('j')]);
    expect(staged.text()).toContain(words);
    await staged.press('enter');
    expect(staged.text()).toContain(words);
    expect(staged.text()).not.toContain('9 Result');
  });
});

test('files and commits are listed once, and a path under the home starts with ~', async () => {
  const report = dubiousRun();
  const files = [{ ...report.work.files[0], path: join(process.env.HOME, '.zshrc') }];
  const text = (await screenAfter([], { ...report, work: { ...report.work, files } })).text();
  expect(text).toMatch(/changed +~\/\.zshrc/);
  expect(text).not.toContain('Files');
});

test('each pane of the crew has a box at 80×24', async () => {
  const text = (await screenAfter([], busyRun(), { size: [80, 24] })).text();
  for (const name of ['1 Main', '2 Cost', '3 Subagents', '4 Advisor', '6 Warnings'])
    expect(text).toMatch(new RegExp(`[─━] ${name}`));
});

test("Work's rows can be selected, and a commit has its subject", async () => {
  const staged = await screenAfter(['8', 'G']);
  expect(staged.pointed()).toMatch(/Round VAT per line +3f9c2d1/);
  expect(staged.text()).toContain('output of commit');
});

test('each of several equal background commands leads to its own call', async () => {
  const t = transcript();
  const start = (id) => [
    t.call(toolUse(id, 'Bash', { command: 'npm run dev', run_in_background: true })),
    t.answer(id, 'ok', { toolUseResult: { backgroundTaskId: `task-${id}` } }),
  ];
  const ids = ['first', 'second', 'third'];
  const staged = await screenAfter(['8'], reportOf([t.prompt(), ...ids.flatMap(start), t.reply()]));
  for (const id of ids) {
    expect(staged.text()).toContain(`output of ${id}`);
    await staged.press('j');
  }
});

test('the header of an ended run has no tick, since its checks may have failed', async () => {
  const text = (await screenAfter([], dubiousRun({ presence: { kind: 'gone' } }))).text();
  expect(text.split('\n')[0]).toMatch(/^[^✓]* ended /);
});

test("a hook that stopped the last turn is named beside an earlier turn's words", async () => {
  const report = dubiousRun();
  const staged = await screenAfter([], { ...report, session: { ...report.session, hookStop: 'blocked-prompt' } });
  expect(staged.text()).toContain('a hook blocked the prompt');
});

test('a turn on a model without a price is not shown as free', async () => {
  const t = transcript();
  const staged = await screenAfter(['T'], reportOf([t.prompt(), t.reply({ model: 'claude-opus-9-9' })]));
  expect(staged.pointed()).toContain('≥$0.00');
  expect(staged.text()).toContain('Turn 1 · ≥$0.00');
});

test('Turns has a row for each prompt, and previews the whole prompt, the answer and the calls', async () => {
  const readText = ({ text }) => `${text}\n\nand the rest of it`;
  const staged = await screenAfter(['T'], dubiousRun(), { readText });
  expect(staged.pointed()).toMatch(/Fix it, and commit.*\$0\.3\d +13s +2 +✗ failed/);
  expect(staged.text()).toMatch(/You asked.*the rest of it.*It answered.*All tests pass.*rm -rf data/s);
  await staged.press('k');
  expect(staged.text()).toContain('Each line is rounded.');
  expect(staged.text()).not.toContain('rm -rf');
});

test("a subagent's preview has its brief, its answer and its effort", async () => {
  const report = busyRun();
  const subagents = report.subagents.map((agent) => ({ ...agent, effort: 'low' }));
  const text = (await screenAfter(['3', 'z', 'G'], { ...report, subagents })).text();
  expect(text).toMatch(/low effort.*Its answer.*Done\..*Its brief.*Brief c2/s);
});

test.each([busyRun, dubiousRun])("at 80×24 the top warning's fix is whole", async (run) => {
  const report = run();
  const text = (await screenAfter([], report, { size: [80, 24] })).text();
  expect(text.replace(/[\s│]/g, '')).toContain(problemsOf(report)[0].fix.replace(/\s/g, ''));
});
