// A session in one row, for the list of them all.
import { type CostBasis, duration, isoTime, MINUTE, markedDollars } from '../basics/figures.ts';
import { table } from '../basics/width.ts';
import type { Status } from '../session/status.ts';
import { SCHEMA_VERSION } from './json.ts';
import { modelName, projectName, statusInWords } from './words.ts';

export interface Summary {
  readonly id: string;
  readonly title?: string;
  readonly cwd?: string;
  /** Absent for a session that is not live, until its transcript has been read. */
  readonly status?: Status;
  readonly waitingFor?: string;
  readonly outcome?: 'success' | 'error';
  readonly model?: string;
  /** Absent until it has been read, and where it cannot be. */
  readonly cost?: { readonly usd: number; readonly basis: CostBasis };
  readonly updatedAt: number;
  readonly tmux?: string;
}

const LIVE_ORDER: (Status | undefined)[] = ['idle', 'working', 'waiting'];

/** Those that wait for you, the other live ones, and then the latest. */
export const byUrgency = (a: Summary, b: Summary): number =>
  LIVE_ORDER.indexOf(b.status) - LIVE_ORDER.indexOf(a.status) || b.updatedAt - a.updatedAt;

export const costInWords = ({ cost }: Summary): string => markedDollars(cost?.usd ?? null, cost?.basis ?? 'floor');

export const ageInWords = ({ updatedAt }: Summary, now: number): string =>
  now - updatedAt < MINUTE ? 'now' : duration(now - updatedAt);

export const summariesJson = (summaries: readonly Summary[]) => ({
  schemaVersion: SCHEMA_VERSION,
  sessions: summaries.map(({ id, title, cwd, status, waitingFor, model, cost, updatedAt, tmux }) => ({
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

export const summariesText = (summaries: readonly Summary[], now: number): string[] =>
  table([
    ['ID', 'STATUS', 'PROJECT', 'MODEL', 'COST', 'AGE', 'TITLE'],
    ...summaries.map((summary) => [
      summary.id.slice(0, 8),
      summary.status ? statusInWords({ ...summary, status: summary.status }) : 'unreadable',
      projectName(summary.cwd),
      modelName(summary.model),
      costInWords(summary),
      ageInWords(summary, now),
      summary.title ?? '',
    ]),
  ]);
