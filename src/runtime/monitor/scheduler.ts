// Decides when a live monitor updates, and what it reads then: soon after a file event, and now and then without one.
// All times here are on the clock of `performance.now()`.
import { SECOND } from '../../basics/figures.ts';
import { GATHER_MS, PACES, type Pace, sweepGap, updateGap } from './paces.ts';

/** What an update has to read. */
export interface Changes {
  /** The names of the session's files that changed. Undefined stands for all of them, which is a sweep. */
  files: Set<string> | undefined;
  registry: boolean;
  setup: boolean;
}

/** What an update found. */
export interface UpdateResult {
  /** It ran out of time before the end of the files. */
  readonly isBehind: boolean;
  /** Records came, or are awaited. */
  readonly isActive: boolean;
  readonly isWatched: boolean;
  readonly runningSubagents: number;
  readonly readingMs: number;
}

/** A session counts as active for this long after its last record. */
const ACTIVE_FOR = 5 * SECOND;
/** Not every file of the set-up can be watched. */
const REREAD_SETUP_EVERY = 3 * SECOND;

const noChanges = (): Changes => ({ files: new Set(), registry: false, setup: false });

export class Scheduler {
  readonly #update: (changes: Changes) => UpdateResult;
  #pending = noChanges();
  #last: UpdateResult | undefined;
  #activeAt = -Infinity;
  #setupReadAt = -Infinity;
  #lastSweep = { at: -Infinity, cost: 0 };
  /** Of the slices of the read in hand. */
  #readingMs = 0;
  #next: { readonly at: number; readonly timer: NodeJS.Timeout } | undefined;
  #pollTimer: NodeJS.Timeout | undefined;
  #isRunning = false;

  constructor(update: (changes: Changes) => UpdateResult) {
    this.#update = update;
  }

  start(): void {
    this.#isRunning = true;
    this.#poll();
  }

  stop(): void {
    this.#isRunning = false;
    clearTimeout(this.#next?.timer);
    clearTimeout(this.#pollTimer);
    this.#next = undefined;
  }

  /** A change of status may mean that the person is needed, so it never waits for a batch. */
  registryChanged(): void {
    this.#pending.registry = true;
    this.#updateIn(GATHER_MS);
  }

  fileChanged(name: string): void {
    this.#pending.files?.add(name);
    this.updateSoon();
  }

  setupChanged(): void {
    this.#pending.setup = true;
    this.updateSoon();
  }

  /** A lone change is shown at once. Changes that follow it closely are batched. */
  updateSoon(): void {
    const gap = updateGap(this.#last?.runningSubagents ?? 0);
    this.#updateIn(Math.max(GATHER_MS, this.#activeAt + gap - performance.now()));
  }

  get #pace(): Pace {
    if (this.#last?.isWatched === false) return PACES.unwatched;
    return performance.now() - this.#activeAt < ACTIVE_FOR ? PACES.active : PACES.resting;
  }

  #updateIn(delay: number): void {
    const at = performance.now() + delay;
    if (!this.#isRunning || (this.#next && this.#next.at <= at)) return;
    clearTimeout(this.#next?.timer);
    this.#next = { at, timer: setTimeout(() => this.#run(), delay) };
  }

  #poll(): void {
    const now = performance.now();
    this.#pending.registry = true;
    this.#pending.setup ||= now - this.#setupReadAt >= REREAD_SETUP_EVERY;
    if (now - this.#lastSweep.at >= sweepGap(this.#pace, this.#lastSweep.cost)) this.#pending.files = undefined;
    if (!this.#next) this.#run();
    if (this.#isRunning) this.#pollTimer = setTimeout(() => this.#poll(), this.#pace.poll);
  }

  #run(): void {
    const [changes, began] = [this.#pending, performance.now()];
    this.#pending = noChanges();
    this.#next = undefined;
    const found = this.#update(changes);
    this.#last = found;
    this.#readingMs += found.readingMs;
    if (found.isActive) this.#activeAt = began;
    if (found.isBehind) {
      this.#pending = { files: undefined, registry: false, setup: changes.setup };
      this.#updateIn(0);
      return;
    }
    if (changes.setup) this.#setupReadAt = began;
    // The first sweep reads the whole session, which says nothing of what the next one will cost.
    const isFirst = this.#lastSweep.at === -Infinity;
    if (!changes.files) this.#lastSweep = { at: began, cost: isFirst ? 0 : this.#readingMs };
    this.#readingMs = 0;
  }
}
