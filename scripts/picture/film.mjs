// Runs a command in a tmux of its own, and keeps each picture that it draws.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { endProcessesWith } from '../../rig/leftovers.mjs';

const EVERY_MS = 150;
/** While a demo plays, its clock changes the picture every second. */
const OVER_AFTER_MS = 4000;
const LONGEST_MS = 120_000;

/** Returns `{ at, text }` for each change, with the terminal's colour codes in `text`, until the picture stands still. */
export async function film(command, { columns, rows }) {
  const home = fs.mkdtempSync(join(tmpdir(), 'crewtop-picture-'));
  const env = { PATH: process.env.PATH, HOME: home, LANG: 'C.UTF-8', TZ: 'UTC' };
  const tmux = (...words) =>
    execFileSync('tmux', ['-u', '-S', join(home, 'tmux'), '-f', join(home, 'tmux.conf'), ...words], {
      cwd: home,
      env,
      encoding: 'utf8',
    });
  const capture = () => tmux('capture-pane', '-p', '-e', '-N');

  fs.writeFileSync(join(home, 'tmux.conf'), 'set -g status off\nset -g remain-on-exit on\n');
  tmux('new-session', '-d', '-x', String(columns), '-y', String(rows), ...command);
  const shots = [];
  try {
    const began = performance.now();
    while (performance.now() - (shots.at(-1)?.at ?? Infinity) < OVER_AFTER_MS) {
      if (performance.now() - began > LONGEST_MS) throw new Error('the picture never came to rest');
      await sleep(EVERY_MS);
      const [at, text] = [performance.now(), capture()];
      // A picture that differs a moment later may have been caught half drawn.
      if (text.trim() && text !== shots.at(-1)?.text && text === capture()) shots.push({ at, text });
    }
    if (tmux('display', '-p', '#{pane_dead}').trim() === '1') throw new Error(`the program stopped:\n${capture()}`);
  } finally {
    tmux('kill-server');
    endProcessesWith(`HOME=${home}`);
    fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
  return shots.map(({ at, text }) => ({ at: at - shots[0].at, text }));
}
