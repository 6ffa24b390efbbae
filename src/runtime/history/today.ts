// Today's total over all sessions, for the Cost pane.

import type { Report } from '../../analysis/report/report.ts';
import type { CostBasis } from '../../basics/figures.ts';
import { sum } from '../../basics/lists.ts';
import { midnightOf } from './calendar.ts';
import { historyOf, type Spending } from './history.ts';
import { weakerBasis } from './totals.ts';

export interface Today {
  readonly usd: number;
  readonly basis: CostBasis;
  readonly sessions: number;
  /** Why history is storing nothing, if so. */
  readonly storeFault?: string;
}

/** What the store knew of today at one moment. */
export interface DaySnapshot {
  readonly takenAt: number;
  readonly isPartMissing: boolean;
  readonly storeFault?: string;
  readonly sessions: readonly { readonly id: string; readonly usd: number; readonly basis: CostBasis }[];
  /** For each session that can still grow: what it had cost before today. */
  readonly earlierUsd: ReadonlyMap<string, number>;
}

export function snapshotOf(spending: Spending, takenAt: number): DaySnapshot {
  const period = { since: midnightOf(takenAt), until: midnightOf(takenAt, 1) };
  const { rows, isPartMissing } = historyOf(spending, { by: 'session', period });
  const growing = spending.sessions.filter(({ path }) => path);
  return {
    takenAt,
    isPartMissing,
    storeFault: spending.problems.find(({ stopsStoring }) => stopsStoring)?.message,
    sessions: rows.map(({ id, totalUsd, basis }) => ({ id, usd: totalUsd, basis })),
    earlierUsd: new Map(
      growing.map(({ id, spends }) => [id, sum(spends, ({ at, usd }) => (at < period.since ? usd : 0))]),
    ),
  };
}

/** The watched session's part, from its own report. Undefined for a log, or a transcript from outside the client's home. */
function partOf({ session, cost, inputKind }: Report, { takenAt, earlierUsd, sessions }: DaySnapshot) {
  const { id = '', startedAt, updatedAt } = session;
  const earlier = earlierUsd.get(id) ?? (startedAt >= takenAt ? 0 : undefined);
  if (inputKind !== 'transcript' || earlier === undefined || updatedAt < takenAt) return undefined;
  const usd = cost.runUsd - earlier;
  // The store may hold more than the transcript still does.
  return usd > (sessions.find((stored) => stored.id === id)?.usd ?? 0) + 1e-9
    ? { id, usd, basis: cost.basis }
    : undefined;
}

/** The store trails the watched session, and the day's total must not be less than the figure beside it. */
export function todayOf(snapshot: DaySnapshot, watched: Report | undefined): Today {
  const own = watched && partOf(watched, snapshot);
  const parts = own ? [...snapshot.sessions.filter(({ id }) => id !== own.id), own] : snapshot.sessions;
  return {
    usd: sum(parts, ({ usd }) => usd),
    basis: parts.map(({ basis }) => basis).reduce(weakerBasis, snapshot.isPartMissing ? 'floor' : 'reported'),
    sessions: parts.length,
    storeFault: snapshot.storeFault,
  };
}
