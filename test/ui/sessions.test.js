import { expect, test } from 'vitest';
import { boardOf, someSessions } from './board.js';
import { busyRun, quietRun } from './runs.js';
import { channelOf, stage } from './stage.js';

async function opened(options) {
  const board = boardOf(someSessions());
  const staged = await stage(quietRun(), { openBoard: () => board, ...options });
  return { board, staged: await staged.press('s') };
}

test('narrow and wide', async () => {
  const { staged } = await opened({ size: [50, 14] });
  const narrow = staged.text();
  await staged.resize([120, 14]);
  await expect(`${narrow}\n\n${staged.text()}\n`).toMatchFileSnapshot('frames/sessions.txt');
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
