import type { Report } from '../../analysis/report/report.ts';
import type { Attachment } from './attachment.ts';

/** The report of one of a log's sessions, joined to its own transcript and set-up. The attachment stays on it. */
export function reportOfSession(attachment: Attachment, sessionId: string): Report {
  attachment.reader.pick(sessionId);
  attachment.reader.pull();
  attachment.readSetup();
  return attachment.report(Date.now());
}
