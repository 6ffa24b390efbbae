// Reads a job that crewtop started: the sessions in its log, and from their transcripts those that print none.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Job, jobOf } from '../../analysis/guard/job.ts';
import type { Report } from '../../analysis/report/report.ts';
import { lastOf } from '../../analysis/summaries/reply-groups.ts';
import { Attachment, type MonitorOptions } from '../monitor/attachment.ts';
import { Reporter } from '../monitor/reporter.ts';
import type { ClientRun } from './job-clients.ts';
import type { LogFile } from './log-file.ts';
import { LogReader } from './log-reader.ts';

const GIT_CHECK_EVERY = 20;

/** A script may print one run of a session, and keep another to itself. */
function isInLog(run: ClientRun, runs: readonly ClientRun[], logged: readonly Report[]): boolean {
  const { sessionId } = run.client;
  const report = logged.find(({ session }) => session.id === sessionId);
  if (!report) return false;
  const [first, last] = [report.main.work[0], report.main.work.at(-1)];
  if (!first || !last || runs.every((other) => other === run || other.client.sessionId !== sessionId)) return true;
  return first.first.at < run.period.to && lastOf(last).at >= run.period.from;
}

export class JobReader {
  readonly #logReader: LogReader;
  readonly #options: MonitorOptions;
  readonly #onFault: (error: unknown) => void;
  readonly #reporters = new WeakMap<ClientRun['period'], Reporter>();

  constructor(log: LogFile, options: MonitorOptions, onFault: (error: unknown) => void) {
    this.#logReader = new LogReader(log, options);
    this.#options = options;
    this.#onFault = onFault;
  }

  read(runs: readonly ClientRun[]): Job {
    const inLog = this.#unlessUnreadable(() => this.#logReader.read(runs.map(({ client }) => client).reverse()));
    const logged = inLog ?? [];
    const silent = runs
      .filter((run) => !isInLog(run, runs, logged))
      .map((run) => ({ run, report: this.#unlessUnreadable(() => this.#reportOf(run)) }));
    const found = (isStarted: boolean) =>
      silent.flatMap(({ run, report }) => (run.isStarted === isStarted && report) || []);
    const unfound = (isStarted: boolean) =>
      silent.filter(({ run, report }) => run.isStarted === isStarted && run.hasWorked && !report).length;

    const sessions = [...logged, ...found(false)];
    if (sessions.length > logged.length) sessions.sort((a, b) => a.session.startedAt - b.session.startedAt);
    const missing = { clients: unfound(false) + Number(!inLog), startedAgents: unfound(true) };
    return jobOf(sessions, { startedSessions: found(true), missing });
  }

  /** Git's answer comes later than the first report, which asks for it. */
  async readWithGit(runs: readonly ClientRun[]): Promise<Job> {
    this.read(runs);
    const readers = [this.#logReader, ...runs.map(({ period }) => this.#reporters.get(period))];
    while (readers.some((reader) => reader?.isAskingGit)) await sleep(GIT_CHECK_EVERY);
    return this.read(runs);
  }

  /** A part that cannot be read is missing from the job, and the rules still apply to the rest. */
  #unlessUnreadable<Part>(read: () => Part): Part | undefined {
    try {
      return read();
    } catch (error) {
      this.#onFault(error);
      return undefined;
    }
  }

  /** Undefined while the run has no record. */
  #reportOf({ client, home, period }: ClientRun): Report | undefined {
    const input = { kind: 'session', id: client.sessionId } as const;
    const reporter =
      this.#reporters.get(period) ?? new Reporter(new Attachment(input, { ...this.#options, home, period }), () => {});
    this.#reporters.set(period, reporter);
    reporter.attachment.setClients([client]);
    reporter.attachment.reader.pull();
    const report = reporter.update(false);
    reporter.askGitIfDue();
    return report.session.updatedAt > 0 ? report : undefined;
  }
}
