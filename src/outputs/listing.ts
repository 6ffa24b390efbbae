// What a board's row says in words, on the screen and in text alike.

import { mainActivity } from '../analysis/report/current-step.ts';
import type { Report } from '../analysis/report/report.ts';
import { whoIs } from '../analysis/report/words.ts';
import { isBusy } from '../analysis/session/status.ts';
import { duration, markedDollars } from '../basics/figures.ts';
import { type Listing, sinceOf } from '../runtime/monitor/listing.ts';
import type { Match } from '../runtime/search/search.ts';

export const costInWords = ({ cost }: Listing): string => markedDollars(cost?.usd ?? null, cost?.basis ?? 'floor');

export const ageInWords = (listing: Listing, now: number): string =>
  sinceOf(listing) ? duration(now - sinceOf(listing)) : '';

export const resultInWords = ({ result }: Listing): string =>
  (result?.phrases ?? []).map(({ text }) => text).join(', ');

export const MATCH_WORDS: Record<Match['kind'], string> = {
  title: 'title',
  branch: 'branch',
  prompt: 'asked',
  reply: 'said',
  file: 'edited',
};

export const matchInWords = ({ kind, excerpt }: Match): string => `${MATCH_WORDS[kind]}: ${excerpt}`;

export const loopOf = ({ report, status }: Listing): Report['loops'][number] | undefined =>
  status === 'working' ? report?.loops.findLast(({ stands }) => stands) : undefined;

export const runningShells = ({ report }: Listing): string[] =>
  (report?.work.shells ?? []).filter(({ status }) => status === 'running').map(({ command }) => command);

/** What it waits on or does. For one at rest, what it left running, or else its last words. */
export function doingInWords(listing: Listing, now: number): string {
  const { report, status, outcome, error, lastWords, waitingFor } = listing;
  const loop = loopOf(listing);
  if (report && loop) {
    const who = loop.agentId ? `${whoIs(report, loop.agentId)}: ` : '';
    return `looping ×${loop.times}: ${who}${loop.tool} ${loop.input}`;
  }
  if (isBusy(status)) return report ? mainActivity(report, now) : (waitingFor ?? '');
  if (outcome === 'error') return error ?? '';
  const shells = runningShells(listing);
  return shells.length > 0 ? `still runs: ${shells.join(', ')}` : (lastWords ?? '');
}
