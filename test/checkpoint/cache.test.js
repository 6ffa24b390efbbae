import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DAY } from '../../src/basics/figures.ts';
import { launch, OTHER_SESSION, SESSION, SONNET, toolUse, transcript } from '../support/records.js';
import { scratch } from '../support/scratch.js';

const RATES = { input: 3, output: 15, cacheRead: 0, cacheWrite: 0 };
/** Twice the rates for the larger of the two prompts that `turns` uses. */
const TIERED = {
  overrides: { [SONNET]: { ...RATES, longPrompt: { ...RATES, input: 6, output: 30, abovePromptTokens: 15_000 } } },
};

/** $0.12 for every two. */
const turns = (rows, count, name) =>
  Array.from({ length: count }, (_, n) => [
    rows.call(toolUse(`${name}${n}`, 'Read'), { tokens: [n % 2 === 0 ? 10_000 : 20_000, 1000] }),
    rows.answer(`${name}${n}`, 'x'.repeat(2000)),
  ]).flat();

/** A session of $12, and a checkpoint of it. */
async function checkpointed({ onTestFinished }) {
  const home = scratch({ onTestFinished });
  const rows = transcript({ cwd: home.cwd });
  const path = home.write(home.transcriptPath(), [rows.prompt(), ...turns(rows, 200, 'call')]);
  const folder = join(home.env.XDG_CACHE_HOME, 'crewtop/line');
  const cost = async (args = [path], options = {}) => {
    const { stdout, stderr, status } = await home.run(['line', ...args], options);
    expect({ stderr, status }).toEqual({ stderr: '', status: 0 });
    return Number(/\$([\d.]+)/.exec(stdout)[1]);
  };
  expect(await cost()).toBe(12);
  return { home, rows, path, folder, cost, file: join(folder, fs.readdirSync(folder)[0]) };
}

describe.concurrent("line's checkpoint", () => {
  test('spares the old bytes a second reading', async (context) => {
    const { home, rows, path, cost } = await checkpointed(context);
    // The client never does this, so only a run that read the middle again would see it.
    home.write(path, fs.readFileSync(path, 'utf8').replace('"input_tokens":20000', '"input_tokens":10000'));
    home.append(path, turns(rows, 2, 'more'));
    expect(await cost()).toBe(12.12);
    expect(await cost([], { input: { session_id: SESSION, transcript_path: path } })).toBe(12.12);
    expect(await cost([path], { env: { XDG_CACHE_HOME: join(home.root, 'other') } })).toBe(12.09);
  });

  test.for([
    ['cut short', (text) => text.slice(0, -100)],
    ['empty', () => ''],
    ['wrong in one figure', (text) => text.replace('"output":1000', '"output":9000')],
    ['from another build', (text) => text.replace(/^\["\w+"/, '["0"')],
  ])('is replaced when it is %s', async ([, damage], context) => {
    const { home, file, cost } = await checkpointed(context);
    const sound = fs.readFileSync(file, 'utf8');
    expect(damage(sound)).not.toBe(sound);
    fs.writeFileSync(file, damage(sound));
    home.remove(join(home.env.XDG_CACHE_HOME, 'crewtop/last-line'));
    expect(await cost()).toBe(12);
    expect(fs.readFileSync(file, 'utf8')).toBe(sound);
  });

  test('is passed over when the transcript is rewritten', async (context) => {
    const { home, rows, path, cost } = await checkpointed(context);
    home.write(path, turns(rows, 300, 'other'));
    expect(await cost()).toBe(18);
    home.write(path, turns(rows, 2, 'short'));
    expect(await cost()).toBe(0.12);
  });

  test("is passed over when a subagent's file is gone", async (context) => {
    const { home, rows, path, cost } = await checkpointed(context);
    home.append(path, [rows.call(launch('go', 'mapa'), { tokens: [0, 0] }), rows.launched('go', 'a1')]);
    home.write(home.subagentPath('a1'), turns(rows.subagent('a1'), 100, 'agent'));
    expect(await cost()).toBe(18);
    home.remove(home.subagentPath('a1'));
    expect(await cost()).toBe(12);
  });

  test('is passed over when the prices change', async (context) => {
    const { home, path, cost } = await checkpointed(context);
    expect(await cost([path, '--prices', home.write('prices.json', TIERED)])).toBe(19.5);
    expect(await cost()).toBe(12);
    home.write(join(home.env.CREWTOP_MANAGED_DIR, 'managed-settings.json'), { modelPricing: TIERED });
    expect(await cost()).toBe(19.5);
  });

  test('lets several runs write it at once', async (context) => {
    const { home, rows, path, folder, cost } = await checkpointed(context);
    home.append(path, turns(rows, 100, 'more'));
    expect(await Promise.all([cost(), cost(), cost(), cost()])).toEqual([18, 18, 18, 18]);
    expect(await cost()).toBe(18);
    expect(fs.readdirSync(folder)).toHaveLength(1);
  });

  test('is done without where it cannot be written', async (context) => {
    const { home, path, cost } = await checkpointed(context);
    expect(await cost([path], { env: { XDG_CACHE_HOME: home.write('a-file', '') } })).toBe(12);
  });

  test('lies under ~/.cache by default, for its owner alone', async (context) => {
    const { home, path, cost } = await checkpointed(context);
    await cost([path], { env: { XDG_CACHE_HOME: '' } });
    const folder = home.path('~/.cache/crewtop/line');
    expect(fs.readdirSync(folder).map((name) => fs.statSync(join(folder, name)).mode & 0o777)).toEqual([0o600]);
  });

  test('is cleared after a week, when another is made', async (context) => {
    const { home, file, folder, cost } = await checkpointed(context);
    const longAgo = new Date(Date.now() - 8 * DAY);
    fs.utimesSync(file, longAgo, longAgo);
    await cost([
      home.write(home.transcriptPath(OTHER_SESSION), turns(transcript({ sessionId: OTHER_SESSION }), 100, 'c')),
    ]);
    expect(fs.existsSync(file)).toBe(false);
    expect(fs.readdirSync(folder)).toHaveLength(1);
  });
});
