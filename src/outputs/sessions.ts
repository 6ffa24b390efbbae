// A board as text and as JSON.

import { modelName, projectName, statusInWords } from '../analysis/report/words.ts';
import { isOver } from '../analysis/session/status.ts';
import { isoTime, shortId } from '../basics/figures.ts';
import { sum } from '../basics/lists.ts';
import { cut, table } from '../basics/width.ts';
import type { Listing } from '../runtime/monitor/listing.ts';
import { SCHEMA_VERSION, waitingOnJson } from './json.ts';
import { ageInWords, costInWords, doingInWords, matchInWords, resultInWords } from './listing.ts';

const LONGEST_TEXT = 50;

const statusOf = ({ status, outcome }: Listing) => (status ? statusInWords({ status, outcome }) : 'unreadable');

export const listingsJson = (listings: readonly Listing[], resumeOf: (id: string) => string | undefined) => ({
  schemaVersion: SCHEMA_VERSION,
  sessions: listings.map((listing) => ({
    id: listing.id,
    title: listing.title ?? null,
    cwd: listing.cwd ?? null,
    branch: listing.branch ?? null,
    status: listing.status ?? null,
    statusSince: isoTime(listing.statusSince),
    waitingFor: listing.waitingFor ?? null,
    waitingOn: waitingOnJson(listing.waitingOn),
    model: listing.model ?? null,
    contextTokens: listing.contextTokens ?? null,
    totalUsd: listing.cost?.usd ?? null,
    costBasis: listing.cost?.basis ?? null,
    updatedAt: isoTime(listing.updatedAt),
    tmux: listing.tmux ?? null,
    match: listing.match?.excerpt ?? null,
    resume: resumeOf(listing.id) ?? null,
  })),
});

/** Why a search lists it, or else its result and what it does now. */
function latestOf(listing: Listing, now: number): string {
  if (listing.match) return matchInWords(listing.match);
  return [resultInWords(listing), !isOver(listing.status) && doingInWords(listing, now)].filter(Boolean).join(' · ');
}

export const listingsText = (listings: readonly Listing[], now: number): string[] =>
  table([
    [
      'ID',
      'STATUS',
      'FOR',
      'PROJECT',
      'BRANCH',
      'MODEL',
      'COST',
      'TITLE',
      listings.some(({ match }) => match) ? 'MATCH' : 'LATEST',
    ],
    ...listings.map((listing) => [
      shortId(listing.id),
      statusOf(listing),
      ageInWords(listing, now),
      projectName(listing.project),
      listing.branch ?? '',
      modelName(listing.model),
      costInWords(listing),
      cut(listing.title ?? '', LONGEST_TEXT),
      latestOf(listing, now),
    ]),
  ]);

export const jobsText = (listings: readonly Listing[]): string[] =>
  table([
    ['JOB', 'STATUS', 'MODEL', 'COST', 'WARNINGS', 'RESULT', 'LAST WORDS'],
    ...listings.map((listing) => [
      listing.name ?? '',
      statusOf(listing),
      modelName(listing.model),
      costInWords(listing),
      listing.problems ? String(sum(listing.problems, ({ times = 1 }) => times)) : '',
      resultInWords(listing),
      cut(doingInWords(listing, listing.updatedAt), LONGEST_TEXT),
    ]),
  ]);
