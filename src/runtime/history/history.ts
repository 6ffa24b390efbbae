// The one view of a period that every form of history draws.

import { HIDDEN } from '../../analysis/report/redact.ts';
import { counted, shortId, some } from '../../basics/figures.ts';
import { byText, unique } from '../../basics/lists.ts';
import { largestSavings, type SavingInWords } from './avoidable.ts';
import { dayOf, monthOf, weekOf } from './calendar.ts';
import { type Grouping, isByTime, UNKNOWN } from './groupings.ts';
import { holds, isOpen, type Period } from './period.ts';
import type { Remedy } from './savings.ts';
import type { SessionSpending, Spend } from './spending.ts';
import { RunningTotals, type Totals } from './totals.ts';

/** Something that the user should hear of: figures that are missing, or that could not be stored. */
export interface HistoryProblem {
  readonly message: string;
  /** The file or folder concerned. */
  readonly path?: string;
  /** If figures are missing: the latest time that they can belong to. */
  readonly hidesUntil?: number;
  /** Nothing new is being stored. */
  readonly stopsStoring?: boolean;
}

/** All that was spent, before a period or a grouping is chosen. */
export interface Spending {
  readonly sessions: readonly SessionSpending[];
  readonly problems: readonly HistoryProblem[];
  readonly hasCustomPrices: boolean;
}

export interface HistoryQuery {
  readonly by: Grouping;
  readonly period: Period;
  /** The period to compare it with. */
  readonly before?: Period;
  /** Only what lies in one row of another grouping. Under `redact` too, `key` is that row's `id`. */
  readonly within?: { readonly by: Grouping; readonly key: string };
  readonly redact?: boolean;
}

export interface HistoryRow extends Totals {
  /** What it is called. Redaction numbers the projects and branches instead. */
  readonly key: string;
  /** The true key, which is never shown. */
  readonly id: string;
  /** Present where the rows are sessions. Without a `path`, the transcript has been deleted. */
  readonly session?: {
    readonly project: string;
    readonly lastAt: number;
    readonly path?: string;
    readonly title?: string;
  };
}

export interface History {
  readonly by: Grouping;
  readonly period: Period;
  readonly total: Totals;
  /** Times in their order, and all else from the most expensive down. */
  readonly rows: readonly HistoryRow[];
  /** The stretch of equal length before the period, if that has a start. */
  readonly previous?: Totals;
  /** The largest costs that the records show a way to avoid. */
  readonly avoidable: readonly SavingInWords[];
  /** The largest savings that rest on a cheaper model's prices alone. */
  readonly whatIf: readonly SavingInWords[];
  /** Why some sessions' own figures are floors. */
  readonly gaps: readonly string[];
  readonly problems: readonly string[];
  /** Whether one of the problems hides figures of this period. */
  readonly isPartMissing: boolean;
  readonly hasCustomPrices: boolean;
}

type KeyOf = (session: SessionSpending, spend: Spend) => string;

/** Asking the calendar is slow, and a year has only so many quarter hours. */
function keyOfTime(nameOf: (at: number) => string): KeyOf {
  const known = new Map([[0, UNKNOWN]]);
  return (_, { at }) => known.get(at) ?? (known.set(at, nameOf(at)).get(at) as string);
}

const KEYS: Record<Grouping, () => KeyOf> = {
  day: () => keyOfTime(dayOf),
  week: () => keyOfTime(weekOf),
  month: () => keyOfTime(monthOf),
  project: () => (session) => session.project,
  branch: () => (_, spend) => spend.branch,
  session: () => (session) => session.id,
  model: () => (_, spend) => spend.model,
  role: () => (_, spend) => spend.role,
  agent: () => (_, spend) => spend.agent,
  skill: () => (_, spend) => spend.skill,
};

const markedIf = (isPartMissing: boolean, totals: Totals): Totals =>
  isPartMissing ? { ...totals, basis: 'floor' } : totals;

function rowsOf(
  adders: ReadonlyMap<string, RunningTotals>,
  { by, redact }: HistoryQuery,
  isPartMissing: boolean,
): HistoryRow[] {
  const rows = [...adders].map(([key, { totals, lastSession, lastAt }]): HistoryRow => {
    // What is missing may belong to any row, but to no other session.
    if (by !== 'session' || !lastSession) return { ...markedIf(isPartMissing, totals), key, id: key };
    const { project, path } = lastSession;
    return { ...totals, key, id: key, session: { project: redact ? HIDDEN : project, lastAt, path } };
  });
  rows.sort((a, b) => (isByTime(by) ? 0 : b.totalUsd - a.totalUsd) || byText(a.key, b.key));
  const isPrivate = redact && (by === 'project' || by === 'branch');
  return isPrivate ? rows.map((row, index) => ({ ...row, key: `${by} ${index + 1}` })) : rows;
}

function gapsOf(floors: readonly SessionSpending[]): string[] {
  if (floors.length === 0) return [];
  const ids = some(floors.map(({ id }) => shortId(id)));
  const causes = some(unique(floors.flatMap(({ gaps }) => gaps)));
  return [`${counted(floors.length, 'session')} may have cost more (${ids}): ${causes}`];
}

export function historyOf({ sessions, problems: known, hasCustomPrices }: Spending, query: HistoryQuery): History {
  const { by, period, before, within, redact } = query;
  const keyOf = KEYS[by]();
  const outerKeyOf = within && KEYS[within.by]();
  const total = new RunningTotals();
  const previous = new RunningTotals();
  const adders = new Map<string, RunningTotals>();
  const saved = new Map<Remedy, number>();
  const floors: SessionSpending[] = [];
  const undated = new Set<string>();

  for (const session of sessions) {
    for (const spend of session.spends) {
      if (!spend.at && !isOpen(period)) undated.add(shortId(session.id));
      if (outerKeyOf?.(session, spend) !== within?.key) continue;
      if (before && holds(before, spend.at)) previous.add(session, spend);
      if (!holds(period, spend.at)) continue;
      const key = keyOf(session, spend);
      const adder = adders.get(key) ?? (adders.set(key, new RunningTotals()).get(key) as RunningTotals);
      adder.add(session, spend);
      total.add(session, spend);
      for (const { remedy, usd } of spend.savings) saved.set(remedy, (saved.get(remedy) ?? 0) + usd);
    }
    if (session.basis === 'floor' && total.lastSession === session) floors.push(session);
  }

  const problems = known.filter(({ hidesUntil = Infinity }) => hidesUntil >= (period.since ?? 0));
  if (undated.size > 0) {
    problems.push({ message: `left out, for want of a time: records of ${some([...undated])}`, hidesUntil: Infinity });
  }
  const isPartMissing = problems.some(({ hidesUntil }) => hidesUntil !== undefined);
  const isEarlierPartMissing = isPartMissing || known.some(({ hidesUntil = -1 }) => hidesUntil >= (before?.since ?? 0));
  return {
    by,
    period,
    total: markedIf(isPartMissing, total.totals),
    rows: rowsOf(adders, query, isPartMissing),
    previous: before && markedIf(isEarlierPartMissing, previous.totals),
    ...largestSavings(saved),
    gaps: gapsOf(floors),
    problems: problems.map(({ message, path }) => (path && !redact ? `${message} (${path})` : message)),
    isPartMissing,
    hasCustomPrices,
  };
}
