// The app on a terminal of cells, to compare what the painter leaves there with what Ink draws whole.
import { PassThrough, Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { ChannelStore } from '../../src/screen/channel-store.ts';
import { openTerminal } from '../../src/screen/terminal/index.tsx';
import { START } from '../support/records.js';
import { busyRun } from './runs.js';
import { channelOf, stage } from './stage.js';

const [WIDTH, HEIGHT] = [100, 30];
// biome-ignore lint/suspicious/noControlCharactersInRegex: it reads escape sequences
const TOKEN = /\u001b\[([\d;?]*)([a-zA-Z])|\u001b([78])|([\s\S])/gu;

/** Obeys the few escape sequences that Ink and the painter write. */
function terminal() {
  const cells = Array.from({ length: HEIGHT }, () => Array(WIDTH).fill(' '));
  let [row, column, saved, written] = [0, 0, [0, 0], []];
  const COMMANDS = {
    A: (count) => (row -= count),
    G: (to) => (column = to - 1),
    H: (toRow, toColumn = 1) => ([row, column] = [toRow - 1, toColumn - 1]),
    K: () => cells[row].fill(' '),
    X: (count) => cells[row].fill(' ', column, column + count),
    7: () => (saved = [row, column]),
    8: () => ([row, column] = saved),
    '\n': () => ([row, column] = [row + 1, 0]),
  };
  function write(output, _, done) {
    written.push(output);
    for (const [, numbers = '', letter, digit, character] of output.matchAll(TOKEN)) {
      if (character && character !== '\n') cells[row][column++] = character;
      else COMMANDS[letter ?? digit ?? character]?.(...numbers.split(';').map((number) => Number(number) || 1));
    }
    done();
  }
  return {
    stdout: Object.assign(new Writable({ decodeStrings: false, write }), { columns: WIDTH, rows: HEIGHT, isTTY: true }),
    text: () => cells.map((line) => line.join('').trimEnd()).join('\n'),
    /** What was written since the last call. */
    news: () => written.splice(0).join(''),
  };
}

test('a line that changes in place is drawn alone, and the screen always equals a whole frame', async () => {
  const [screen, channel, store] = [terminal(), channelOf(busyRun()), new ChannelStore()];
  store.attach(channel);
  const app = openTerminal({ host: {}, store, stdout: screen.stdout, keyboard: new PassThrough(), usesMouse: false });
  onTestFinished(() => [store.stop(), app.close()]);
  const whole = await stage(busyRun(), { size: [WIDTH, HEIGHT] });

  async function show(report) {
    channel.show(report);
    await whole.show(report);
    await setImmediate();
    const withoutFooter = (text) => text.split('\n').slice(0, -1).join('\n');
    await expect.poll(() => withoutFooter(screen.text())).toBe(withoutFooter(whole.text()));
    return screen.news();
  }
  await show(busyRun());
  const patch = await show(busyRun({ title: 'Round it', now: START + 34_000 }));
  expect(patch).toContain('Round it');
  expect(patch).not.toContain('Warnings');
  await show(busyRun());
  expect(await show(busyRun({ budget: 0.5 }))).toContain('Warnings');
  await show({ ...busyRun(), subagents: [] });
});
