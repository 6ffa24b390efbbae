// Runs the built program in a tmux server of its own. Control mode tells at once when the pane is written to.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { environmentOf, PROBE, PROGRAM, SCRATCH } from './lab.mjs';

const [COLUMNS, ROWS] = [120, 40];
const PATIENCE_MS = 60_000;

class Terminal {
  #tmux;
  #probeFile;
  #awaited = [];
  #answer;
  /** Everyone who waits for the screen shares one look at it after each write. */
  #look;
  #onWrite = () => {};
  #written = this.#nextWrite();

  constructor(command, { home, cwd = home }) {
    const folder = fs.mkdtempSync(join(SCRATCH, 'tmux-'));
    this.#probeFile = join(folder, 'probe.json');
    // The shell waits for Enter, so that tmux's own start is not timed.
    const shell = ['sh', '-c', 'read _; unset TMUX; exec "$@"', 'sh', ...command];
    const server = ['-u', '-S', join(folder, 'socket'), '-f', '/dev/null', '-C'];
    this.#tmux = spawn('tmux', [...server, 'new-session', ...shell], {
      cwd,
      env: { ...environmentOf(home), PROBE_FILE: this.#probeFile },
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    this.opened = new Promise((resolve, reject) => {
      this.#awaited.push(resolve);
      this.#tmux.on('error', reject);
    });
    createInterface(this.#tmux.stdout).on('line', (line) => this.#hear(line));
  }

  ask(command) {
    this.#tmux.stdin.write(`${command}\n`);
    return new Promise((resolve) => this.#awaited.push(resolve));
  }

  /** Presses a key, and gives the milliseconds until the screen shows the text. */
  press(key, text) {
    return this.time(() => this.ask(`send-keys ${key}`), text);
  }

  async time(act, text) {
    const began = performance.now();
    await act();
    await this.shows(text);
    return performance.now() - began;
  }

  /** The milliseconds from now until the screen shows the text. */
  delayOf(text) {
    return this.time(() => {}, text);
  }

  /** `text` is a string, a pattern, or a test of the screen. */
  async shows(text) {
    const isThere = (screen) =>
      typeof text === 'string' ? screen.includes(text) : (text.test?.(screen) ?? text(screen));
    for (const deadline = Date.now() + PATIENCE_MS; ; ) {
      const written = this.#written;
      this.#look ??= this.ask('capture-pane -p');
      const screen = await this.#look;
      if (isThere(screen)) return screen;
      if (Date.now() > deadline) throw new Error(`the screen never showed ${text}:\n${screen}`);
      await Promise.race([written, sleep(1000)]);
    }
  }

  #nextWrite() {
    return new Promise((resolve) => {
      this.#onWrite = () => {
        this.#look = undefined;
        this.#written = this.#nextWrite();
        resolve();
      };
    });
  }

  /** What the program has used so far. It must have been started by `watching`. */
  async usage() {
    fs.rmSync(this.#probeFile, { force: true });
    process.kill(Number(await this.ask('display-message -p "#{pane_pid}"')), 'SIGUSR2');
    while (!fs.existsSync(this.#probeFile)) await sleep(20);
    return JSON.parse(fs.readFileSync(this.#probeFile, 'utf8'));
  }

  async close() {
    this.#tmux.stdin.end('kill-server\n');
    await once(this.#tmux, 'close');
  }

  #hear(line) {
    if (line.startsWith('%begin')) this.#answer = [];
    else if (/^%(end|error)/.test(line)) this.#awaited.shift()?.(this.#answer.join('\n'));
    else if (!line.startsWith('%output')) this.#answer?.push(line);
    else this.#onWrite();
  }
}

/** `use` gets a terminal in which pressing Enter starts crewtop. */
export async function inTerminal(args, place, use, nodeFlags = []) {
  const terminal = new Terminal([process.execPath, ...nodeFlags, PROGRAM, ...args], place);
  await terminal.opened;
  try {
    await terminal.ask(`refresh-client -C ${COLUMNS}x${ROWS}`);
    await terminal.ask('set-option remain-on-exit on');
    return await use(terminal);
  } finally {
    await terminal.close();
  }
}

/** `use` gets a terminal that shows the session, read to its end, and can tell what crewtop has used. */
export function watching(session, use, nodeFlags = []) {
  const start = async (terminal) => {
    await terminal.press('Enter', session.shownTotal);
    return use(terminal);
  };
  return inTerminal([session.id], session, start, ['-r', PROBE, ...nodeFlags]);
}

/** The first sum on the screen, which is the header's total. */
export const totalOn = (screen) => Number(/\$(\d+\.\d\d)/.exec(screen)?.[1]);

/** The shares of one core that crewtop, and the programs that it ran, took while `act` ran. */
export async function cpuDuring(terminal, act) {
  const before = await terminal.usage();
  const result = await act();
  const after = await terminal.usage();
  const percentOf = (key) => (100 * (after[key] - before[key])) / (after.clockMs - before.clockMs);
  return { result, percent: percentOf('cpuMs'), childPercent: percentOf('childCpuMs') };
}
