// Reads a target to its end and gives its report.

import type { Report } from '../../analysis/report/report.ts';
import { InputError } from '../../basics/errors.ts';
import { type ClientHome, tilde } from '../sources/client-home.ts';
import type { InputReader } from '../sources/input-reader.ts';
import { type Client, clientsIn } from '../sources/registry.ts';
import { type Input, inputOf, parseTarget, type Target } from '../sources/target.ts';
import { Attachment, type MonitorOptions } from './attachment.ts';

export interface OnceOptions extends MonitorOptions {
  /** Refuses to choose between several live sessions. */
  readonly unambiguous?: boolean;
  /** An input with no record yet gives an empty report, and no error. */
  readonly mayBeEmpty?: boolean;
  /** The registry, if the caller has just read it. */
  readonly clients?: readonly Client[];
}

export const nameOfInput = (input: Input, home: ClientHome): string =>
  input.kind === 'file'
    ? tilde(input.path, home)
    : input.kind === 'session'
      ? `session ${input.id}`
      : 'the piped input';

export function lackInWords({ lack, input }: InputReader, home: ClientHome): string | undefined {
  const name = nameOfInput(input, home);
  if (lack === 'missing') return `cannot read ${name}: no such file or folder`;
  if (lack === 'unwritten') return `${name} is empty, or stops inside its first record (only LF ends a line)`;
  return lack && `${name} is no Claude Code transcript or log: it has none of their records as valid JSON in UTF-8`;
}

/** Everything but git and the project's other sessions. */
export async function attachOnce(named: string | undefined | Target, options: OnceOptions): Promise<Attachment> {
  const { home } = options;
  const clients = options.clients ?? clientsIn(options);
  const target = typeof named === 'object' ? named : parseTarget(named, options, clients);
  const attachment = new Attachment(inputOf(target, options, clients, options.unambiguous), options);
  const { reader } = attachment;
  await reader.pipe?.drained;
  reader.pull();
  const lack = lackInWords(reader, home);
  if (lack && !(options.mayBeEmpty && reader.lack === 'unwritten')) throw new InputError(lack);
  reader.checkSession();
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
export function earlierPartsOf({ reader: { input } }: Attachment, options: OnceOptions): Promise<Report[]> {
  const reportOf = async (id: string) =>
    (await attachOnce({ kind: 'session', id }, { ...options, session: undefined })).report(Date.now());
  return Promise.all((input.kind === 'session' && input.earlierIds?.map(reportOf)) || []);
}
