// Judges a job as it runs. Nothing that it does waits for a terminal, an alert or a connection.
import { lastingBreaches } from '../../analysis/guard/breaches.ts';
import { allSessionsOf, type Job, jobOf } from '../../analysis/guard/job.ts';
import type { Rules, Ruling } from '../../analysis/guard/rules.ts';
import { SECOND } from '../../basics/figures.ts';
import { clamp } from '../../basics/lists.ts';
import type { MonitorOptions } from '../monitor/attachment.ts';
import { Poller } from '../poller.ts';
import type { JobClients } from './job-clients.ts';
import { JobReader } from './job-reader.ts';
import type { LogFile } from './log-file.ts';

/** Between two rounds of a task. A round that took long is followed by a longer pause. */
const PAUSE = { least: 100, leastForProcesses: 400, most: SECOND, timesTheRound: 20 };

export interface WatchListener {
  /** After each check, whether or not the job has changed. */
  onJob(job: Job): void;
  onBreach(breaches: readonly Ruling[]): void;
  /** What failed is tried again. */
  onFault(error: unknown): void;
}

export class Watchdog {
  /** As of the last check. */
  job: Job = jobOf([]);
  /** Once the command has exited, time counts only while one of its clients runs. */
  hasExited = false;
  readonly #log: LogFile;
  readonly #clients: JobClients;
  readonly #reader: JobReader;
  readonly #startedAt = performance.now();
  #timing = { elapsed: 0, longestSilence: 0 };
  #lastSign = { at: this.#startedAt, trace: '0' };
  #pollers: readonly Poller[] = [];

  constructor(log: LogFile, clients: JobClients, options: MonitorOptions) {
    this.#log = log;
    this.#clients = clients;
    this.#reader = new JobReader(log, options);
  }

  start(rules: Rules, { onJob, onBreach, onFault }: WatchListener): void {
    const guarded = (task: () => void) => {
      try {
        task();
      } catch (error) {
        onFault(error);
      }
    };
    const check = () => {
      // The rules on time still apply to a job that cannot be read.
      guarded(() => {
        this.job = this.#reader.read(this.#clients.runs);
      });
      if (!this.hasExited || this.#clients.living.length > 0) this.#measure();
      this.job = { ...this.job, timing: this.#timing };
      const breaches = lastingBreaches(this.job, rules);
      if (breaches.length > 0) onBreach(breaches);
      onJob(this.job);
    };
    // Each has its own pace, so that a slow one cannot make another miss a client that is soon gone.
    const repeated = (task: () => void, leastPause: number) =>
      new Poller(() => {
        const began = performance.now();
        guarded(task);
        return clamp((performance.now() - began) * PAUSE.timesTheRound, leastPause, PAUSE.most);
      });
    this.#pollers = [
      repeated(() => this.#clients.readRegistries(), PAUSE.least),
      repeated(() => this.#clients.scanProcesses(), PAUSE.leastForProcesses),
      repeated(check, PAUSE.least),
    ];
    for (const poller of this.#pollers) poller.start(0);
  }

  stop(): void {
    for (const poller of this.#pollers) poller.stop();
  }

  #measure(): void {
    const now = performance.now();
    const records = allSessionsOf(this.job).map(({ session, cost }) => [session.updatedAt, cost.runUsd]);
    const trace = [this.#log.size, ...records].join();
    if (trace !== this.#lastSign.trace) this.#lastSign = { at: now, trace };
    const longestSilence = Math.max(this.#timing.longestSilence, now - this.#lastSign.at);
    this.#timing = { elapsed: now - this.#startedAt, longestSilence };
  }
}
