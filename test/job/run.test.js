import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { isAlive } from '../../src/runtime/sources/processes.ts';
import { startReceiver } from '../export/receiver.js';
import { bill, HAIKU, jsonl, log, OPUS, OTHER_SESSION, SONNET, toolUse } from '../support/records.js';
import { PROGRAM } from '../support/scratch.js';
import { SECRETS } from '../support/secrets.js';
import { costly, good, read, setUp, until, WAIT } from './support.js';

describe.concurrent('stops a job', () => {
  const job = log();
  const failure = (id) => [job.call(toolUse(id, 'Bash', { command: 'make' })), job.denial(id)];
  const BREACHES = [
    ['--max-cost=1', costly()],
    ['--model=opus', [job.init(OPUS), job.call(read('t1'), { model: HAIKU })]],
    ['--model=opus', good()],
    ['--no-denials', [job.init(), ...failure('t1')]],
    ['--max-consultations=0', [job.init(), job.consult()]],
  ];

  test.for(BREACHES)('for %s, with all its processes', async ([flag, records], context) => {
    const { run, textOf } = setUp(context, { 'bad.jsonl': records });
    const { status, stdout, stderr } = await run([flag], `(${WAIT}) & echo $! > child; cat bad.jsonl; wait`);
    const [rule] = flag.split('=');
    context.expect(status).toBe(1);
    context.expect(stderr).toContain(`stopping the job, because ${rule} is broken`);
    context.expect(stdout).toMatch(new RegExp(`stopped for breaking ${rule}\\. It had spent ≥?\\$\\d`));
    context.expect(isAlive(Number(textOf('child')))).toBe(false);
    const stop = JSON.parse(textOf('job.jsonl').replace(jsonl(records), ''));
    context
      .expect(stop)
      .toEqual({ type: 'crewtop', subtype: 'stopped', rule: rule.slice(2), evidence: expect.any(String) });
  });

  test('and keeps what it prints as it goes down', async (context) => {
    const { run, textOf } = setUp(context);
    const { status } = await run(
      ['--max-cost', '1'],
      `trap 'sleep 0.3 && printf bye >&2; exit 0' TERM; cat costly.jsonl; ${WAIT}`,
    );
    context.expect(status).toBe(1);
    context.expect(textOf('job.jsonl')).toMatch(/bye\n\{"type":"crewtop".*\n$/);
  });

  test('and kills a process that outlives the command and ignores SIGTERM', async (context) => {
    const { run, textOf } = setUp(context);
    await run(['--max-cost', '1'], `sh -c 'trap "" TERM; echo $$ > child; cat costly.jsonl; ${WAIT}' & wait`);
    context.expect(isAlive(Number(textOf('child')))).toBe(false);
  });

  test.for(
    [
      ['in a process group of its own', 'timeout 600 sh idle.sh &'],
      ['that has lost its parent and its session', '(setsid sh idle.sh &);'],
      ['that has also dropped its variables', '(env -i HOME="$HOME" setsid sh idle.sh >/dev/null 2>&1 &);'],
      ['that has also closed its files', `bash -c 'exec 19>&-; setsid sh idle.sh >/dev/null 2>&1 &';`],
      ['that is suspended', 'sh idle.sh & until [ -s child ]; do sleep 0.05; done; kill -STOP $!;'],
    ].filter(() => process.platform === 'linux'),
  )('with a process %s, and no other', async ([, launch], context) => {
    const { home, start, textOf } = setUp(context, {
      'idle.sh': `echo $$ > child; while [ -d "$HOME" ]; do sleep 0.05; done`,
    });
    const { ended } = start(['--max-cost', '1'], `${launch} ${WAIT}; rm go; cat costly.jsonl; ${WAIT}`);
    await until(() => textOf('child'));
    const bystander = home.spawn('sh', ['-c', 'exec sleep 600 >> job.jsonl']).child;
    home.write('go', '');
    context.expect(await ended).toMatchObject({ status: 1, stdout: expect.stringContaining('was stopped') });
    context.expect([isAlive(Number(textOf('child'))), isAlive(bystander.pid)]).toEqual([false, true]);
  });

  test('for the sum of its sessions', async (context) => {
    const { run } = setUp(context, { 'steps.jsonl': ['a', 'b', 'c'].flatMap((sessionId) => good(log({ sessionId }))) });
    const { status, stdout } = await run(['--max-cost', '0.1'], `cat steps.jsonl; ${WAIT}`);
    context.expect(stdout).toMatch(/3 sessions cost \$0\.135.*was stopped/s);
    context.expect([status, stdout.match(/ session [abc] /g).length]).toEqual([1, 3]);
  });

  test('that has deleted its log, and writes the log again', async (context) => {
    const { run, textOf } = setUp(context);
    const { status } = await run(['--max-cost', '1'], `echo first; rm job.jsonl; cat costly.jsonl; ${WAIT}`);
    context.expect(status).toBe(1);
    context.expect(textOf('job.jsonl')).toContain(`first\n${textOf('costly.jsonl')}{"type":"crewtop"`);
  });

  test('that has emptied its log, for what it had spent before too', async (context) => {
    const { home, start } = setUp(context, { 'next.jsonl': good(log({ sessionId: OTHER_SESSION })) });
    const script = `cat good.jsonl; ${WAIT}; rm go; : > job.jsonl; cat next.jsonl; ${WAIT}`;
    const { output, ended } = start(['--max-cost', '0.06'], script);
    await until(() => output.stdout.includes('is working'));
    home.write('go', '');
    context.expect((await ended).stdout).toMatch(/2 sessions cost \$0\.09.*was stopped/s);
  });

  test('that printed no log, and quotes only what the job said', async (context) => {
    const { stderr } = await setUp(context).run(['--timeout', '0.5s'], `echo Signed out; ${WAIT}`);
    context.expect(stderr).not.toContain('"subtype"');
  });

  test.for([
    ['--timeout', 'while [ -d "$HOME" ]; do echo busy; sleep 0.05; done'],
    ['--max-silence', `cat good.jsonl; ${WAIT}`],
  ])('for %s', async ([flag, script], context) => {
    const { status, stdout } = await setUp(context).run([flag, '0.5s'], script);
    context.expect([status, stdout]).toEqual([1, expect.stringContaining(`stopped for breaking ${flag}`)]);
  });

  test('for a session that is no longer the latest in its log', async (context) => {
    const { run } = setUp(context, { 'two.jsonl': [...costly(), ...good(log({ sessionId: OTHER_SESSION }))] });
    context.expect((await run(['--max-cost', '1'], `cat two.jsonl; ${WAIT}`)).status).toBe(1);
  });

  test('whose first output is no record', async (context) => {
    const { run } = setUp(context);
    const script = `echo Installing; sleep 0.5; cat costly.jsonl; ${WAIT}`;
    context.expect((await run(['--max-cost', '1'], script)).status).toBe(1);
  });

  test('when nobody reads the lines any more', async (context) => {
    const { home, start } = setUp(context);
    const { child, ended } = start(['--max-cost', '1'], `${WAIT}; rm go; cat costly.jsonl; ${WAIT}`);
    child.stdout.destroy();
    home.write('go', '');
    context.expect((await ended).status).toBe(1);
  });

  test('and raises an alert', async (context) => {
    const { run, textOf } = setUp(context);
    await run(['--max-cost', '1', '--on-alert', 'cat >> alerts'], `cat costly.jsonl; ${WAIT}`);
    context.expect(textOf('alerts')).toMatch(/"rule-broken".*--max-cost is broken/);
  });
});

describe.concurrent('lets a job finish', () => {
  const job = log();
  const opusResult = { modelUsage: { [OPUS]: bill(0.045, 10_000, 1000) } };
  const CASES = [
    {
      when: 'its first reply is housekeeping on Haiku',
      flags: ['--model', 'opus'],
      first: [job.init(OPUS), job.reply({ model: HAIKU, tokens: [400, 20] })],
      rest: [job.reply({ model: OPUS }), job.result(opusResult)],
    },
    {
      when: 'a failed turn is followed by a good one',
      flags: ['--succeeded'],
      first: [job.init(), job.reply(), job.result({ is_error: true, result: 'Overloaded' })],
      rest: [job.init(), job.reply(), job.result({ total_cost_usd: 0.09, modelUsage: { [SONNET]: bill(0.09) } })],
    },
    {
      when: 'its rules are only unknown so far',
      flags: ['--max-cost', '1', '--no-denials', '--no-subagent-model', 'opus'],
      first: [job.init(), job.reply({ stop: null })],
      rest: [job.result()],
    },
  ];

  test.for(CASES)('when $when', async ({ flags, first, rest }, context) => {
    const { home, start } = setUp(context, { 'first.jsonl': first, 'rest.jsonl': rest });
    const { output, ended } = start(flags, `cat first.jsonl; ${WAIT}; sleep 0.5; cat rest.jsonl`);
    await until(() => output.stdout.includes('session'));
    home.write('go', '');
    context
      .expect(await ended)
      .toMatchObject({ status: 0, stdout: context.expect.stringContaining('exited with code 0') });
  });

  test('and names the model that works, once its first reply has turned out to be housekeeping', async (context) => {
    const [{ flags, first, rest }] = CASES;
    const { home, start } = setUp(context, { 'first.jsonl': first, 'rest.jsonl': rest });
    const { output, ended } = start(flags, `cat first.jsonl; ${WAIT}; cat rest.jsonl`);
    await until(() => output.stdout.includes('is working'));
    home.write('go', '');
    context.expect((await ended).stdout).toMatch(/opus\S* is working/);
  });

  test('when crewtop is killed, with its log whole', async (context) => {
    const { home, start, textOf } = setUp(context);
    const { child, ended } = start([], `echo first; ${WAIT}; cat good.jsonl`);
    await until(() => textOf('job.jsonl'));
    child.kill('SIGKILL');
    await ended;
    home.write('go', '');
    await until(() => textOf('job.jsonl').includes('"result"'));
    context.expect(textOf('job.jsonl')).toBe(`first\n${textOf('good.jsonl')}`);
  });
});

describe.concurrent('exits', () => {
  test.for([
    [0, [], 'cat good.jsonl', /exited with code 0\. It had spent \$0\.0[45]/],
    [1, ['--max-cost', '1'], 'cat costly.jsonl; exit 7', /broken +--max-cost/],
    [1, ['--succeeded'], 'cat failed.jsonl; exit 1', /broken +--succeeded/],
    [3, ['--succeeded'], 'head -2 good.jsonl', /unknown +--succeeded/],
    [3, ['--succeeded'], 'echo Done.', /the job said: Done\..*--output-format stream-json --verbose/s],
    [0, ['--succeeded'], 'tail -1 good.jsonl', /only its result.*--output-format stream-json --verbose/],
    [0, ['--succeeded'], 'rm job.jsonl; cat good.jsonl', /deleted its log/],
    [0, ['--succeeded'], 'cat good.jsonl; rm job.jsonl; echo > job.jsonl; ', /has replaced the log/],
    [0, ['--timeout', '1h', '--max-silence', '30m'], 'echo Done.', /holds +--timeout.*holds +--max-silence/s],
    [4, ['--succeeded'], 'cat good.jsonl; exit 7', /exited with code 7/],
    [4, ['--succeeded'], 'head -2 good.jsonl; kill -KILL $$', /ended by SIGKILL/],
  ])('%i with %j on: %s', async ([code, flags, script, says], context) => {
    const job = log();
    const { home, run } = setUp(context, {
      'failed.jsonl': [job.init(), job.result({ is_error: true, result: 'No.' })],
    });
    const { status, stdout, stderr } = await run(flags, script, { env: { TMPDIR: home.root } });
    context.expect(stderr + stdout).toMatch(says);
    context.expect(status).toBe(code);
  });

  test.for([
    [['--', 'no-such-program'], 'cannot start no-such-program: no such command'],
    [['--', './good.jsonl'], 'permission denied'],
    [['--model', 'opsu', '--', 'touch', 'ran'], 'no known model'],
    [['--policy', 'none.json', '--', 'touch', 'ran'], 'no such file'],
    [['--log', '/dev/null', '--', 'touch', 'ran'], 'not a regular file'],
    [['--log', 'no/such/folder', '--', 'touch', 'ran'], 'cannot write the log'],
    [['--timeout', '90', '--', 'touch', 'ran'], 'such as 90s'],
    [['--summary', 'good.jsonl/summary.md', '--', 'touch', 'ran'], 'cannot write --summary'],
    [['--succeeded'], 'missing required argument'],
  ])('2 for %j, and starts nothing', async ([args, cause], context) => {
    const { home } = setUp(context);
    const { status, stderr } = await home.run(['run', ...args], { env: { TMPDIR: home.root } });
    context.expect(stderr).toContain(cause);
    context.expect([status, fs.existsSync(home.path('ran'))]).toEqual([2, false]);
  });

  test.for(['SIGINT', 'SIGTERM'])('4 after passing on %s, and leaves no process', async (signal, context) => {
    const { start, textOf } = setUp(context);
    const trap = `trap 'echo got ${signal}; exit 0' ${signal.slice('SIG'.length)}`;
    const { child, ended } = start([], `${trap}; (${WAIT}) & echo $! > child; wait`);
    await until(() => textOf('child'));
    child.kill(signal);
    context.expect((await ended).status).toBe(4);
    context.expect(textOf('job.jsonl')).toContain(`got ${signal}`);
    context.expect(isAlive(Number(textOf('child')))).toBe(false);
  });
});

describe.concurrent('the job', () => {
  test('outlives a hang-up where stdout is no terminal, as under nohup', async (context) => {
    const { home, start, textOf } = setUp(context);
    const { child, ended } = start(['--succeeded'], `echo started; ${WAIT}; sleep 0.3; cat good.jsonl`);
    await until(() => textOf('job.jsonl'));
    child.kill('SIGHUP');
    home.write('go', '');
    context.expect((await ended).status).toBe(0);
  });

  test.for([
    ['echo no log; exit 7', 'job-failed'],
    ['cat good.jsonl; exit 7', 'job-failed'],
    ['cat failed.jsonl; exit 1', 'run-failed'],
    ['tail -1 failed.jsonl; exit 1', 'run-failed'],
  ])('raises one error for: %s, and a slow command is waited for', async ([script, code], context) => {
    const job = log();
    const { run, textOf } = setUp(context, { 'failed.jsonl': [job.init(), job.result({ is_error: true })] });
    await run(['--on-alert', 'sleep 1.5; cat >> alerts'], script);
    const alerts = textOf('alerts').trim().split('\n').map(JSON.parse);
    context.expect(alerts.filter(({ kind }) => kind === 'error')).toMatchObject([{ code }]);
  });

  test('gets its arguments as they were given, and its temporary log is named', async (context) => {
    const { home } = setUp(context);
    const args = ['--model', 'two words', '--', '$HOME', '--help', ''];
    const { stderr } = await home.run(['run', 'printf', '<%s>', ...args], { env: { TMPDIR: home.root } });
    const [, path] = /log is (.*)/.exec(stderr);
    context.expect(fs.readFileSync(path, 'utf8')).toBe(args.map((arg) => `<${arg}>`).join(''));
  });

  test.for(['(sleep 0.5; cat good.jsonl) | "$@"', '"$@" < good.jsonl'])('gets stdin: %s', async (line, context) => {
    const { home, textOf } = setUp(context);
    const command = [process.execPath, PROGRAM, 'run', '--log', 'job.jsonl', '--', 'cat'];
    context.expect((await home.spawn('sh', ['-c', line, 'sh', ...command]).ended).status).toBe(0);
    context.expect(textOf('job.jsonl')).toBe(textOf('good.jsonl'));
  });
});

test('no rule holds of a job that has wiped a session from its log', async (context) => {
  const { home, start } = setUp(context, { 'next.jsonl': good(log({ sessionId: OTHER_SESSION })) });
  const { output, ended } = start(['--no-denials'], `cat good.jsonl; ${WAIT}; : > job.jsonl; cat next.jsonl`);
  await until(() => output.stdout.includes('is working'));
  home.write('go', '');
  expect(await ended).toMatchObject({ status: 3, stdout: expect.stringContaining('no records were found of 1') });
});

describe.concurrent('--summary', () => {
  test('masks a secret in the command', async (context) => {
    const { home, textOf } = setUp(context);
    await home.run(['run', '--log', 'job.jsonl', '--summary', 'summary.md', '--', SECRETS[0].text]);
    context.expect(textOf('summary.md')).toContain('cannot start [secret]');
  });

  test('adds Markdown that says how the job ended, with each session and without the conversation', async (context) => {
    const job = log({ sessionId: OTHER_SESSION });
    const denied = [job.init(), job.call(toolUse('t1', 'Bash', { command: 'make plums' })), job.denial('t1')];
    const { run, textOf } = setUp(context, { 'denied.jsonl': denied, 'summary.md': 'Earlier' });
    await run(['--no-denials', '--summary', 'summary.md'], `cat good.jsonl denied.jsonl; ${WAIT}`);
    context.expect(textOf('summary.md')).toMatch(/^Earlier\n## crewtop run: stopped.*no-denials \| \*\*broken/s);
    context.expect(textOf('summary.md').match(/## Claude Code run/g)).toHaveLength(2);
    context.expect(textOf('summary.md')).not.toContain('plums');
    await run(['--summary', 'summary.md', '--show-input'], 'cat denied.jsonl; exit 7');
    context.expect(textOf('summary.md')).toMatch(/run: stopped.*run: failed.*plums/s);
  });

  test.for([
    [['sh', '-c', 'cat good.jsonl; exit 7'], { verdict: 'holds', job: { exitCode: 7, failed: true } }],
    [['sh', '-c', `cat costly.jsonl; ${WAIT}`], { verdict: 'broken', job: { stoppedFor: 'max-cost' } }],
    [['sh', '-c', 'gzip < good.jsonl | head -c 30; cat good.jsonl'], { verdict: 'unknown', job: { exitCode: 0 } }],
    [['no-such-program'], { verdict: 'unknown', job: { exitCode: null, failed: true } }],
  ])("writes guard's JSON for %j", async ([command, expected], context) => {
    const { home, textOf } = setUp(context, { 'out.json': 'Earlier' });
    await home.run(['run', '--log', 'job.jsonl', '--max-cost', '1', '--summary', 'out.json', '--', ...command]);
    context.expect(JSON.parse(textOf('out.json'))).toMatchObject({ rules: [{ rule: 'max-cost' }], ...expected });
  });
});

describe('--send', () => {
  test('exports a job that was stopped, with its verdict', async (context) => {
    const receiver = await startReceiver();
    const { status } = await setUp(context).run(
      ['--max-cost', '1', '--send', receiver.url],
      `cat costly.jsonl; ${WAIT}`,
    );
    expect(status).toBe(1);
    expect(receiver.paths()).toEqual(['/v1/metrics', '/v1/traces']);
    for (const { body } of receiver.requests) expect(body.includes('broken')).toBe(true);
  });

  test('says why it could not, and keeps the verdict', async (context) => {
    const receiver = await startReceiver(() => ({ status: 403 }));
    const { status, stderr } = await setUp(context).run(['--succeeded', '--send', receiver.url], 'cat good.jsonl');
    expect(stderr).toMatch(/cannot send.*403/);
    expect(status).toBe(0);
  });

  test('without an endpoint, starts nothing', async (context) => {
    const { run, textOf } = setUp(context);
    expect((await run(['--send'], 'echo yes > ran')).status).toBe(2);
    expect(textOf('ran')).toBe('');
  });
});
