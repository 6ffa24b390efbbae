import { Attachment, type MonitorOptions } from '../monitor/attachment.ts';
import { reportOfSession } from '../monitor/log-sessions.ts';
import type { Report } from '../report/report.ts';
import { checkLogExists } from './log-file.ts';

/** A report for each session in the log of a job that has exited, and none where its output is no log. */
export async function readFinishedLog(path: string, options: MonitorOptions): Promise<Report[]> {
  checkLogExists(path);
  const attachment = new Attachment({ kind: 'file', path }, { ...options, writerExited: true });
  const { feed } = attachment;
  feed.pull();
  if (feed.lack) return [];

  const reports: Report[] = [];
  for (const id of feed.sessionsInLog.length > 0 ? feed.sessionsInLog : [feed.sessionId]) {
    await attachment.askGit(reportOfSession(attachment, id));
    reports.push(attachment.report(Date.now()));
  }
  return reports;
}
