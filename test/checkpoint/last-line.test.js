// `line` repeats its last line while nothing has changed, and never otherwise.
import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { HAIKU, launch, OTHER_SESSION, SESSION, START, transcript } from '../support/records.js';
import { scratch } from '../support/scratch.js';

const [MINUTE, DAY] = [60_000, 86_400_000];

/** A home whose programs read the time from a file, which starts half a minute after the first record. */
function homeWithClock({ onTestFinished }) {
  const home = scratch({ onTestFinished });
  const setClock = (later) => home.write('now', String(START + MINUTE / 2 + later));
  const clock = home.write(
    'clock.cjs',
    `Date.now = () => Number(require('node:fs').readFileSync('${setClock(0)}', 'utf8'));`,
  );
  const line = async (args, { env, input } = {}) => {
    const { stdout, stderr } = await home.run(['line', ...args], {
      input,
      env: { NODE_OPTIONS: `-r ${clock}`, ...env },
    });
    expect(stderr).toBe('');
    return stdout.trim();
  };
  const folder = join(home.env.XDG_CACHE_HOME, 'crewtop/last-line');
  const savedFiles = () => fs.readdirSync(folder).map((name) => fs.statSync(join(folder, name)).ctimeMs);
  return { home, line, setClock, savedFiles };
}

/** A session with one subagent that has finished and one that runs, and its line, shown twice. */
async function repeated(context, { isLive = true } = {}) {
  const { home, line, setClock, savedFiles } = homeWithClock(context);
  const t = transcript({ cwd: home.cwd });
  const agents = { done: t.subagent('done'), busy: t.subagent('busy') };
  const path = home.write(home.transcriptPath(), [
    t.prompt(),
    t.call(launch('c1', 'mapa')),
    t.launched('c1', 'done', 'completed'),
    t.call(launch('c2', 'usos')),
    t.launched('c2', 'busy'),
  ]);
  for (const [id, agent] of Object.entries(agents))
    home.write(home.subagentPath(id), [agent.reply({ model: HAIKU, stop: 'tool_use' })]);
  const meta = home.write(home.subagentPath('busy').replace('.jsonl', '.meta.json'), { agentType: 'usos' });
  const client = isLive && home.spawn('sleep', ['600']);
  if (client) home.register({ pid: client.child.pid });
  const limits = { five_hour: { used_percentage: 90, resets_at: (START + 10 * MINUTE) / 1000 } };
  let calls = 0;
  const show = ({ args = [], env, ...fields } = {}) => {
    const cost = { total_duration_ms: ++calls, ...fields.cost };
    return line(args, {
      env,
      input: { session_id: SESSION, transcript_path: path, rate_limits: limits, ...fields, cost },
    });
  };

  const first = await show();
  expect(first).toBe('main sonnet-4-6 · 1 running (usos haiku-4-5) · ≈$0.12 · 5 hours 90%');
  const saved = savedFiles();
  expect([await show(), savedFiles()]).toEqual([first, saved]);
  return { home, t, agents, path, meta, client, show, setClock };
}

/** Each makes a change, and gives what the next call differs in, if anything. */
const CHANGES = [
  ['a reply', /\$0\.17/, ({ home, path, t }) => void home.append(path, [t.reply()])],
  [
    "a finished subagent's reply",
    /\$0\.14/,
    ({ home, agents }) => void home.append(home.subagentPath('done'), [agents.done.reply({ model: HAIKU })]),
  ],
  [
    'a new subagent',
    /2 running/,
    ({ home, t }) => void home.write(home.subagentPath('new'), [t.subagent('new').reply({ stop: 'tool_use' })]),
  ],
  [
    "a running subagent's meta file",
    /4-6 · ≈/,
    ({ home, meta }) => void home.write(meta, { agentType: 'usos', finished: true }),
  ],
  [
    'the status',
    /waiting for you/,
    ({ home, client }) => void home.register({ pid: client.child.pid, status: 'waiting' }),
  ],
  ["the client's death", /4-6 · ≈/, ({ client }) => client.child.kill() && client.ended.then(() => {})],
  ["a limit's reset", /\$0\.12$/, ({ setClock }) => void setClock(10 * MINUTE)],
  ['a settings file', /1 warning/, ({ home }) => void home.write('~/.claude/settings.json', '{')],
  [
    'managed prices',
    /\$0\.24/,
    ({ home }) =>
      void home.write(`${home.env.CREWTOP_MANAGED_DIR}/managed-settings.json`, { modelPricing: { multiplier: 2 } }),
  ],
  [
    'the config file',
    /1 warning/,
    ({ home }) => void home.write(`${home.env.XDG_CONFIG_HOME ?? '~/.config'}/crewtop/config.json`, { budget: 0.01 }),
  ],
  ['a flag', /^#\[bold\]/, () => ({ args: ['--tmux'] })],
  ['the width', /^sonnet-4-6$/, () => ({ env: { COLUMNS: '12' } })],
  ["the status line's total", / \$5\.00/, () => ({ cost: { total_cost_usd: 5 } })],
];

describe.concurrent('the last line is not repeated after', () => {
  test.for(CHANGES)('%s', async ([, expected, change], context) => {
    const session = await repeated(context);
    expect(await session.show(await change(session))).toMatch(expected);
  });

  test('a change to the file of --prices', async (context) => {
    const { home, show } = await repeated(context);
    for (const multiplier of [2, 3]) {
      const args = ['--prices', home.write('prices.json', { multiplier })];
      expect(await show({ args })).toContain(`$${(0.12 * multiplier).toFixed(2)}`);
    }
  });

  test('a run with no client is lost, or the clock steps back', async (context) => {
    const { show, setClock } = await repeated(context, { isLive: false });
    const runsAfter = async (minutes) => setClock(minutes * MINUTE) && (await show()).includes('running');
    expect([await runsAfter(20), await runsAfter(31), await runsAfter(20)]).toEqual([true, false, true]);
  });
});

test("the status line's input is read though the process was held up past its patience", async () => {
  const home = scratch();
  const path = home.write('~/elsewhere.jsonl', [transcript().reply()]);
  const stall = `const { setTimeout } = globalThis;
    globalThis.setTimeout = (...args) => {
      process.nextTick(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400));
      return setTimeout(...args);
    };`;
  const env = { NODE_OPTIONS: `-r ${home.write('stall.cjs', stall)}` };
  const { stdout } = await home.run(['line'], { env, input: { session_id: SESSION, transcript_path: path } });
  expect(stdout).toContain('sonnet-4-6');
});

describe.concurrent('line --all', () => {
  function write(home, sessionId, start, replies, config) {
    const t = transcript({ sessionId, cwd: home.cwd, start });
    const path = home.transcriptPath(sessionId).replace('/.claude/', `/${config ?? '.claude'}/`);
    return { t, path: home.write(path, [t.prompt(), ...Array.from({ length: replies }, () => t.reply())]) };
  }

  test("counts who waits and works, and keeps up with today's cost", async (context) => {
    const { home, line, setClock } = homeWithClock(context);
    expect(await line(['--all'])).toBe('$0.00 today');
    const old = write(home, SESSION, START - DAY, 20);
    const fresh = write(home, OTHER_SESSION, START, 2);
    home.register({ status: 'waiting' });
    home.register({ pid: home.spawn('sleep', ['600']).child.pid, sessionId: OTHER_SESSION });
    expect(await line(['--all'])).toBe('1 waiting · 1 working · ≈$0.09 today');
    expect(await line(['--all', '--tmux'], { env: { COLUMNS: '22' } })).toBe(
      '#[fg=yellow]1 waiting#[default] · 1 working',
    );

    home.register({ status: 'idle' });
    const today = { timestamp: new Date(START).toISOString() };
    home.append(old.path, [old.t.reply(today), old.t.reply(today)]);
    expect(await line(['--all'])).toBe('1 working · ≈$0.18 today');
    home.write(fresh.path, [fresh.t.prompt()]);
    expect(await line(['--all'])).toBe('1 working · ≈$0.18 today');
    setClock(DAY);
    expect(await line(['--all'])).toBe('1 working · $0.00 today');
  });

  test.for([
    ['a row in its main file', ({ home, old }) => home.append(old.path, [old.t.prompt()])],
    ['its client', ({ home }) => home.register({ status: 'idle' })],
  ])('counts the subagents of an old session once %s shows that it goes on', async ([, goOn], context) => {
    const { home, line } = homeWithClock(context);
    const old = write(home, SESSION, START - DAY, 2);
    expect(await line(['--all'])).toBe('$0.00 today');
    const agent = transcript({ cwd: home.cwd, agentId: 'a1', start: START });
    home.write(home.subagentPath('a1'), [agent.prompt(), agent.reply({ id: 'msg_a' })]);
    goOn({ home, old });
    expect(await line(['--all'])).toMatch(/\$0\.0[45] today$/);
    home.append(home.subagentPath('a1'), [agent.reply({ id: 'msg_b' })]);
    expect(await line(['--all'])).toMatch(/\$0\.09 today$/);
  });

  test('adds what a transcript gains after a cut to what history holds', async (context) => {
    const { home, line } = homeWithClock(context);
    const { t, path } = write(home, SESSION, START, 2);
    expect(await line(['--all'])).toBe('≈$0.09 today');
    home.write(path, [t.prompt()]);
    expect(await line(['--all'])).toMatch(/\$0\.09 today$/);
    home.append(path, [t.reply(), t.reply()]);
    expect(await line(['--all'])).toMatch(/\$0\.18 today$/);
  });

  test('covers several homes, and counts a session that is in both once', async (context) => {
    const { home, line } = homeWithClock(context);
    write(home, SESSION, START, 2);
    write(home, SESSION, START, 2, '.claude-work');
    const homes = ['.claude', '.claude-work'].flatMap((name) => ['--home', home.path(`~/${name}`)]);
    expect(await line(['--all', ...homes])).toBe('≈$0.09 today');
    write(home, OTHER_SESSION, START, 2, '.claude-work');
    expect(await line(['--all', ...homes])).toBe('≈$0.18 today');
  });
});
