// What a newcomer sets up: the status line from the packed tarball, and the plugin's skill.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { bash, shop } from '../../rig/scenarios/shop.mjs';
import { billOf, dollars } from './support/ledger.mjs';
import { onStage, READY } from './support/stage.mjs';

test('from the packed tarball, `crewtop setup --yes` makes the client show the line', async () => {
  const main = { prompt: 'Say hello', steps: [{ say: 'Hello.', tokens: [4, 200, 0, 22000] }] };
  await onStage({ trusted: true, files: shop, actors: { main } }, async ({ out, home, env, run, terminal, ledger }) => {
    const prefix = join(out, 'installed');
    const npm = (...args) =>
      promisify(execFile)('npm', [...args, '--silent', '--ignore-scripts'], {
        env: { PATH: process.env.PATH, HOME: out },
      });
    const tarball = join(out, (await npm('pack', '--pack-destination', out)).stdout.trim());
    await npm('install', '--global', '--prefix', prefix, '--offline', '--no-audit', tarball);
    const withInstalled = ['env', `PATH=${join(prefix, 'bin')}:${env.PATH}`];
    fs.rmSync(join(home, '.claude/settings.json'), { force: true });

    expect((await run(...withInstalled, 'crewtop', 'setup', '--yes')).status).toBe(0);
    const { until, type } = terminal([...withInstalled, 'claude', '--model', 'sonnet', '--permission-mode', 'default']);
    await until(READY);
    await type(main.prompt);
    await until('Hello.');
    await until(new RegExp(`main sonnet.*\\${dollars(billOf(ledger).total)}`));
  });
});

test.each([
  ['the agent uses', 'What has this cost, and what is unchecked?', [{ use: [['Skill', { skill: 'crewtop:report' }]] }]],
  ['the person types', '/crewtop:report', []],
])("the plugin's skill gives the agent its own report, when %s it", async (_, question, uses) => {
  const priced = (steps) => steps.map((step) => ({ ...step, tokens: [4, 200, 0, 22000] }));
  const actors = {
    work: {
      prompt: 'Run the tests',
      steps: priced([{ use: [bash('python3 -m unittest 2>&1 | tail -3')] }, { say: 'All pass.' }]),
    },
    asking: { prompt: question, steps: priced([...uses, { say: 'Here it is.' }]) },
  };
  const allow = ['Bash(python3 *)', ...(uses.length > 0 ? ['Skill(crewtop:report)'] : [])];
  const files = { ...shop, 'test_broken.py': 'import missing\n', '.claude/settings.json': { permissions: { allow } } };
  await onStage({ trusted: true, files, actors }, async ({ home, run, crewtopJson }) => {
    await run('claude', '-p', actors.work.prompt);
    await run('claude', '--plugin-dir', resolve('mod'), '--continue', '-p', question);

    const { session, denials } = await crewtopJson('report');
    const projects = join(home, '.claude/projects');
    const path = fs.readdirSync(projects, { recursive: true }).find((file) => file.endsWith(`${session.id}.jsonl`));
    const told = fs
      .readFileSync(join(projects, path), 'utf8')
      .split('\n')
      .find((row) => row.includes("crewtop has read this session's"));
    expect(denials).toEqual([]);
    expect(told).toMatch(/\$0\.\d\d/);
    expect(told).toMatch(/checks failed/i);
  });
});

test.each([
  ['is still there', 'true'],
  ['has been removed', 'git worktree remove -f -f .claude/worktrees/fix'],
])('`resume` reopens a session that went on below a worktree, which %s', async (_, afterwards) => {
  const steps = [
    { use: [['ToolSearch', { query: 'select:EnterWorktree', max_results: 1 }]] },
    { use: [['EnterWorktree', { name: 'fix' }]] },
    { use: [bash('cd src')] },
    { say: 'Moved.' },
  ];
  const actors = {
    first: { prompt: 'Work in a worktree', steps },
    again: { prompt: 'Go on', steps: [{ say: 'Back.' }] },
  };
  await onStage({ trusted: true, files: { 'src/vat.py': '' }, actors }, async ({ run, crewtopJson }) => {
    await run('claude', '-p', actors.first.prompt, '--allowedTools', 'EnterWorktree,Bash');
    await run('sh', '-c', afterwards);
    const [{ id, resume }] = (await crewtopJson('sessions')).sessions;
    const { stdout } = await run('sh', '-c', `cd / && ${resume} -p 'Go on' --output-format json`);
    expect(JSON.parse(stdout)).toMatchObject({ session_id: id, result: 'Back.' });
  });
});
