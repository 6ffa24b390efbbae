// Runs the recipes of docs/recipes.md as they are written. Those that draw inside the client are in under-the-prompt.
import fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { parse } from 'yaml';
import { bash, shop } from '../../rig/scenarios/shop.mjs';
import { waitFor } from '../../rig/wait.mjs';
import { billOf, dollars, shownModel } from './support/ledger.mjs';
import { recipe } from './support/recipes.mjs';
import { onStage, READY } from './support/stage.mjs';

const PROMPT = 'Fix the VAT rounding bug';
const FIXED = { say: 'Rounded to cents.', tokens: [4, 900, 0, 20000] };
const REFUSED = { fail: [429, 'rate_limit_error', 'This request would exceed your rate limit.'] };
const answering = (step, more) => ({
  trusted: true,
  files: shop,
  env: { CLAUDE_CODE_MAX_RETRIES: '0' },
  actors: { main: { prompt: PROMPT, steps: [step] } },
  housekeeping: { say: '{"title":"Rounding"}', tokens: [0, 0] },
  ...more,
});

const JOBS = [
  { when: 'Opus works', step: FIXED, exitCode: 0, summary: 'opus' },
  {
    when: 'Haiku answers for it',
    step: { ...FIXED, servedBy: 'claude-haiku-4-5' },
    exitCode: 1,
    summary: 'model-downgraded',
  },
  { when: 'the API refuses', step: REFUSED, exitCode: 1, summary: 'run-failed' },
];

for (const { when, step, exitCode, summary } of JOBS) {
  test.concurrent(`the guarded job exits ${exitCode} when ${when}`, ({ expect }) =>
    onStage(answering(step), async ({ run }) => {
      const { status, stdout, stderr } = await run('bash', '-c', recipe('A guarded headless job'));
      expect(status, stdout + stderr).toBe(exitCode);
      expect(stdout).toContain(summary);
    }));

  test.concurrent(`the GitHub step exits ${exitCode} and writes its summary when ${when}`, ({ expect }) =>
    onStage(answering(step), async ({ run, out }) => {
      const [{ run: script }] = parse(recipe('A GitHub Actions step'));
      const page = join(out, 'summary.md');
      const runner = ['env', `RUNNER_TEMP=${out}`, `GITHUB_STEP_SUMMARY=${page}`, 'bash', '-eo', 'pipefail', '-c'];
      const { status, stdout, stderr } = await run(...runner, script);
      expect(status, stdout + stderr).toBe(exitCode);
      expect(fs.readFileSync(page, 'utf8').replaceAll('\\', '')).toContain(summary);
    }));
}

test.concurrent('a job without a transcript is stopped by the output that its partial messages count', ({ expect }) => {
  const steps = [{ use: [bash('sleep 100')], tokens: [3, 120_000] }];
  return onStage(answering(FIXED, { actors: { main: { prompt: PROMPT, steps } } }), async ({ run }) => {
    const { stdout, stderr } = await run('sh', '-c', recipe('A job without a transcript'));
    expect(stdout, stderr).toContain('stopped for breaking --max-cost. It had spent ≥$2.40');
  });
});

function withSdk(steps, script, check) {
  const more = { files: { ...shop, 'job.mjs': script }, actors: { main: { prompt: PROMPT, steps } } };
  return onStage(answering(FIXED, more), (rig) => {
    const scope = join(rig.project, 'node_modules/@anthropic-ai');
    fs.mkdirSync(scope, { recursive: true });
    fs.symlinkSync(process.env.SDK_FOLDER, join(scope, 'claude-agent-sdk'));
    return check(rig);
  });
}

test('an Agent SDK script prints a log that guard can judge', ({ expect }) =>
  withSdk([FIXED], recipe('An Agent SDK script'), async ({ run, ledger }) => {
    const guarded = 'node job.mjs > job.jsonl && crewtop guard job.jsonl --model opus --max-cost 2 --succeeded';
    const { status, stdout, stderr } = await run('sh', '-c', guarded);
    expect(status, stdout + stderr).toBe(0);
    expect(stdout).toContain(`$${billOf(ledger).total.toFixed(4)}`);
  }));

test('an Agent SDK script that prints only text is stopped at its cap', ({ expect }) => {
  const steps = [
    { use: [bash('echo built')], tokens: [3, 120_000], wait: 1000 },
    { ...FIXED, wait: 20_000 },
  ];
  const script = recipe('An Agent SDK script').replace('JSON.stringify(message)', 'message.type');
  return withSdk(steps, script, async ({ run }) => {
    const { stdout, stderr } = await run('crewtop', 'run', '--max-cost', '2', '--', 'node', 'job.mjs');
    expect(stdout, stderr).toContain('stopped for breaking --max-cost. It had spent ≥$2.40');
  });
});

test.concurrent.for([
  { trusted: true, exitCode: 0 },
  { trusted: false, exitCode: 1 },
])('doctor before a job, where trust is $trusted', ({ trusted, exitCode }, { expect }) => {
  const files = { ...shop, '.claude/settings.json': { permissions: { allow: ['Bash(python3 *)'] } } };
  return onStage(answering(FIXED, { trusted, files }), async ({ run, ledger }) => {
    const { status, stdout } = await run('sh', '-c', recipe('Doctor before a job'));
    expect(status, stdout).toBe(exitCode);
    expect(ledger.length > 0).toBe(trusted);
  });
});

test.concurrent('the tmux status bar, popup and split show the session', () => {
  const homeFiles = { '.tmux.conf': recipe('A popup key') + recipe("tmux's status bar") };
  return onStage(answering(FIXED, { homeFiles }), async ({ terminal, run, out, home, ledger }) => {
    // A bar and a popup are drawn only for an attached client, so the user's tmux runs inside the rig's.
    const socket = join(out, 'tmux');
    const tmux = ['tmux', '-S', socket, '-f', join(home, '.tmux.conf')];
    const client = 'claude --model opus --permission-mode default';
    const { until, type, press, screen } = terminal(['env', '-u', 'TMUX', ...tmux, 'new-session', client], {
      columns: 200,
    });
    const quit = () => {
      press('q');
      return waitFor(
        () => !screen().includes('Subagents'),
        () => `q did not close the screen:\n${screen()}`,
      );
    };
    try {
      await until(READY);
      await type(PROMPT);
      await until(FIXED.say);
      const [model, cost] = [shownModel(ledger, 'main'), dollars(billOf(ledger).total)];
      await until(new RegExp(`main ${model} · ≈?\\${cost}\\s*$`));
      // Not in the last line, which is the bar.
      const costOnScreen = new RegExp(`\\${cost}.*\\n.*\\S`);

      press('C-b');
      press('T');
      await until('Subagents', costOnScreen);
      await quit();

      await run('env', `TMUX=${socket},0,0`, 'sh', '-c', recipe('Beside Claude Code in tmux'));
      await until('Subagents', costOnScreen, FIXED.say);
      await quit();
      await run(...tmux, 'select-pane', '-t', '{top-left}');
      await type('/exit');
      await until('[exit 0]');
    } finally {
      await run(...tmux, 'kill-server');
    }
  });
});
