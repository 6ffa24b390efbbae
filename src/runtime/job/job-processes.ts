// Every process of a job, in whatever process group, and also after it has lost its parent.
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt } from '../../basics/errors.ts';
import { SECOND } from '../../basics/figures.ts';
import { type ProcessInfo, processes } from '../sources/processes.ts';

const KILL_AFTER = 10 * SECOND;
/** A killed process is gone at once, unless it is stuck in the kernel or is another user's. */
const GIVE_UP_AFTER = 2 * SECOND;
const CHECK_EVERY = 50;

const identityOf = ({ pid, start }: ProcessInfo) => `${pid} ${start}`;
const byPid = (all: readonly ProcessInfo[]) => new Map(all.map((found) => [found.pid, found]));

export class JobProcesses {
  readonly #hasMark: (pid: number) => boolean;
  /** What ran before the job began is never the job's. */
  #earlier = byPid(processes.all());
  /** As of the last scan. */
  #members = new Map<number, ProcessInfo>();
  /** The members' process groups. A job has a session of its own, so no other process can join them. */
  #groups = new Set<number>();
  /** Later processes that had no mark. */
  #unmarked = new Set<string>();

  /** Make it before the job starts. */
  constructor(hasMark: (pid: number) => boolean) {
    this.#hasMark = hasMark;
  }

  /** `pid` is the job's command, which leads a process group. */
  begin(pid: number): void {
    this.#groups.add(pid);
  }

  /** The job's living processes. A quick scan misses one that got an earlier process's id since the last scan. */
  scan({ isQuick = false } = {}): ProcessInfo[] {
    const all = processes.all(isQuick ? this.#earlier : undefined);
    this.#earlier = byPid(all.filter(({ pid, start }) => this.#earlier.get(pid)?.start === start));
    const candidates = all.filter(({ pid, isZombie }) => !isZombie && !this.#earlier.has(pid));
    const members = new Map<number, ProcessInfo>();
    const belongs = (found: ProcessInfo) =>
      this.#members.get(found.pid)?.start === found.start ||
      this.#groups.has(found.group) ||
      (!this.#unmarked.has(identityOf(found)) && this.#hasMark(found.pid));
    const admit = (found: ProcessInfo) => {
      members.set(found.pid, found);
      for (const child of candidates) if (child.parent === found.pid && !members.has(child.pid)) admit(child);
    };
    for (const found of candidates) if (!members.has(found.pid) && belongs(found)) admit(found);
    this.#unmarked = new Set(candidates.filter(({ pid }) => !members.has(pid)).map(identityOf));
    this.#members = members;
    this.#groups = new Set([...members.values()].map(({ group }) => group));
    return [...members.values()];
  }

  /** The process's parent, and so on up, for as long as they are the job's. As of the last scan. */
  ancestorsOf(pid: number): number[] {
    const parent = this.#members.get(pid)?.parent;
    return parent !== undefined && this.#members.has(parent) ? [parent, ...this.ancestorsOf(parent)] : [];
  }

  signal(name: NodeJS.Signals, targets = this.scan()): void {
    for (const { pid } of targets) attempt(() => process.kill(pid, name));
  }

  /**
   * Settles once every process is gone, or else with those that even SIGKILL did not end. What a process starts after
   * its SIGTERM is taken for its clean-up, and is given time, unless it is orphaned or is among `clientPids`.
   */
  async stop(clientPids: () => readonly number[]): Promise<ProcessInfo[]> {
    // A process shows no variables for the moment in which it starts its program, so each gets a second look.
    this.#unmarked.clear();
    const told = new Set<string>();
    await this.#untilGone(KILL_AFTER, (living) => {
      const clients = told.size > 0 ? clientPids() : [];
      const isCleanUp = ({ pid, parent }: ProcessInfo) =>
        told.size > 0 && this.#members.has(parent) && !clients.includes(pid);
      const due = living.filter((found) => !told.has(identityOf(found)) && !isCleanUp(found));
      this.signal('SIGTERM', due);
      // A suspended process would not see it.
      this.signal('SIGCONT', due);
      for (const found of due) told.add(identityOf(found));
    });
    return this.#untilGone(GIVE_UP_AFTER, (living) => this.signal('SIGKILL', living));
  }

  async #untilGone(patience: number, act: (living: ProcessInfo[]) => void): Promise<ProcessInfo[]> {
    const deadline = performance.now() + patience;
    for (;;) {
      const living = this.scan();
      if (living.length === 0 || performance.now() >= deadline) return living;
      act(living);
      await sleep(CHECK_EVERY);
    }
  }
}
