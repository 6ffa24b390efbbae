import { SECOND } from '../basics/figures.ts';
import { clamp } from '../basics/lists.ts';

/**
 * Of one core, for the whole process. A few writers go at a model's pace, and each of their lines can be followed by
 * eye, so they are held back only in a flood. A crowd writes all the time.
 */
const SHARES = { few: 0.25, crowd: 0.035 };
const CROWD = 4;
/** What quiet times may save up, so that a short burst is never held back. */
const MOST_CREDIT_MS = 150;
/** The client writes a reply as several lines in a row. */
const GATHER_MS = 5;
const LONGEST_WAIT = 3 * SECOND;

export function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Lets a lone change through at once, and batches a stream of them so that it stays within a share of the CPU. */
export class Pacer {
  #credit = MOST_CREDIT_MS;
  #cpu = cpuMs();
  #clock = performance.now();

  /** How long to gather changes before the next update, while so many subagents run. */
  delay(running = 0): number {
    const share = running < CROWD ? SHARES.few : SHARES.crowd;
    const [cpu, clock] = [cpuMs(), performance.now()];
    const earned = (clock - this.#clock) * share - (cpu - this.#cpu);
    this.#credit = clamp(this.#credit + earned, -LONGEST_WAIT * SHARES.crowd, MOST_CREDIT_MS);
    [this.#cpu, this.#clock] = [cpu, clock];
    return Math.max(GATHER_MS, -this.#credit / share);
  }

  /** Reading a session's history is no reason to hold back what follows. */
  forgive(): void {
    this.delay();
    this.#credit = MOST_CREDIT_MS;
  }
}
