// Guard over several targets and sessions, and its policy file. A default result costs $0.045.
import { describe, expect, test } from 'vitest';
import { bill, log, OPUS, OTHER_SESSION, SESSION, SONNET, transcript } from '../support/records.js';
import { scratch } from '../support/scratch.js';

function job(usd, sessionId = SESSION, model = SONNET) {
  const { init, reply, result } = log({ sessionId });
  return [init(model), reply({ model }), result({ total_cost_usd: usd, modelUsage: { [model]: bill(usd) } })];
}

const night = () =>
  scratch().writeAll({
    'cheap.jsonl': job(0.1),
    'costly.jsonl': job(3, OTHER_SESSION),
    'cut.jsonl': job(0.1).slice(0, 2),
    'three.jsonl': [...job(3, 'job-1'), ...job(4, 'job-10'), ...job(0.1, 'job-2')],
    'notes.txt': 'No log.\n',
  });
const CAP = ['--max-cost', '1'];

describe('several targets', () => {
  test('each has its verdicts, and the top level has the worst of each rule', async () => {
    const json = await night().json(['guard', 'cheap.jsonl', 'cut.jsonl', 'costly.jsonl', ...CAP, '--succeeded']);
    expect(json).toMatchObject({
      sessionId: null,
      verdict: 'broken',
      unjudgedSessions: 0,
      rules: [
        { rule: 'max-cost', verdict: 'broken', evidence: expect.stringMatching(/1 of 3 runs.*costly\.jsonl/) },
        { rule: 'succeeded', verdict: 'unknown' },
      ],
      runs: [
        { target: 'cheap.jsonl', sessionId: SESSION, verdict: 'holds' },
        { target: 'cut.jsonl', verdict: 'unknown' },
        { target: 'costly.jsonl', sessionId: OTHER_SESSION, verdict: 'broken' },
      ],
    });
  });

  test('one target gives its session and rules at the top level too', async () => {
    const { sessionId, rules, runs } = await night().json(['guard', 'cheap.jsonl', ...CAP]);
    expect(runs).toEqual([{ target: 'cheap.jsonl', sessionId, verdict: 'holds', rules, error: null }]);
    expect(sessionId).toBe(SESSION);
  });

  test.each([
    [['cheap.jsonl', 'cheap.jsonl'], 0],
    [['cheap.jsonl', 'cut.jsonl'], 3],
    [['missing.jsonl', 'cheap.jsonl', 'cut.jsonl'], 2],
    [['notes.txt', 'costly.jsonl', 'cut.jsonl'], 1],
    [['-', '-'], 2],
  ])('%j exit %i', async (targets, status) => {
    expect(await night().run(['guard', ...targets, ...CAP])).toMatchObject({ status });
  });

  test('an unreadable one is named, passes no rule, and hides no other', async () => {
    const args = ['guard', 'missing.jsonl', 'cheap.jsonl', ...CAP];
    const home = night();
    expect((await home.run(args)).stdout).toMatch(/missing\.jsonl: no such file.*holds.*1 unreadable, 1 holds/s);
    expect(await home.json(args)).toMatchObject({
      verdict: 'unknown',
      rules: [{ verdict: 'unknown' }],
      runs: [{ verdict: 'unknown', error: expect.stringContaining('no such file') }, { verdict: 'holds' }],
    });
  });

  test('a model that only one of the runs knows is no misspelling', async () => {
    const home = night().writeAll({ 'new.jsonl': job(0.1, SESSION, 'acme-1') });
    const statusFor = async (model) => (await home.run(['guard', 'cheap.jsonl', 'new.jsonl', '--model', model])).status;
    expect(await statusFor('sonnet,acme-1')).toBe(0);
    expect(await statusFor('sonnet,acme-2')).toBe(2);
  });

  test('Markdown has a row for each run, and keeps a name from becoming markup', async () => {
    const home = night().writeAll({ '@all|*.jsonl': job(3) });
    const { stdout } = await home.run(['guard', 'cheap.jsonl', '@all|*.jsonl', ...CAP, '--markdown']);
    expect(stdout).toContain('| `cheap.jsonl` | `5e551011` | holds | holds |');
    expect(stdout).toContain('| `@all¦*.jsonl` | `5e551011` | **broken** | **broken** |');
    expect(stdout).toMatch(/max-cost \*\*broken\*\*: `the run cost \$3/);
  });

  test.each([[[]], [['--json']], [['--markdown']]])('--redact %j hides the paths', async (form) => {
    const { stdout } = await night().run(['guard', 'costly.jsonl', 'missing.jsonl', ...CAP, '--redact', ...form]);
    expect(stdout).toContain('target 2');
    expect(stdout).not.toMatch(/costly|missing|shop/);
  });
});

describe('a log of several sessions', () => {
  test('is one job: a cap is on the sum, and a rule must hold in each', async () => {
    const home = night().writeAll({ 'mixed.jsonl': [...job(0.6, 'job-1', OPUS), ...job(0.6, 'job-2')] });
    expect(await home.json(['guard', 'mixed.jsonl', ...CAP, '--model', 'sonnet', '--succeeded'])).toMatchObject({
      sessionId: 'job-2',
      unjudgedSessions: 0,
      rules: [
        { rule: 'model', verdict: 'broken', evidence: expect.stringMatching(/1 of 2 sessions.*job-1/) },
        { rule: 'max-cost', verdict: 'broken', evidence: expect.stringContaining('$1.2') },
        { rule: 'succeeded', verdict: 'holds' },
      ],
    });
  });

  test('passes no cap while an earlier one is unfinished', async () => {
    const input = [...job(0.1, 'job-1').slice(0, 2), ...job(0.1, 'job-2')];
    expect(await night().run(['guard', '-', ...CAP], { input })).toMatchObject({ status: 3 });
  });

  test.each([[[]], [['--markdown']]])('--session last says how many it left unjudged %j', async (form) => {
    const { status, stdout } = await night().run(['guard', 'three.jsonl', ...CAP, '--session', 'last', ...form]);
    expect(status).toBe(0);
    expect(stdout).toContain('2 sessions left unjudged');
  });

  test.each(['three.jsonl', '-'])('--every-session judges them all in %s', async (target) => {
    const input = [...job(3, 'job-1'), ...job(4, 'job-10'), ...job(0.1, 'job-2')];
    const { runs, unjudgedSessions } = await night().json(['guard', target, ...CAP, '--every-session'], { input });
    expect(runs.map(({ sessionId, verdict }) => `${sessionId} ${verdict}`)).toEqual([
      'job-1 broken',
      'job-10 broken',
      'job-2 holds',
    ]);
    expect(unjudgedSessions).toBe(0);
  });

  test('each is joined to its own transcript', async () => {
    const home = scratch();
    const [first, disk] = [log({ cwd: home.cwd }), transcript({ cwd: home.cwd })];
    const placeholder = { id: 'msg_1', tokens: [10_000, 1], stop: null };
    home.write(home.transcriptPath(), [disk.prompt(), disk.reply({ id: 'msg_1', tokens: [10_000, 200_000] })]);
    home.write('two.jsonl', [first.init(), first.reply(placeholder), ...job(0.1, OTHER_SESSION)]);
    const { runs } = await home.json(['guard', 'two.jsonl', ...CAP, '--every-session']);
    expect(runs.map(({ verdict }) => verdict)).toEqual(['broken', 'holds']);
  });
});

describe('--policy', () => {
  const under = (policy, ...args) =>
    night()
      .writeAll({ 'policy.json': policy })
      .run(['guard', '--policy', 'policy.json', ...args]);

  test.each([
    [{ 'max-cost': 1 }, 1],
    [{ 'max-cost': '$5' }, 0],
    [{ model: 'opus, haiku' }, 1],
    [{ model: ['opus', 'sonnet'], 'no-denials': true, 'max-consultations': 0, succeeded: false }, 0],
    ['\ufeff{\r\n\t"max-cost": 1\r\n}\r\n', 1],
  ])('%j exits %i', async (policy, status) => {
    expect(await under(policy, 'costly.jsonl')).toMatchObject({ status, stderr: '' });
  });

  test('a flag replaces its key, and leaves the others', async () => {
    const policy = { 'max-cost': 1, model: 'sonnet' };
    expect((await under(policy, 'costly.jsonl', '--max-cost', '5')).status).toBe(0);
    expect((await under(policy, 'costly.jsonl', '--max-cost', '5', '--model', 'opus')).status).toBe(1);
    expect((await under(policy, 'costly.jsonl', '--model', 'sonnet')).status).toBe(1);
  });

  test('may hold the rules on time, which guard says that it leaves to run', async () => {
    expect(await under({ 'max-cost': 1, timeout: '30m' }, 'cheap.jsonl')).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('only run can judge timeout'),
    });
  });

  test('may ask for every session, which --session beats', async () => {
    const policy = { 'max-cost': 1, 'every-session': true };
    expect((await under(policy, 'three.jsonl')).status).toBe(1);
    expect((await under(policy, 'three.jsonl', '--max-cost', '5')).status).toBe(0);
    expect((await under(policy, 'three.jsonl', '--session', 'job-2')).status).toBe(0);
  });

  test.each([
    [{ maxCost: 1 }, 'unknown key "maxCost"'],
    [{ 'max-cost': null }, 'a sum in dollars'],
    [{ 'max-cost': [1] }, 'a sum in dollars'],
    [{ 'max-cost': -1 }, 'a sum in dollars'],
    [{ 'max-consultations': 1.5 }, 'a whole number'],
    [{ succeeded: 'false' }, 'true or false'],
    [{ 'no-subagent-model': [] }, 'a list of models'],
    [{ model: true }, 'a list of models'],
    [{ model: 'opsu' }, 'no known model'],
    [{ succeeded: false }, 'needs a rule'],
    ['{ "max-cost": 1, }', 'not valid JSON'],
    ['[]', 'a JSON object'],
  ])('%j is refused: %s', async (policy, cause) => {
    expect(await under(policy, 'cheap.jsonl')).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  });
});
