// Reads a target to its end and gives its report.

import type { Report } from '../../analysis/report/report.ts';
import { idsBefore } from '../sources/background.ts';
import { type Client, clientsIn } from '../sources/registry.ts';
import { inputOf, type Target } from '../sources/target.ts';
import { Attachment, type MonitorOptions } from './attachment.ts';
import { requireRecords } from './input-faults.ts';

export interface OnceOptions extends MonitorOptions {
  /** Refuses to choose between several live sessions. */
  readonly unambiguous?: boolean;
  /** An input with no record yet gives an empty report, and no error. */
  readonly mayBeEmpty?: boolean;
  /** The registry, if the caller has just read it. */
  readonly clients?: readonly Client[];
}

/** Everything but git and the project's other sessions. */
export async function attachOnce(named: string | undefined | Target, options: OnceOptions): Promise<Attachment> {
  const clients = options.clients ?? clientsIn(options);
  const attachment = new Attachment(inputOf(named, options, clients, options.unambiguous), options);
  const { reader } = attachment;
  await reader.pipe?.drained;
  reader.pull();
  if (!options.mayBeEmpty || reader.lack !== 'unwritten') requireRecords(reader);
  attachment.setClients(clients);
  attachment.readSetup();
  return attachment;
}

/** The report, with what git and the project's other sessions add to it. */
export async function completeReportOf(attachment: Attachment): Promise<Report> {
  const report = attachment.report(Date.now());
  await Promise.all([attachment.askGit(report), attachment.findSharedFiles(report)]);
  const { git, gitFault } = attachment.workspace ?? {};
  return git || gitFault || attachment.sharedFiles.length > 0 ? attachment.report(Date.now()) : report;
}

/** Where a target led to a background job, the reports of what its session did before it was sent there. */
export function earlierPartsOf({ reader }: Attachment, options: OnceOptions): Promise<Report[]> {
  const { input, sessionId } = reader;
  const followed = (input.kind === 'session' && input.earlierIds) || [];
  const ids = input.foundIn ? idsBefore(sessionId, input.foundIn, options) : followed;
  const reportOf = async (id: string) =>
    (await attachOnce({ kind: 'session', id }, { ...options, session: undefined })).report(Date.now());
  return Promise.all(ids.map(reportOf));
}
