import { expect, onTestFinished, test, vi } from 'vitest';
import { toolUse } from '../support/records.js';
import { boardOf, liveListing, loopingSession, someSessions } from './board.js';
import { busyRun, quietRun } from './runs.js';
import { channelOf, stage } from './stage.js';

async function opened(options) {
  const board = boardOf(someSessions());
  const staged = await stage(quietRun(), { openBoard: () => board, ...options });
  return { board, staged: await staged.press('s') };
}

test('at each size, a row says what its session needs, and the preview follows the selection', async () => {
  vi.setSystemTime(new Date(2026, 11, 1, 12));
  onTestFinished(() => vi.useRealTimers());
  const board = boardOf(someSessions().toSpliced(1, 0, loopingSession()));
  const staged = await stage(undefined, { openBoard: () => board });
  const frames = [];
  for (const size of [
    [50, 20],
    [80, 10],
    [120, 16],
    [160, 12],
  ]) {
    await staged.resize(size);
    frames.push(staged.text());
    expect(staged.text()).toMatch(/waiting .*Bash git push.*\n.*working .*looping ×6/);
    await staged.press('j');
  }
  await expect(`${frames.join('\n\n')}\n`).toMatchFileSnapshot('frames/sessions.txt');
});

test('a board of jobs counts the failed ones, and its total is a floor while one is unread', async () => {
  const job = (name, fields) => ({ id: name, name, updatedAt: 0, ...fields });
  const cost = { usd: 1.5, basis: 'reported' };
  const jobs = [
    job('a.jsonl', { status: 'ended', outcome: 'success', cost }),
    job('b.jsonl', { status: 'ended', outcome: 'error', error: 'Out of credit', cost }),
    job('c.jsonl', { fault: 'cannot read c.jsonl', isUnwritten: true }),
  ];
  const staged = await stage(undefined, { openBoard: () => ({ ...boardOf(jobs), scope: { kind: 'jobs' } }) });
  expect(staged.text()).toMatch(
    /3 jobs · 1 failed · ≥\$3\.00[\s\S]*b\.jsonl +Out of credit[\s\S]*c\.jsonl +no record yet/,
  );
});

test('/ filters by every word, and takes letters that are otherwise keys', async () => {
  const { staged } = await opened();
  await staged.press('/', ...'OPUS bill');
  expect(staged.text()).toContain('1 of 3');
  expect(staged.pointed()).toContain('billing');
  await staged.press('q');
  expect(staged.text()).toContain('No session matches "OPUS billq"');
  expect(staged.host.quit).not.toHaveBeenCalled();
  await staged.press('escape');
  expect(staged.text()).toContain('3 sessions');
});

test('Enter attaches, and stops both the board and the session before', async () => {
  const { board, staged } = await opened();
  board.channelFor.mockReturnValue(channelOf(busyRun()));
  await staged.press('j', 'enter');
  expect(staged.text()).toContain('3 Subagents · 1 running');
  expect(board.channelFor).toHaveBeenCalledWith('22222222-b');
  expect(board.stop).toHaveBeenCalledOnce();
  expect(staged.channel.stop).toHaveBeenCalledOnce();
});

test('on a screen that opened on the board, Esc goes back to it', async () => {
  const board = boardOf(someSessions());
  board.channelFor.mockReturnValue(channelOf(busyRun()));
  const staged = await stage(undefined, { openBoard: () => board });
  await staged.press('j', 'enter');
  expect(staged.focused()).toBe('Main');
  await staged.press('escape');
  expect(staged.pointed()).toContain('billing');
});

test('p jumps to a pane only where the session has one', async () => {
  const { board, staged } = await opened();
  await staged.press('p', 'j', 'p');
  expect(board.jumpTo.mock.calls).toEqual([['11111111-a']]);
});

test('y copies the command that resumes a session, and o reopens one that is over', async () => {
  const { board, staged } = await opened();
  await staged.press('o', 'j', 'y', 'o');
  expect(staged.host.copy.mock.calls).toEqual([['claude --resume 22222222-b']]);
  expect(board.resumeInWindow.mock.calls).toEqual([['22222222-b']]);
});

test('what is found in a transcript is listed, with its match in the preview', async () => {
  const [first, second] = someSessions();
  const match = { kind: 'prompt', excerpt: 'Count the herons', found: 'herons' };
  const board = boardOf([first, { ...second, match, foundFor: 'her' }]);
  const staged = await stage(undefined, { openBoard: () => board });
  await staged.press('/', ...'her');
  expect(board.search).toHaveBeenLastCalledWith('her');
  expect(staged.text()).toMatch(/1 of 2[\s\S]*asked +Count the herons/);
});

test('sessions with one title are told apart', async () => {
  const same = someSessions().map((listing) => ({ ...listing, title: 'Tidy up' }));
  const staged = await stage(undefined, { openBoard: () => boardOf(same) });
  expect(staged.text()).toMatch(/2222 Tidy up.*\n.*3333 Tidy up/);
});

test('in a narrow row, a command that still runs and the title come before the result', async () => {
  const write = (t) => [
    t.call(toolUse('c1', 'Bash', { command: 'rm -rf data' })),
    t.answer('c1'),
    t.call(toolUse('c2', 'Bash', { command: 'vite', run_in_background: true })),
    t.answer('c2', 'ok', { toolUseResult: { backgroundTaskId: 'b1' } }),
    t.reply(),
  ];
  const board = boardOf([liveListing('55555555-e', 'Ship it', 'idle', 3, Date.now(), write)]);
  const staged = await stage(undefined, { openBoard: () => board });
  expect(staged.pointed()).toContain('still runs: vite · Ship it · 1 r');
});

test('a turn that has ended shows its result, and one that goes on does not', async () => {
  const write = (t) => [
    t.call(toolUse('c1', 'Edit', { file_path: '/home/dev/shop/vat.js' })),
    t.answer('c1'),
    t.call(toolUse('c2', 'Bash', { command: 'npm test' })),
    t.answer('c2', 'Exit code 1\nTests: 2 failed, 2 total', { isError: true }),
    t.reply(),
  ];
  const shown = async (status) => {
    const board = boardOf([liveListing('55555555-e', 'Ship it', status, 3, Date.now(), write)]);
    return (await stage(undefined, { openBoard: () => board })).text();
  };
  expect(await shown('idle')).toMatch(/Ship it .*1 file.* ✗ failed[\s\S]*result +1 file.* · checks failed/);
  expect(await shown('working')).not.toMatch(/✗ failed|result/);
});
