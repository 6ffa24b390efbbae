// A real terminal to run a program in: a tmux server with a socket of its own.
import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { waitFor } from './wait.mjs';

/** Keeps the pane, and what the program left in it, on view after the program has gone. */
const THEN_LINGER = 'trap : INT TERM; "$@"; echo "[exit $?]"; sleep 300';
const EXITED = /\[exit \d+\]/;

export function openTerminal(command, { socket, cwd, env, columns = 140, rows = 50 }) {
  const server = ['-u', '-f', '/dev/null', '-S', socket];
  const tmux = (...words) => execFileSync('tmux', [...server, ...words], { cwd, env, encoding: 'utf8' });
  const screen = () => tmux('capture-pane', '-p');
  const press = (key) => tmux('send-keys', key);

  /** Waits until one frame has every one of `wanted`, each a text or a pattern, and returns that frame. */
  function until(...wanted) {
    const missingFrom = (frame) => wanted.filter((it) => !(it instanceof RegExp ? it.test(frame) : frame.includes(it)));
    let frame;
    return waitFor(
      () => {
        frame = screen();
        return missingFrom(frame).length === 0 && frame;
      },
      () => `never saw ${missingFrom(frame).join(' and ')} in:\n${frame}`,
    );
  }

  /** Enter follows only once the text is drawn: read together with it, it would count as part of a paste. */
  async function type(text) {
    const before = screen();
    tmux('send-keys', '-l', text);
    await waitFor(
      () => screen() !== before && screen().includes(text.slice(0, 20)),
      () => `"${text}" was never echoed in:\n${screen()}`,
    );
    await sleep(400);
    press('Enter');
  }

  let isOpen = true;

  /** Waits for the program to end, since the client goes on writing its files while it shuts down. */
  async function close() {
    if (!isOpen) return;
    isOpen = false;
    try {
      if (!EXITED.test(screen())) process.kill(-Number(tmux('display-message', '-p', '#{pane_pid}')), 'SIGTERM');
      await until(EXITED);
    } finally {
      tmux('kill-server');
    }
  }

  tmux('new-session', '-d', '-x', `${columns}`, '-y', `${rows}`, 'sh', '-c', THEN_LINGER, 'sh', ...command);
  return { tmux, screen, press, until, type, close };
}
