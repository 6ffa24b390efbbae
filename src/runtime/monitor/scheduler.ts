// Decides when a live monitor updates, and what it reads then: soon after a file event, and now and then without one.
// All times here are on the clock of `performance.now()`.
import { SECOND } from '../../basics/figures.ts';
import { Poller } from '../poller.ts';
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
  #polledAt = -Infinity;
  readonly #poller = new Poller(() => this.#round());

  constructor(update: (changes: Changes) => UpdateResult) {
    this.#update = update;
  }

  start(): void {
    this.#polledAt = -Infinity;
    this.#poller.start();
  }

  stop(): void {
    this.#poller.stop();
  }

  /** A change of status may mean that the person is needed, so it never waits for a batch. */
  registryChanged(): void {
    this.#pending.registry = true;
    this.#poller.runWithin(GATHER_MS);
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
    this.#poller.runWithin(Math.max(GATHER_MS, this.#untilNextBatch));
  }

  get #untilNextBatch(): number {
    return this.#activeAt + updateGap(this.#last?.runningSubagents ?? 0) - performance.now();
  }

  get #untilNextPoll(): number {
    return this.#polledAt + this.#pace.poll - performance.now();
  }

  get #pace(): Pace {
    if (this.#last?.isWatched === false) return PACES.unwatched;
    return performance.now() - this.#activeAt < ACTIVE_FOR ? PACES.active : PACES.resting;
  }

  /** Adds what no watch may have reported. */
  #poll(now: number): void {
    this.#polledAt = now;
    this.#pending.registry = true;
    this.#pending.setup ||= now - this.#setupReadAt >= REREAD_SETUP_EVERY;
    const sweepAt = this.#lastSweep.at + sweepGap(this.#pace, this.#lastSweep.cost);
    if (sweepAt - now < this.#pace.poll / 2) this.#pending.files = undefined;
  }

  #round(): number {
    const began = performance.now();
    // A poll that is nearly due shares this update's frame.
    if (this.#untilNextPoll < this.#pace.poll / 2) this.#poll(began);
    const changes = this.#pending;
    this.#pending = noChanges();
    const found = this.#update(changes);
    this.#last = found;
    this.#readingMs += found.readingMs;
    if (found.isActive) this.#activeAt = began;
    if (found.isBehind) {
      this.#pending = { files: undefined, registry: false, setup: changes.setup };
      return 0;
    }
    if (changes.setup) this.#setupReadAt = began;
    // The first sweep reads the whole session, which says nothing of what the next one will cost.
    const isFirst = this.#lastSweep.at === -Infinity;
    if (!changes.files) this.#lastSweep = { at: began, cost: isFirst ? 0 : this.#readingMs };
    this.#readingMs = 0;
    return Math.max(this.#untilNextPoll, this.#untilNextBatch);
  }
}
