// Judges a job as it runs. Nothing that it does waits for a terminal, an alert or a connection.
import { lastingBreaches } from '../../analysis/guard/breaches.ts';
import { allSessionsOf, type Job } from '../../analysis/guard/job.ts';
import type { GuardRules, GuardRuling } from '../../analysis/guard/rules.ts';
import type { Report } from '../../analysis/report/report.ts';
import { SECOND } from '../../basics/figures.ts';
import { clamp } from '../../basics/lists.ts';
import type { MonitorOptions } from '../monitor/attachment.ts';
import { Poller } from '../poller.ts';
import type { JobClients } from './job-clients.ts';
import { JobReader } from './job-reader.ts';
import type { LogFile } from './log-file.ts';

/** The least and the most between two rounds of a task. A client may be in the registry for only 300 ms. */
const PAUSES = { registries: [100, 100], processes: [400, SECOND], check: [100, SECOND] } as const;
/** Within those bounds, the pause is this many times as long as the round took. */
const PAUSE_PER_ROUND = 20;

export interface WatchListener {
  /** After each check, whether or not the job has changed. */
  onJob(job: Job): void;
  /** What failed is tried again. */
  readonly onFault: (error: unknown) => void;
}

export class Watchdog {
  /** Once the command has exited, time counts only while one of its clients runs. */
  hasExited = false;
  readonly #log: LogFile;
  readonly #clients: JobClients;
  readonly #reader: JobReader;
  readonly #listener: WatchListener;
  readonly #startedAt = performance.now();
  /** The sessions that have spent, as last seen. */
  readonly #spenders = new Map<string, Report>();
  #timing = { elapsed: 0, longestSilence: 0 };
  /** `state` is the log's size, with each session's last time and cost. Silence lasts while it stays the same. */
  #lastChange = { at: this.#startedAt, state: '0' };
  #pollers: readonly Poller[] = [];

  constructor(log: LogFile, clients: JobClients, options: MonitorOptions, listener: WatchListener) {
    this.#log = log;
    this.#clients = clients;
    this.#listener = listener;
    this.#reader = new JobReader(log, options, listener.onFault);
  }

  /** Watches until `stop`, and settles with the first rules that are broken for good. */
  untilBreach(rules: GuardRules): Promise<readonly GuardRuling[]> {
    return new Promise((onBreach) => {
      const check = () => {
        const job = this.#read();
        const breaches = lastingBreaches(job, rules);
        if (breaches.length > 0) onBreach(breaches);
        this.#listener.onJob(job);
      };
      this.#pollers = [
        this.#repeat(() => this.#clients.readRegistries(), PAUSES.registries),
        this.#repeat(() => this.#clients.scanProcesses({ isQuick: true }), PAUSES.processes),
        this.#repeat(check, PAUSES.check),
      ];
    });
  }

  stop(): void {
    for (const poller of this.#pollers) poller.stop();
  }

  /** Adds to the job's last reading its times, and the sessions that have gone from its log since they were seen. */
  withObservations(job: Job): Job {
    const clients = Math.max(job.missing.clients, this.#wipedFrom(job).length);
    return { ...job, missing: { ...job.missing, clients }, timing: this.#timing };
  }

  #repeat(task: () => void, [least, most]: readonly [number, number]): Poller {
    const poller = new Poller(() => {
      const began = performance.now();
      try {
        task();
      } catch (error) {
        this.#listener.onFault(error);
      }
      return clamp((performance.now() - began) * PAUSE_PER_ROUND, least, most);
    });
    poller.start(0);
    return poller;
  }

  #read(): Job {
    const job = this.#reader.read(this.#clients.runs);
    for (const report of job.sessions) {
      if (report.session.id && report.cost.runUsd > 0) this.#spenders.set(report.session.id, report);
    }
    if (!this.hasExited || this.#clients.living.length > 0) this.#measureTime(job);
    return { ...job, sessions: [...this.#wipedFrom(job), ...job.sessions], timing: this.#timing };
  }

  /** A job may empty its log, as `> /dev/stderr` does. What it had spent still counts. */
  #wipedFrom(job: Job): Report[] {
    const found = new Set(allSessionsOf(job).map(({ session }) => session.id));
    return [...this.#spenders.values()].filter(({ session }) => !found.has(session.id));
  }

  #measureTime(job: Job): void {
    const now = performance.now();
    const records = allSessionsOf(job).map(({ session, cost }) => [session.updatedAt, cost.runUsd]);
    const state = [this.#log.size, ...records].join();
    if (state !== this.#lastChange.state) this.#lastChange = { at: now, state };
    const longestSilence = Math.max(this.#timing.longestSilence, now - this.#lastChange.at);
    this.#timing = { elapsed: now - this.#startedAt, longestSilence };
  }
}
