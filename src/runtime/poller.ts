/** Does one round of work. Returns the milliseconds until the next round, or undefined to wait for `runWithin`. */
type Round = () => number | undefined;

/** The one polling loop. It keeps a single timer, on the monotonic clock. */
export class Poller {
  readonly #round: Round;
  #next: { readonly at: number; readonly timer: NodeJS.Timeout } | undefined;
  #isRunning = false;

  constructor(round: Round) {
    this.#round = round;
  }

  /** Runs the first round before it returns, unless it is given a delay. */
  start(delay?: number): void {
    this.#isRunning = true;
    if (delay === undefined) this.#run();
    else this.runWithin(delay);
  }

  stop(): void {
    this.#isRunning = false;
    this.#cancel();
  }

  /** Brings the next round forward, and never puts it off. */
  runWithin(delay: number): void {
    const at = performance.now() + delay;
    if (!this.#isRunning || (this.#next && this.#next.at <= at)) return;
    this.#cancel();
    this.#next = { at, timer: setTimeout(() => this.#run(), Math.max(0, delay)) };
  }

  #run(): void {
    this.#cancel();
    const delay = this.#round();
    if (delay !== undefined) this.runWithin(delay);
  }

  #cancel(): void {
    clearTimeout(this.#next?.timer);
    this.#next = undefined;
  }
}
