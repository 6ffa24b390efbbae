import type { Report } from '../../analysis/report/report.ts';
import { Attachment, type MonitorOptions } from '../monitor/attachment.ts';
import { reportOfSession } from '../monitor/log-sessions.ts';
import { checkLogExists } from './log-file.ts';

export interface FinishedLog {
  /** One for each session, and none where the output is no log. */
  readonly reports: readonly Report[];
  /** It has a result and none of the replies, as `--output-format json` prints it. */
  readonly isResultOnly: boolean;
}

/** Reads the log of a job that has exited. */
export async function readFinishedLog(path: string, options: MonitorOptions): Promise<FinishedLog> {
  checkLogExists(path);
  const attachment = new Attachment({ kind: 'file', path }, { ...options, writerExited: true });
  const { feed } = attachment;
  feed.pull();
  if (feed.lack) return { reports: [], isResultOnly: false };

  const reports: Report[] = [];
  for (const id of feed.sessionsInLog.length > 0 ? feed.sessionsInLog : [feed.sessionId]) {
    await attachment.askGit(reportOfSession(attachment, id));
    reports.push(attachment.report(Date.now()));
  }
  const showsReplies = [...feed.fold.sessions('log').values()].some(({ byKind }) => byKind.reply.size > 0);
  // Where a bare result is joined to its transcript, the replies come from there.
  const lacksReplies = ({ inputKind, main }: Report) =>
    inputKind === 'result' || (inputKind === 'joined' && main.workReplies > 0);
  return { reports, isResultOnly: !showsReplies && reports.every(lacksReplies) };
}
