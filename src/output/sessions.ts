// A session in one row, for the list of them all.
import { type CostBasis, duration, isoTime, MINUTE, markedDollars } from '../basics/figures.ts';
import { table } from '../basics/width.ts';
import { urgencyOf } from '../formats/registry.ts';
import type { Report } from '../report/report.ts';
import { modelName, projectName, statusInWords } from '../report/words.ts';
import type { Status } from '../session/status.ts';
import { SCHEMA_VERSION } from './json.ts';

export interface Listing {
  readonly id: string;
  /** What the person called a job. */
  readonly name?: string;
  readonly title?: string;
  readonly cwd?: string;
  /** Absent for a session that is not live, until its transcript has been read. */
  readonly status?: Status;
  readonly waitingFor?: string;
  readonly outcome?: 'success' | 'error';
  readonly model?: string;
  /** Every model on its bill. */
  readonly models?: readonly string[];
  /** Absent until it has been read, and where it cannot be. */
  readonly cost?: { readonly usd: number; readonly basis: CostBasis };
  readonly updatedAt: number;
  readonly tmux?: string;
  /** Why it cannot be read. */
  readonly problem?: string;
  /** The problem is only that its log has no record yet. */
  readonly isUnwritten?: boolean;
}

export const listingOf = ({ session, main, cost }: Report): Listing => ({
  id: session.id ?? '',
  title: session.title ?? session.opening,
  cwd: session.cwd,
  status: session.status,
  waitingFor: session.waitingFor,
  outcome: session.outcome,
  model: main.model ?? main.requestedModel,
  models: [...cost.byModel.keys()],
  cost: { usd: cost.totalUsd, basis: cost.basis },
  updatedAt: session.updatedAt,
});

export const isOver = (status: Status | undefined): boolean => status === 'ended' || status === 'lost';

/** Those that wait for you, the other live ones, and then the latest. */
export const byUrgency = (a: Listing, b: Listing): number =>
  urgencyOf(b.status) - urgencyOf(a.status) || b.updatedAt - a.updatedAt;

export const costInWords = ({ cost }: Listing): string => markedDollars(cost?.usd ?? null, cost?.basis ?? 'floor');

export const ageInWords = ({ updatedAt }: Listing, now: number): string =>
  now - updatedAt < MINUTE ? 'now' : duration(now - updatedAt);

export const listingsJson = (listings: readonly Listing[]) => ({
  schemaVersion: SCHEMA_VERSION,
  sessions: listings.map(({ id, title, cwd, status, waitingFor, model, cost, updatedAt, tmux }) => ({
    id,
    title: title ?? null,
    cwd: cwd ?? null,
    status: status ?? null,
    waitingFor: waitingFor ?? null,
    model: model ?? null,
    totalUsd: cost?.usd ?? null,
    costBasis: cost?.basis ?? null,
    updatedAt: isoTime(updatedAt),
    tmux: tmux ?? null,
  })),
});

export const listingsText = (listings: readonly Listing[], now: number): string[] =>
  table([
    ['ID', 'STATUS', 'PROJECT', 'MODEL', 'COST', 'AGE', 'TITLE'],
    ...listings.map((listing) => [
      listing.id.slice(0, 8),
      listing.status ? statusInWords({ ...listing, status: listing.status }) : 'unreadable',
      projectName(listing.cwd),
      modelName(listing.model),
      costInWords(listing),
      ageInWords(listing, now),
      listing.title ?? '',
    ]),
  ]);

export const jobsText = (listings: readonly Listing[]): string[] =>
  table([
    ['JOB', 'STATUS', 'MODEL', 'COST', 'TITLE'],
    ...listings.map((listing) => [
      listing.name ?? '',
      listing.status ? statusInWords({ ...listing, status: listing.status }) : 'unreadable',
      modelName(listing.model),
      costInWords(listing),
      listing.title ?? '',
    ]),
  ]);
