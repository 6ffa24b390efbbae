import * as z from 'zod/mini';
import { label } from '../../basics/excerpt.ts';
import { fingerprint } from '../../basics/plain.ts';
import { amount, recordParser, text } from '../parsing/schema.ts';
import type { Event } from './events.ts';
import { markOf, type Row, type RowReader } from './row.ts';

/** Several records tell of one pull request, and some are repeated. All are the same fact. */
export const pullRequestOf = (row: Row, number: number | null | undefined, url: string | null | undefined): Event[] =>
  number && url ? [markOf(row, { type: 'pull-request', number, url: label(url, 500) }, String(fingerprint(url)))] : [];

const parseLink = recordParser(() => z.object({ prNumber: amount, prUrl: text }));

export const readPullRequestLink: RowReader = (raw, row) => {
  const link = parseLink(raw);
  return pullRequestOf(row, link?.prNumber, link?.prUrl);
};
