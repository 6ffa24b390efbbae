// What a board's row says before its files are read, or where they cannot be.
import type { ReportOptions } from '../../analysis/report/build-report.ts';
import { hideReason, replacementsFor } from '../../analysis/report/redact.ts';
import { replaceText, type TextMap } from '../../basics/private-text.ts';
import type { Client } from '../sources/registry.ts';
import type { TranscriptEnds } from '../sources/transcript-ends.ts';
import type { Listing } from './listing.ts';

export interface ReadFailure {
  readonly fault: string;
  readonly isUnwritten: boolean;
}

type Unread = Pick<
  Listing,
  'title' | 'cwd' | 'status' | 'statusSince' | 'waitingFor' | 'updatedAt' | keyof ReadFailure
>;

const UNREAD_TEXT: TextMap<Unread> = {
  title: 'conversation',
  cwd: 'name',
  waitingFor: 'conversation',
  fault: 'detail',
};

export function unreadListingOf(
  { ends, client, failure }: { ends?: TranscriptEnds; client?: Client; failure?: ReadFailure },
  options: ReportOptions,
): Unread {
  const waitingFor = client?.status === 'waiting' ? client.waitingFor : undefined;
  const unread = {
    ...failure,
    title: ends?.title ?? ends?.opening ?? client?.name,
    cwd: client?.cwd ?? ends?.cwd,
    status: client?.status,
    statusSince: client?.statusUpdatedAt,
    waitingFor,
    updatedAt: 0,
  };
  const replacements = replacementsFor(options);
  if (!replacements) return unread;
  return { ...replaceText<Unread>(unread, UNREAD_TEXT, replacements), waitingFor: hideReason(waitingFor) };
}
