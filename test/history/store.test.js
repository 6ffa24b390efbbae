// What can go wrong with the store. Root can write anywhere, so refusals are played by stand-ins for the system calls.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { Month } from '../../bench/support/month.mjs';
import { openHistory } from '../../src/runtime/history/open.ts';
import { snapshotOf, todayOf } from '../../src/runtime/history/today.ts';
import { jsonl, OTHER_SESSION, SESSION } from '../support/records.js';
import { PROGRAM, scratch } from '../support/scratch.js';
import { deleteTranscripts, entryPath, historyIn, storeContent, storeOf, writeSession } from './support.js';

/** For a function of `node:fs`: what it does in place of its work. */
const standIns = vi.hoisted(() => new Map());

vi.mock('node:fs', async (original) => {
  const real = await original();
  const replaced = ['writeFileSync', 'renameSync', 'readFileSync', 'readdirSync', 'openSync'].map((name) => [
    name,
    (...args) => (standIns.get(name) ?? real[name])(...args),
  ]);
  return { ...real, ...Object.fromEntries(replaced) };
});

afterEach(() => standIns.clear());

const failure = (code) => Object.assign(new Error(code), { code, syscall: 'open' });

const refuse = (name, code, applies = () => true) =>
  standIns.set(name, (path, ...rest) => {
    if (applies(path)) throw failure(code);
    return fs[name](path, ...rest);
  });

const costing = (usd, basis = 'computed') => ({ totalUsd: expect.closeTo(usd, 9), basis });

/** A home with two stored sessions, of $0.045 and $0.09. */
async function stored() {
  const home = scratch();
  const first = writeSession(home);
  writeSession(home, { sessionId: OTHER_SESSION, replies: 2 });
  await historyIn(home);
  return { home, ...first };
}

test('its files and folders are for their owner alone, whatever the umask', async () => {
  const home = scratch();
  writeSession(home);
  await home.spawn('sh', ['-c', 'umask 0; exec "$@"', 'sh', process.execPath, PROGRAM, 'history']).ended;
  const modes = [entryPath(home), storeOf(home), dirname(storeOf(home))].map((path) => fs.statSync(path).mode & 0o777);
  expect(modes).toEqual([0o600, 0o700, 0o700]);
});

test('each client home has a store of its own, under ~/.local/share by default', async () => {
  const home = scratch();
  writeSession(home);
  const env = { XDG_DATA_HOME: '' };
  expect((await home.json(['history'], { env })).total.sessions).toBe(1);
  expect(
    (await home.json(['history'], { env: { ...env, CLAUDE_CONFIG_DIR: home.path('~/work') } })).total.sessions,
  ).toBe(0);
  home.remove(home.clientHome.config);
  expect((await home.json(['history'], { env })).total.sessions).toBe(1);
  expect(fs.readdirSync(home.path('~/.local/share/crewtop/history'))).toHaveLength(1);
});

test("the store moves with the user's folder", async () => {
  const home = scratch();
  writeSession(home);
  await home.json(['history'], { env: { XDG_DATA_HOME: '' } });
  deleteTranscripts(home);
  const moved = `${home.clientHome.home}-moved`;
  fs.cpSync(home.clientHome.home, moved, { recursive: true });
  const { total } = await home.json(['history'], { env: { XDG_DATA_HOME: '', HOME: moved } });
  expect(total).toMatchObject(costing(0.045));
});

test('CREWTOP_NO_STORE writes nothing, and still reads what was stored', async () => {
  const env = { CREWTOP_NO_STORE: '1' };
  const fresh = scratch();
  writeSession(fresh);
  expect((await historyIn(fresh, { env })).total).toMatchObject(costing(0.045));
  expect(fs.existsSync(fresh.env.XDG_DATA_HOME)).toBe(false);

  const { home } = await stored();
  deleteTranscripts(home);
  expect((await historyIn(home, { env })).total).toMatchObject(costing(0.135));
});

test.each(['writeFileSync', 'renameSync'])('a writer that is killed in %s loses nothing', async (step) => {
  const { home, t, path } = await stored();
  const before = storeContent(home);
  home.append(path, [t.reply()]);
  const killer = home.write(
    'killer.cjs',
    `const fs = require('node:fs'), write = fs.writeFileSync;
     fs.${step} = (path, text) => { ${step === 'writeFileSync' ? 'write(path, text.slice(0, 50));' : ''} process.kill(process.pid, 'SIGKILL'); };`,
  );
  expect(await home.spawn(process.execPath, ['-r', killer, PROGRAM, 'history']).ended).toMatchObject({
    signal: 'SIGKILL',
  });
  expect(storeContent(home)).toMatchObject(before);

  const draft = join(
    storeOf(home),
    Object.keys(storeContent(home)).find((name) => !(name in before)),
  );
  fs.utimesSync(draft, 0, 0);
  expect(await historyIn(home)).toMatchObject({ total: costing(0.18), problems: [] });
  expect(fs.existsSync(draft)).toBe(false);
});

test('writers that run at once all get the true total, and leave it stored', async () => {
  const home = scratch();
  const { totalUsd } = new Month(home.clientHome.config, { sessions: 40, megabytes: 0 });
  const results = await Promise.all([1, 2, 3].map(() => home.json(['history'])));
  deleteTranscripts(home);
  for (const result of [...results, await historyIn(home)]) {
    expect(result).toMatchObject({ total: { totalUsd: expect.closeTo(totalUsd, 7) }, problems: [] });
  }
  expect(Object.keys(storeContent(home))).toHaveLength(40);
});

test.each([
  ['ENOSPC', 'the disk is full'],
  ['EROFS', 'the file system is read-only'],
  ['EACCES', 'permission denied'],
])(
  'where writing fails with %s, the figures are right, the store stays whole, and it says why',
  async (code, cause) => {
    const { home, t, path } = await stored();
    const before = storeContent(home);
    home.append(path, [t.reply()]);
    standIns.set('writeFileSync', (draft, text) => {
      if (code === 'ENOSPC') fs.writeFileSync(draft, text.slice(0, 50));
      throw failure(code);
    });
    expect(await historyIn(home)).toMatchObject({ total: costing(0.18), problems: [expect.stringContaining(cause)] });
    expect(storeContent(home)).toEqual(before);

    standIns.clear();
    await historyIn(home);
    deleteTranscripts(home);
    expect((await historyIn(home)).total).toMatchObject(costing(0.18));
  },
);

const DAMAGE = {
  'cut short': (text) => text.slice(0, text.length / 2),
  emptied: () => '',
  zeroed: (text) => '\0'.repeat(text.length),
  'wrong in one digit': (text) => text.replace('10000', '90000'),
  'other JSON': () => 'null',
};

test.each(Object.keys(DAMAGE))('an entry that is %s is rebuilt, or else set aside and named', async (kind) => {
  const { home } = await stored();
  const sound = fs.readFileSync(entryPath(home), 'utf8');
  home.write(entryPath(home), DAMAGE[kind](sound));
  expect(await historyIn(home)).toMatchObject({ total: costing(0.135), problems: [] });
  expect(fs.readFileSync(entryPath(home), 'utf8')).toBe(sound);

  home.write(entryPath(home), DAMAGE[kind](sound));
  deleteTranscripts(home);
  const lost = {
    total: costing(0.09, 'floor'),
    rows: [{ basis: 'floor' }],
    problems: [expect.stringContaining(SESSION)],
  };
  expect(await historyIn(home)).toMatchObject(lost);
  expect(await historyIn(home)).toMatchObject(lost);
  expect(storeContent(home)[`${SESSION}.damaged`]).toBe(DAMAGE[kind](sound));
});

test('a lost entry makes no floor of a later period, nor of any once its file is deleted', async () => {
  const { home } = await stored();
  deleteTranscripts(home);
  fs.utimesSync(home.write(entryPath(home), ''), 1000, 1000);
  expect(await historyIn(home, { period: { since: 2_000_000 } })).toMatchObject({ total: costing(0.09), problems: [] });
  home.remove(join(storeOf(home), `${SESSION}.damaged`));
  expect(await historyIn(home)).toMatchObject({ total: costing(0.09), problems: [] });
});

test('an entry that an editor has saved, with a byte-order mark, CRLF and other spacing, is sound', async () => {
  const { home } = await stored();
  deleteTranscripts(home);
  const spaced = JSON.stringify(JSON.parse(fs.readFileSync(entryPath(home), 'utf8')), null, 2);
  home.write(entryPath(home), `\ufeff${spaced.replaceAll('\n', '\r\n')}\r\n`);
  expect(await historyIn(home)).toMatchObject({ total: costing(0.135), problems: [] });
});

test('a store with an entry of a newer format is left untouched, and it says so', async () => {
  const { home, path } = await stored();
  home.write(entryPath(home), '{"format":3,"anything":"else"}');
  home.write(entryPath(home, 'damaged-too'), '');
  writeSession(home, { sessionId: OTHER_SESSION, replies: 3 });
  const before = storeContent(home);
  const { total, problems } = await historyIn(home);
  expect(total.totalUsd).toBeCloseTo(0.18, 9);
  expect(problems).toContainEqual(expect.stringMatching(/newer crewtop .* format 3/));

  home.remove(path);
  expect((await historyIn(home)).problems).toContainEqual(
    expect.stringMatching(`${SESSION} is left out.*newer format`),
  );
  expect(storeContent(home)).toEqual(before);
});

test('an entry that cannot be read is neither replaced nor set aside', async () => {
  const { home, t, path } = await stored();
  const before = storeContent(home);
  home.append(path, [t.reply()]);
  refuse('readFileSync', 'EACCES', (file) => file === entryPath(home));
  expect((await historyIn(home)).total).toMatchObject(costing(0.18));
  deleteTranscripts(home);
  expect((await historyIn(home)).total).toMatchObject(costing(0.09, 'floor'));
  expect(storeContent(home)).toEqual(before);
});

test('a transcript or a folder that cannot be read leaves what was stored, as a floor', async () => {
  const { home, t, path } = await stored();
  home.append(path, [t.reply()]);
  const expected = { total: costing(0.135, 'floor'), problems: [expect.stringContaining('permission denied')] };
  refuse('openSync', 'EACCES', (file) => file === path);
  expect(await historyIn(home)).toMatchObject(expected);
  standIns.clear();
  refuse('readdirSync', 'EACCES', (folder) => folder === dirname(path));
  expect(await historyIn(home)).toMatchObject(expected);
  standIns.clear();
  expect(await historyIn(home)).toMatchObject({ total: costing(0.18), problems: [] });
});

test('a screen that stays open stores what it could not, once there is room', async () => {
  const home = scratch();
  writeSession(home);
  const homeHistory = openHistory({ home: home.clientHome }, home.env);
  refuse('writeFileSync', 'ENOSPC');
  await homeHistory.update();
  expect(todayOf(snapshotOf(await homeHistory.update(), Date.now())).storeFault).toContain('the disk is full');
  standIns.clear();
  deleteTranscripts(home);
  expect((await homeHistory.update()).problems).toEqual([]);
  expect((await historyIn(home)).total).toMatchObject(costing(0.045));
});

test('the cache spares reading the entries, and changes no result', async () => {
  const home = scratch();
  const month = new Month(home.clientHome.config, { sessions: 100, megabytes: 3 });
  const cache = join(home.env.XDG_CACHE_HOME, 'crewtop/history');
  const uncached = await historyIn(home, { by: 'session' });
  refuse('readFileSync', 'EACCES', (path) => `${path}`.startsWith(storeOf(home)));
  expect(await historyIn(home, { by: 'session' })).toEqual(uncached);
  standIns.clear();

  month.replyIn(month.sessions[0]);
  expect((await historyIn(home)).total.totalUsd).toBeCloseTo(month.totalUsd, 7);
  deleteTranscripts(home);
  expect((await historyIn(home)).total.totalUsd).toBeCloseTo(month.totalUsd, 7);
  expect((await historyIn(home, { prices: { multiplier: 2, overrides: {} } })).total.totalUsd).toBeGreaterThan(
    month.totalUsd + 0.1,
  );
  home.write(entryPath(home, month.sessions[1].id), '');
  expect((await historyIn(home)).total).toMatchObject({ basis: 'floor', sessions: 99 });
  for (const name of fs.readdirSync(cache)) fs.truncateSync(join(cache, name), 1000);
  expect((await historyIn(home)).total.sessions).toBe(99);
  home.remove(storeOf(home));
  expect((await historyIn(home)).rows).toEqual([]);
});

test.skipIf(process.platform !== 'linux').each([1_000_000, 1_250_000, 1_500_000])(
  'under ulimit -v %i it works, or refuses in one line',
  async (kilobytes) => {
    const home = scratch();
    const { t, path } = writeSession(home);
    // Enough bytes for several threads, in files that are quick to write.
    for (const sessionId of ['a', 'b'])
      fs.truncateSync(home.write(home.transcriptPath(sessionId), jsonl([t.title('x')])), 45e6);
    home.append(path, [t.reply()]);
    const args = ['-c', `ulimit -v ${kilobytes}; exec "$@"`, 'sh', process.execPath, PROGRAM, 'history'];
    const { stdout, stderr } = await home.spawn('sh', args).ended;
    expect(stdout || stderr).toMatch(/^By day.*\$0\.09|^crewtop: .*ulimit -v.*\n$/);
  },
);
