// Sees a job to its end, and stops it for a broken rule.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Job } from '../../analysis/guard/job.ts';
import type { GuardRules, GuardRuling } from '../../analysis/guard/rules.ts';
import type { Privacy } from '../../analysis/report/redact.ts';
import { SECOND } from '../../basics/figures.ts';
import type { MonitorOptions } from '../monitor/attachment.ts';
import { JobClients } from './job-clients.ts';
import { JobReader } from './job-reader.ts';
import type { JobExit, LaunchedJob } from './launch.ts';
import type { LogFile } from './log-file.ts';
import { Watchdog, type WatchListener } from './watchdog.ts';

/** A process that the command left behind may be a client that has yet to register. */
const TIME_TO_REGISTER = 3 * SECOND;
const CHECK_EVERY = 100;

export interface JobEnding {
  readonly exit: JobExit;
  /** The rules for which the job was told to stop. */
  readonly breaches: readonly GuardRuling[];
  /** It was told to stop, and every process of it has gone. */
  readonly wasStopped: boolean;
  readonly wasInterrupted: boolean;
}

export interface JobListener extends WatchListener {
  /** The stop has begun. */
  onBreach(breaches: readonly GuardRuling[]): void;
  /** The command has exited, and one of its clients goes on. */
  onOutlasted(): void;
  /** Even SIGKILL has not ended these. */
  onSurvivors(pids: readonly number[]): void;
}

export class Supervisor {
  readonly #launched: LaunchedJob;
  readonly #log: LogFile;
  readonly #options: MonitorOptions;
  readonly #listener: JobListener;
  readonly #clients: JobClients;
  readonly #watchdog: Watchdog;
  #wasInterrupted = false;
  #isDecided = false;

  constructor(launched: LaunchedJob, log: LogFile, options: MonitorOptions, listener: JobListener) {
    this.#launched = launched;
    this.#log = log;
    this.#options = options;
    this.#listener = listener;
    this.#clients = new JobClients(launched, options.home);
    this.#watchdog = new Watchdog(log, this.#clients, options, listener);
  }

  get livingPids(): number[] {
    return this.#launched.processes.scan().map(({ pid }) => pid);
  }

  interrupt(signal: NodeJS.Signals): void {
    this.#wasInterrupted = true;
    this.#launched.processes.signal(signal);
  }

  /** Settles when the command and its clients have exited. After a breach or a signal, so has every other process. */
  async supervise(rules: GuardRules): Promise<JobEnding> {
    const found = await Promise.race([this.#watchdog.untilBreach(rules), this.#finished().then(() => [])]);
    this.#isDecided = true;
    this.#watchdog.stop();
    // A job that has ended by itself is only judged.
    const breaches = this.livingPids.length > 0 ? found : [];
    const [breach] = breaches;

    const stopping = breach || this.#wasInterrupted ? this.stop() : undefined;
    if (breach) this.#listener.onBreach(breaches);
    const wasStopped = (await stopping) === true && breach !== undefined;
    const exit = await this.#launched.exited;
    try {
      if (breach && wasStopped) this.#log.recordStop(breach);
    } catch (error) {
      this.#listener.onFault(error);
    }
    return { exit, breaches, wasStopped, wasInterrupted: this.#wasInterrupted };
  }

  /** Whether every process has gone. */
  async stop(): Promise<boolean> {
    const survivors = await this.#launched.processes.stop(() => {
      this.#clients.readRegistries();
      return this.#clients.living.map(({ pid }) => pid);
    });
    if (survivors.length > 0) this.#listener.onSurvivors(survivors.map(({ pid }) => pid));
    return survivors.length === 0;
  }

  /** Reads the job afresh, once it has ended. */
  async readEnded(privacy?: Privacy): Promise<Job> {
    this.#clients.readRegistries();
    const options = { ...this.#options, ...privacy, writerExited: true };
    const reader = new JobReader(this.#log, options, this.#listener.onFault);
    return this.#watchdog.withObservations(await reader.readWithGit(this.#clients.runs));
  }

  /** A client that the command left in the background is still the job, and still spends. */
  async #finished(): Promise<void> {
    await this.#launched.exited;
    this.#watchdog.hasExited = true;
    let deadline = performance.now() + TIME_TO_REGISTER;
    while (!this.#isDecided && !this.#wasInterrupted && performance.now() < deadline && this.livingPids.length > 0) {
      if (this.#clients.living.some(({ status }) => status !== 'idle')) {
        deadline = performance.now() + TIME_TO_REGISTER;
        this.#listener.onOutlasted();
      }
      await sleep(CHECK_EVERY);
    }
  }
}
