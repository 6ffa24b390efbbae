// Keeps a report of each session in a job's log, as the log grows.
import type { Report } from '../../analysis/report/report.ts';
import { Attachment, type MonitorOptions } from '../monitor/attachment.ts';
import { Reporter } from '../monitor/reporter.ts';
import type { Client } from '../sources/registry.ts';
import type { LogFile } from './log-file.ts';

export class LogReader {
  readonly #log: LogFile;
  readonly #reporter: Reporter;
  /** Picking a session reads its transcript again, so a finished one's report is kept until it has a new line. */
  readonly #finished = new Map<string, { readonly report: Report; readonly lastLine: number }>();
  #sizeWithoutRecords = -1;

  constructor(log: LogFile, options: MonitorOptions) {
    this.#log = log;
    this.#reporter = new Reporter(new Attachment({ kind: 'file', path: log.lastingPath }, options), () => {
      if (options.writerExited) this.#finished.clear();
    });
  }

  get isAskingGit(): boolean {
    return this.#reporter.isAskingGit;
  }

  /** The session that wrote last comes last. Empty where the output is no log. */
  read(clients: readonly Client[]): Report[] {
    const { attachment } = this.#reporter;
    const [{ reader }, { size }] = [attachment, this.#log];
    if (size === this.#sizeWithoutRecords) return [];
    attachment.setClients(clients);
    reader.pick(undefined);
    reader.pull();
    this.#sizeWithoutRecords = reader.lack ? size : -1;
    if (reader.lack) return [];

    const latest = reader.sessionId;
    const earlier = reader.sessionsInLog.filter((id) => id !== latest).map((id) => this.#earlierReport(id));
    const reports = [...earlier, this.#reportOf(latest)];
    this.#reporter.askGitIfDue();
    return reports;
  }

  #earlierReport(id: string): Report {
    const extents = this.#reporter.attachment.reader.facts.sessions('log').get(id)?.byKind.extent.values() ?? [];
    const lastLine = Math.max(0, ...[...extents].map(({ seq }) => seq));
    const kept = this.#finished.get(id);
    if (kept?.lastLine === lastLine) return kept.report;
    const report = this.#reportOf(id);
    if (report.session.complete || report.session.status === 'lost') this.#finished.set(id, { report, lastLine });
    return report;
  }

  #reportOf(id: string): Report {
    const { reader } = this.#reporter.attachment;
    reader.pick(id);
    reader.pull();
    return this.#reporter.update(false);
  }
}
