import fs from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { historyOf } from '../../src/runtime/history/history.ts';
import { openHistory } from '../../src/runtime/history/open.ts';
import { quietRun } from '../screen/runs.js';
import { channelOf, stage } from '../screen/stage.js';
import { OTHER_SESSION, SESSION, START } from '../support/records.js';
import { scratch } from '../support/scratch.js';
import { CREWTOP, hasTmux, terminalIn } from '../terminal/tmux.js';
import { entryPath, writeSession } from './support.js';

const DAY = 86_400_000;

/** The view over two projects. The blog's session is three days older, and has been deleted. */
async function opened({ state = { revision: 1 }, size = [80, 24] } = {}) {
  const home = scratch();
  const { t, path } = writeSession(home, { cwd: '/home/dev/shop', replies: 4 });
  home.append(path, [t.consult()]);
  const blog = writeSession(home, {
    cwd: '/home/dev/blog',
    sessionId: OTHER_SESSION,
    start: START - 3 * DAY,
    replies: 2,
  });
  const homeHistory = openHistory({ home: home.clientHome }, home.env);
  await homeHistory.update();
  home.remove(blog.path);
  const spending = await homeHistory.update();
  const history = {
    subscribe: () => () => {},
    getState: () => state,
    update: vi.fn(),
    ask: async (query) => historyOf(spending, query),
    channelFor: vi.fn(() => channelOf(quietRun())),
  };
  const staged = await stage(quietRun(), { size, history });
  return { history, path, staged: await staged.press('H') };
}

test('H shows a chart of days, the rows and the avoidable costs, and fits a small pane', async () => {
  const { staged, history } = await opened();
  expect(history.update).toHaveBeenCalledOnce();
  const frames = [staged.text(), (await staged.resize([50, 16])).text(), (await staged.resize([120, 8])).text()];
  const panels = frames.map((frame) => frame.split('\n').slice(1, -1).join('\n'));
  await expect(`${panels.join('\n\n')}\n`).toMatchFileSnapshot('frames/history.txt');
});

test('b regroups, Enter goes down to the sessions and into one, and Esc comes back to the row', async () => {
  const { staged, history, path } = await opened();
  await staged.press('b', 'b', 'b', 'j', 'enter');
  expect(staged.text()).toContain('History of /home/dev/blog');
  expect(staged.pointed()).toContain('07be1000 blog (deleted)');
  expect((await staged.press('enter')).footer()).toContain('has been deleted');
  expect((await staged.press('escape')).pointed()).toContain('/home/dev/blog');
  await staged.press('k', 'enter', 'enter');
  expect(history.channelFor).toHaveBeenCalledExactlyOnceWith(SESSION, path);
  expect(staged.focused()).toBe('Main');
});

test('d shortens the period', async () => {
  const { staged } = await opened();
  const clock = vi.spyOn(Date, 'now').mockReturnValue(START + 5 * DAY);
  expect((await staged.press('d', 'd')).text()).toMatch(/last 7 days · ≈\$0\.38 · 1 session/);
  expect((await staged.press('d')).text()).toContain('Nothing was spent');
  clock.mockRestore();
});

test.each([
  [{ revision: 0, progress: { sessions: 10, sessionsDone: 4, share: 0.5 } }, 'reading 4 of 10 sessions'],
  [{ revision: 0, fault: 'out of memory' }, 'History has stopped: out of memory'],
])('until there are figures, it says why', async (state, words) => {
  expect((await opened({ state })).staged.text()).toContain(words);
});

describe.skipIf(!hasTmux)('in a real terminal', () => {
  test("the screen stores the sessions, shows today's total, and opens another session from history", async () => {
    const home = scratch();
    // The session's day must not end during the test, so the zone is one where it is about noon.
    const offset = new Date().getUTCHours() - 12;
    const start = Date.now() - 60_000;
    writeSession(home, { start, replies: 2 });
    writeSession(home, { start, replies: 4, sessionId: OTHER_SESSION, cwd: '/home/dev/blog' });
    const terminal = terminalIn(home);
    terminal.run(`TZ=Etc/GMT${offset < 0 ? '' : '+'}${offset} ${CREWTOP} ${SESSION}`);
    await terminal.shows(/today +≈\$0\.27 in 2 sessions/);
    expect(fs.existsSync(entryPath(home, OTHER_SESSION))).toBe(true);
    terminal.press('H');
    await terminal.shows(/History by day.*≈\$0\.27/);
    terminal.press('Enter');
    await terminal.shows(/▸07be1000 blog Fix the VAT/);
    terminal.press('Enter');
    await terminal.shows(/crewtop +blog.*≈\$0\.18/);
  });

  test('the screen says so when it cannot store, and history says why', async () => {
    const home = scratch();
    writeSession(home);
    home.write(home.env.XDG_DATA_HOME, 'a file, where a folder should be');
    const terminal = terminalIn(home);
    terminal.run(`${CREWTOP} ${SESSION}`);
    await terminal.shows(/not being stored/);
    terminal.press('H');
    await terminal.shows(/could not be stored/);
  });

  test('a demo has no history, and stores nothing', async () => {
    const home = scratch();
    writeSession(home);
    const terminal = terminalIn(home);
    terminal.run(`${CREWTOP} demo`);
    await terminal.shows(/(▶|end) 0:(0[2-9]|[1-5]\d) /);
    terminal.press('H', '?');
    await terminal.shows(/╭─ Help/);
    terminal.press('?');
    await terminal.shows(/1 Main/);
    expect(fs.existsSync(home.env.XDG_DATA_HOME)).toBe(false);
  });
});
