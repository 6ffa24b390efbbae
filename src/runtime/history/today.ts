// Today's total over all sessions, for the Cost pane and `line --all`.

import { usdOf } from '../../analysis/money/charges.ts';
import type { Report } from '../../analysis/report/report.ts';
import { type CostBasis, weakestBasis } from '../../basics/figures.ts';
import { sum } from '../../basics/lists.ts';
import { exceeds } from '../../client/models/prices.ts';
import { midnightOf } from './calendar.ts';
import { historyOf, type Spending } from './history.ts';
import { holds } from './period.ts';

export interface Today {
  readonly usd: number;
  readonly basis: CostBasis;
  readonly sessions: number;
  /** Why history is storing nothing, if so. */
  readonly storeFault?: string;
}

interface SessionDay {
  readonly id: string;
  readonly usd: number;
  readonly basis: CostBasis;
}

/** What is known of one day's spending. */
export interface DaySnapshot {
  /** The midnight that began it. */
  readonly day: number;
  readonly isPartMissing: boolean;
  readonly storeFault?: string;
  readonly sessions: readonly SessionDay[];
}

export function snapshotOf(spending: Spending, now: number): DaySnapshot {
  const period = { since: midnightOf(now), until: midnightOf(now, 1) };
  const { rows, isPartMissing } = historyOf(spending, { by: 'session', period });
  return {
    day: period.since,
    isPartMissing,
    storeFault: spending.problems.find(({ stopsStoring }) => stopsStoring)?.message,
    sessions: rows.map(({ id, totalUsd, basis }) => ({ id, usd: totalUsd, basis })),
  };
}

/** Takes in another reading of one session, unless that shows less, as a transcript does that has been cut. */
export function withSession(snapshot: DaySnapshot, part: SessionDay): DaySnapshot {
  const known = snapshot.sessions.find(({ id }) => id === part.id);
  if (known && exceeds(known.usd, part.usd)) return snapshot;
  return { ...snapshot, sessions: [...snapshot.sessions.filter((one) => one !== known), part] };
}

export function withReport(snapshot: DaySnapshot, { session: { id }, cost, inputKind }: Report): DaySnapshot {
  const period = { since: snapshot.day, until: midnightOf(snapshot.day, 1) };
  const charges = cost.charges.filter(({ at }) => holds(period, at));
  const hasPart = id !== undefined && inputKind === 'transcript' && charges.length > 0;
  return hasPart ? withSession(snapshot, { id, usd: sum(charges, usdOf), basis: cost.basis }) : snapshot;
}

export const todayOf = ({ sessions, isPartMissing, storeFault }: DaySnapshot): Today => ({
  usd: sum(sessions, ({ usd }) => usd),
  basis: isPartMissing ? 'floor' : weakestBasis(sessions.map(({ basis }) => basis)),
  sessions: sessions.length,
  storeFault,
});
