import type { Report } from '../../analysis/report/report.ts';
import { isOver } from '../../analysis/session/status.ts';
import { weakestBasis } from '../../basics/figures.ts';
import { sum } from '../../basics/lists.ts';
import type { Attachment } from './attachment.ts';
import type { Listing } from './listing.ts';

/** The report of one of a log's sessions, joined to its own transcript and set-up. The attachment stays on it. */
export function reportOfSession(attachment: Attachment, sessionId: string): Report {
  attachment.reader.pick(sessionId);
  attachment.reader.pull();
  attachment.readSetup();
  return attachment.report(Date.now());
}

/** What a job added, over all the sessions of its log. The earlier ones are read only once the latest is over. */
export function costOfJob(attachment: Attachment, latest: Report, isPicked: boolean): Listing['cost'] {
  const earlier = isPicked ? [] : attachment.reader.sessionsInLog.filter((id) => id !== latest.session.id);
  if (earlier.length > 0 && !isOver(latest.session.status)) return { usd: latest.cost.runUsd, basis: 'floor' };
  const costs = [latest, ...earlier.map((id) => reportOfSession(attachment, id))].map(({ cost }) => cost);
  return { usd: sum(costs, ({ runUsd }) => runUsd), basis: weakestBasis(costs.map(({ basis }) => basis)) };
}
