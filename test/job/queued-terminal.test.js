import { PassThrough } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { QueuedKeyboard } from '../../src/runtime/job/queued-terminal.ts';
import { afterTerminalWrites } from '../../src/runtime/terminal-queue.ts';

test('the keyboard is given back only once a stalled write has ended', async () => {
  const keys = Object.assign(new PassThrough(), { setRawMode: vi.fn() });
  let resume;
  afterTerminalWrites(
    () =>
      new Promise((done) => {
        resume = done;
      }),
  );
  const keyboard = new QueuedKeyboard(keys);
  keyboard.setRawMode(false);
  keyboard.destroy();
  await nextTurn();
  expect([keys.setRawMode.mock.calls, keys.destroyed]).toEqual([[], false]);
  resume();
  await nextTurn();
  expect([keys.setRawMode.mock.calls, keys.destroyed]).toEqual([[[false]], true]);
});
