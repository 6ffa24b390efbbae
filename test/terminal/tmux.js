// A real terminal for the built program: a shell in a tmux server of the test's own.
import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { PROGRAM } from '../support/scratch.js';

export const hasTmux = spawnSync('tmux', ['-V']).status === 0;
if (!hasTmux) console.warn('tmux is not installed, so the tests that need a real terminal are skipped.');

export const CREWTOP = `'${process.execPath}' '${PROGRAM}'`;

export const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 50 });

export function terminalIn(home, [width, height] = [100, 30]) {
  const socket = join(home.root, 'tmux');
  const options = { env: home.env, cwd: home.cwd, encoding: 'utf8', stdio: 'pipe' };
  const tmux = (...args) => execFileSync('tmux', ['-u', '-S', socket, '-f', '/dev/null', ...args], options);
  tmux('new-session', '-d', '-x', `${width}`, '-y', `${height}`, 'HISTFILE= bash --norc', ';', 'set', 'status', 'off');
  // Registered last, so it runs before the scratch folder goes.
  // A program that is stuck would outlive its terminal, so whatever runs there is killed first.
  const tty = tmux('display', '-p', '#{pane_tty}').trim();
  const shell = tmux('display', '-p', '#{pane_pid}').trim();
  onTestFinished(() => {
    const pids = spawnSync('ps', ['-o', 'pid=', '-t', tty], { encoding: 'utf8' }).stdout?.match(/\d+/g) ?? [];
    if (pids.includes(shell)) spawnSync('kill', ['-KILL', ...pids]);
    spawnSync('tmux', ['-S', socket, 'kill-server']);
  });

  const text = (...flags) => tmux('capture-pane', '-p', ...flags);
  return {
    tmux,
    text,
    state: (format) => tmux('display', '-p', format).trim(),
    press: (...keys) => tmux('send-keys', ...keys),
    run: (command) => tmux('send-keys', '-l', `${command}\r`),
    shows: (pattern) => eventually(() => expect(text()).toMatch(pattern)),
  };
}
