// The processes of a job that crewtop started. They are a process group, so that one signal reaches them all.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fstatSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt, causeOf, InputError } from '../../basics/errors.ts';
import { SECOND } from '../../basics/figures.ts';
import { isGroupAlive } from '../sources/processes.ts';

/** How the job's command ended: by its own exit code, or by a signal. */
export interface JobExit {
  readonly code: number | null;
  readonly signal: NodeJS.Signals | null;
}

const KILL_AFTER = 10 * SECOND;
/** A killed process is gone at once, unless it is stuck in the kernel. */
const GIVE_UP_AFTER = 2 * SECOND;
const CHECK_EVERY = 25;

/** A terminal stays with crewtop, for its keys. */
function stdinOfJob(): 'inherit' | 'ignore' {
  const stats = attempt(() => fstatSync(0));
  if (!stats || stats.isCharacterDevice()) return 'ignore';
  // Creating `process.stdin`, as Ink does, makes the pipe non-blocking for the job too. Spawning undoes that, so it
  // has to happen first.
  void process.stdin;
  return 'inherit';
}

export class Job {
  /** The id of its command's process, and of its process group. */
  readonly pid: number;
  readonly exited: Promise<JobExit>;
  #hasExited = false;

  private constructor(child: ChildProcess, pid: number) {
    this.pid = pid;
    this.exited = once(child, 'exit').then(([code, signal]) => {
      this.#hasExited = true;
      return { code, signal };
    });
  }

  /** The job writes to the open file `log` itself, so nothing that happens to crewtop can cost the log a byte. */
  static async start([program = '', ...args]: readonly string[], log: number): Promise<Job> {
    try {
      const child = spawn(program, args, { detached: true, stdio: [stdinOfJob(), log, log] });
      if (child.pid === undefined) throw (await once(child, 'error'))[0];
      return new Job(child, child.pid);
    } catch (error) {
      const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
      throw new InputError(`cannot start ${program}: ${isMissing ? 'no such command' : causeOf(error)}`);
    }
  }

  /** Whether its command, or any process that the command left in the group, still runs. */
  get isRunning(): boolean {
    return !this.#hasExited || isGroupAlive(this.pid);
  }

  signal(name: NodeJS.Signals): void {
    // Once the group is empty, its id may be given to another.
    if (this.isRunning) attempt(() => process.kill(-this.pid, name));
  }

  /** Settles once no process of the group is left. */
  async stop(): Promise<void> {
    this.signal('SIGTERM');
    await this.#waitForEnd(KILL_AFTER);
    this.signal('SIGKILL');
    await this.#waitForEnd(GIVE_UP_AFTER);
  }

  async #waitForEnd(patience: number): Promise<void> {
    const deadline = performance.now() + patience;
    while (this.isRunning && performance.now() < deadline) await sleep(CHECK_EVERY);
  }
}
