// `crewtop run` around the real client: what it stops, what it lets finish, and what is left afterwards.
import fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import ghostHaiku from '../../rig/scenarios/ghost-haiku.mjs';
import { bash, read, shop, stream } from '../../rig/scenarios/shop.mjs';
import { billOf, dollars } from './support/ledger.mjs';
import { recipe } from './support/recipes.mjs';
import { onStage } from './support/stage.mjs';

const PROMPT = 'Fix the VAT rounding bug';
const CLIENT = ['claude', '-p', PROMPT, '--model', 'opus', '--allowedTools', 'Bash', '--permission-mode', 'default'];
/** A reply that a job which is stopped in time never gets to the end of. */
const TOO_LATE = { use: [bash('touch too-late')], wait: 20_000 };
const BACKGROUND_SHELL = ['Bash', { command: 'sleep 600', run_in_background: true }];

const scripted = (steps) => ({
  trusted: true,
  files: { ...shop, 'check.sh': 'echo "120 != 121" >&2; exit 1\n' },
  actors: { main: { prompt: PROMPT, steps: steps.map((step) => ({ tokens: [3, 120, 20_000], ...step })) } },
});

/** The command line of each living process that has this home, whichever process group it is in. */
function processesOf(home) {
  return fs.readdirSync('/proc').flatMap((pid) => {
    try {
      const isOurs = fs.readFileSync(`/proc/${pid}/environ`, 'utf8').split('\0').includes(`HOME=${home}`);
      return isOurs ? fs.readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ') : [];
    } catch {
      return [];
    }
  });
}

const STOPPED = [
  {
    cause: 'a wrong model',
    rules: ['--model', 'opus'],
    steps: [{ use: [read('vat.py')], servedBy: 'claude-haiku-5-5' }],
  },
  {
    cause: 'cost, with a shell in the background and one in the foreground',
    rules: ['--max-cost', '0.20'],
    steps: [{ use: [BACKGROUND_SHELL] }, { use: [bash('sleep 100 && echo built')], tokens: [3, 15_000, 20_000] }],
  },
  {
    cause: 'a loop',
    rules: ['--no-loops'],
    steps: Array(5).fill({ use: [bash('sh check.sh')] }),
  },
];

test.concurrent.for(STOPPED)('run stops the client for $cause', ({ rules, steps }, { expect }) =>
  onStage(scripted([...steps, TOO_LATE]), async ({ run, home, project, ledger }) => {
    const { status, stdout, stderr } = await run('crewtop', 'run', ...rules, '--', ...CLIENT, ...stream);
    expect(status, stdout + stderr).toBe(1);
    expect(processesOf(home)).toEqual([]);
    expect(fs.existsSync(join(project, 'too-late'))).toBe(false);
    expect(stdout).toContain(`stopped for breaking ${rules[0]}`);

    const received = ledger.filter(({ actor }) => actor === 'main').slice(0, steps.length);
    expect(received).toHaveLength(steps.length);
    const [, spent] = /It had spent ≥\$([\d.]+)\./.exec(stdout);
    expect(Number(spent)).toBeLessThanOrEqual(billOf(ledger).total);
    expect(Number(spent)).toBeGreaterThan(billOf(received).total - 0.01);
  }),
);

/** Each reply costs $0.90 on Opus, and takes a second, so the third passes a cap of $2. */
const SPEND = { tokens: [3, 45_000, 0], wait: 1000 };
const calls = (count, word) =>
  Array.from({ length: count }, (_, step) => ({ ...SPEND, use: [bash(`echo ${word} ${step}`)] }));
const SILENT = `claude -p '${PROMPT}' ${CLIENT.slice(3).join(' ')}`;
const LOGGED = `${SILENT} ${stream.join(' ')}`;
const twoReplies = (word) => [...calls(1, word), { ...SPEND, say: 'Done.' }];

const CAPPED = [
  { job: 'a wrapped job', script: `timeout 600 ${LOGGED}` },
  { job: 'a three-step script', script: `${LOGGED}; ${LOGGED}; ${LOGGED}`, steps: ['a', 'b', 'c'].flatMap(twoReplies) },
  { job: 'a silent client', script: `x=$(${SILENT}); echo "$x"` },
  { job: 'a client that is left in the background', script: `setsid ${SILENT} >/dev/null 2>&1 &` },
  {
    job: 'a job that deletes its log',
    script: `rm job.jsonl; ${LOGGED} --no-session-persistence --include-partial-messages`,
  },
  {
    job: 'a logged run, resumed in silence',
    script: `${LOGGED}; x=$(${SILENT} --continue)`,
    steps: [...twoReplies('a'), ...calls(9, 'b')],
  },
];

test.for(CAPPED)('run stops $job within one reply of its cap', ({ script, steps = calls(9, 'step') }, { expect }) =>
  onStage(scripted(steps), async ({ run, home, ledger, crewtopJson }) => {
    const { status, stdout, stderr } = await run(
      'crewtop',
      'run',
      '--max-cost',
      '2',
      '--log',
      'job.jsonl',
      '--',
      'sh',
      '-c',
      script,
    );
    expect(status, stdout + stderr).toBe(1);
    expect(processesOf(home)).toEqual([]);
    expect(stdout).toContain('stopped for breaking --max-cost. It had spent ≥$2.70');
    expect(billOf(ledger).main).toBeLessThan(2.7 + 0.91);
    expect((await crewtopJson('report', 'job.jsonl')).session).toMatchObject({ status: 'ended', outcome: 'error' });
  }),
);

/** The agent runs a second client in its shell, on Sonnet, where a reply costs $0.45. */
function starting(steps) {
  const inner = bash("claude -p 'Audit the ledger' --model sonnet --allowedTools Bash --permission-mode default");
  const scenario = scripted([{ use: [inner] }, { say: 'Audited.' }]);
  return { ...scenario, actors: { ...scenario.actors, auditor: { prompt: 'Audit the ledger', steps } } };
}

test('run stops an agent that was started from the shell at the cap', ({ expect }) =>
  onStage(starting(calls(9, 'audit')), async ({ run, home, ledger }) => {
    const { status, stdout, stderr } = await run('crewtop', 'run', '--max-cost', '1', '--', ...CLIENT, ...stream);
    expect(status, stdout + stderr).toBe(1);
    expect(processesOf(home)).toEqual([]);
    expect(billOf(ledger).subagents).toBeLessThan(1.35 + 0.46);
  }));

test('run finds an agent that was started from the shell, where guard cannot tell', ({ expect }) =>
  onStage(starting(twoReplies('audit')), async ({ run, ledger }) => {
    const rules = ['--model', 'opus', '--max-cost', '2', '--no-denials', '--succeeded'];
    const { status, stdout, stderr } = await run(
      'crewtop',
      'run',
      ...rules,
      '--log',
      'job.jsonl',
      '--',
      ...CLIENT,
      ...stream,
    );
    expect(status, stdout + stderr).toBe(0);
    expect(stdout).toContain(`It had spent ${dollars(billOf(ledger).total)}.`);
    expect((await run('crewtop', 'guard', 'job.jsonl', ...rules)).status).toBe(3);
  }));

test('run sees every one of several short runs', ({ expect }) =>
  onStage(scripted(Array(4).fill({ say: 'Done.' })), async ({ run, ledger }) => {
    const script = `${LOGGED}; ${LOGGED} --continue; x=$(${SILENT} --continue); x=$(${SILENT})`;
    const { status, stdout, stderr } = await run('crewtop', 'run', '--max-cost', '2', '--', 'sh', '-c', script);
    expect(status, stdout + stderr).toBe(0);
    expect(stdout).toContain(`It had spent ${dollars(billOf(ledger).total)}.`);
  }));

test('run counts each run of a session once, whether it prints a log or not', ({ expect }) =>
  onStage(scripted(Array(4).fill({ ...SPEND, say: 'Done.' })), async ({ run, headless }) => {
    await headless(CLIENT.slice(1));
    const script = `x=$(${SILENT} --continue); ${LOGGED} --continue; ${SILENT} --continue`;
    const { status, stdout, stderr } = await run(
      'crewtop',
      'run',
      '--max-cost',
      '3',
      '--succeeded',
      '--',
      'sh',
      '-c',
      script,
    );
    expect(status, stdout + stderr).toBe(0);
    expect(stdout).toContain('It had spent $2.70.');
  }));

test.concurrent('run lets the ghost-haiku job finish', ({ expect }) =>
  onStage(ghostHaiku, async ({ run, ledger }) => {
    const rules = ['--model', 'opus', '--max-cost', '2', '--no-loops', '--succeeded'];
    const client = ['claude', '-p', ghostHaiku.actors.main.prompt, '--model', 'opus', ...stream];
    const { status, stdout, stderr } = await run('crewtop', 'run', ...rules, '--', ...client);
    expect(status, stdout + stderr).toBe(0);
    expect(ledger.some(({ model }) => model.includes('haiku'))).toBe(true);
    expect(stdout).toContain(`exited with code 0. It had spent ${dollars(billOf(ledger).total)}.`);
  }));

// A SessionStart hook makes a continued job's log begin under an id that is no session.
const WITH_HOOK = { hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'sleep 1; echo ready' }] }] } };

test.concurrent.for(['ended', 'was killed'])(
  'run holds nothing against a resumed job whose earlier run %s',
  (how, { expect }) => {
    const costly = { use: [bash('sleep 4')], tokens: [3, 50_000, 20_000], servedBy: 'claude-sonnet-5-6' };
    const scenario = { ...scripted([costly]), homeFiles: { '.claude/settings.json': WITH_HOOK } };
    return onStage(scenario, async ({ run, headless, served, sleep }) => {
      const killWhen = how === 'ended' ? undefined : served('main', 1).then(() => sleep(2500));
      await headless([...CLIENT.slice(1), ...stream], { killWhen });
      const rules = ['--model', 'opus', '--max-cost', '0.2', '--succeeded'];
      const resumed = [...CLIENT, '--continue', ...stream];
      const { status, stdout, stderr } = await run('crewtop', 'run', ...rules, '--', ...resumed);
      expect(status, stdout + stderr).toBe(0);
    });
  },
);

test.concurrent('run gives the client its prompt on stdin', ({ expect }) =>
  onStage(scripted([{ say: 'Green.' }]), async ({ run, ledger }) => {
    const { status, stdout, stderr } = await run(
      'sh',
      '-c',
      `echo ${PROMPT} | crewtop run --succeeded -- claude -p ${stream.join(' ')}`,
    );
    expect(status, stdout + stderr).toBe(0);
    expect(ledger.map(({ actor }) => actor)).toContain('main');
  }));

test.concurrent.for([
  { flags: ['--no-session-persistence'], exitCode: 3 },
  { flags: ['--no-session-persistence', '--output-format', 'json'], exitCode: 0 },
  { flags: ['--output-format', 'stream-json'], exitCode: 4 },
])('run says which flags to add to $flags', ({ flags, exitCode }, { expect }) =>
  onStage(scripted([{ say: 'Green.' }]), async ({ run }) => {
    const { status, stderr } = await run('crewtop', 'run', '--succeeded', '--', ...CLIENT, ...flags);
    expect(stderr).toContain(stream.join(' '));
    expect(status, stderr).toBe(exitCode);
  }),
);

test.concurrent("run's recipe supervises three jobs, and the night's recipe judges their logs", ({ expect }) => {
  const steps = [
    { say: 'Rounded to cents.' },
    { say: 'Rounded.', servedBy: 'claude-haiku-5-5' },
    { use: [bash('sleep 100')], tokens: [3, 120_000, 20_000] },
  ];
  return onStage(scripted(steps), async ({ run, sh, project }) => {
    for (const [name, exitCode] of Object.entries({ good: 0, haiku: 1, costly: 1 })) {
      const { status, stdout, stderr } = await run('sh', '-c', recipe('A supervised job'));
      expect(status, stdout + stderr).toBe(exitCode);
      sh(`mkdir -p logs && mv job.jsonl logs/${name}.jsonl`);
    }
    sh('gzip logs/good.jsonl');
    const { status, stderr } = await run('sh', '-c', recipe("A night's logs under one policy"));
    expect(status, stderr).toBe(1);
    expect(fs.readFileSync(join(project, 'night.md'), 'utf8')).toContain('3 runs: 2 broken, 1 holds');
  });
});
