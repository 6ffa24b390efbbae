// What history has once seen was spent. A new reading of a session replaces its entry, so that corrections reach it, and
// this adds back whatever the entry holds that the files have lost.

import { mergeBills } from '../../analysis/money/bills.ts';
import type { UsageRow } from '../../analysis/money/books.ts';
import { type Gap, type GapKind, gap } from '../../analysis/session/gaps.ts';
import { groupBy, unique } from '../../basics/lists.ts';
import { areNeighbours, quarterOf } from './calendar.ts';
import { condensed, type Entry, type Incident } from './entry.ts';
import { UNKNOWN } from './groupings.ts';
import { type HeldRows, mergeRows } from './merge-rows.ts';
import { matchTotals, mergeTotals } from './merge-totals.ts';

/** What has become of a session's files since they were stored. `unknown`: only their figures can show a loss. */
export type FileChange = 'grown' | 'altered' | 'unknown';

/** The part of a new reading that the entry had already counted. */
export interface Overlap extends HeldRows {
  readonly misses: readonly UsageRow[];
  readonly incidents: readonly Incident[];
}

type Countable = Pick<UsageRow, 'at' | 'agentId'> & { readonly kind?: string };

/** The stored items beyond those that are still there. The store knows their times only to the quarter hour. */
function itemsBeyond<Item extends Countable>(stored: readonly Item[], present: readonly Countable[]): Item[] {
  const keyOf = ({ kind, at, agentId }: Countable) => `${kind} ${quarterOf(at)} ${agentId ?? ''}`;
  const left = groupBy(present, keyOf);
  const missing = stored.filter((item) => !left.get(keyOf(item))?.pop());
  // A cut can give an item another time or another thread.
  const moved = new Set([...left.values()].flat());
  return missing.filter(({ kind, at }) => {
    const same = [...moved].find((item) => item.kind === kind && areNeighbours(item.at, at));
    return !(same && moved.delete(same));
  });
}

/** Gives each subagent the last type that `sources` have for it. */
function withKnownTypes(rows: readonly UsageRow[], sources: readonly UsageRow[]): UsageRow[] {
  const types = new Map(sources.filter(({ agentType }) => agentType).map((row) => [row.agentId, row.agentType]));
  return rows.map((row) => ({ ...row, agentType: types.get(row.agentId) }));
}

const countOf = (kind: GapKind, gaps: readonly Gap[]) => gaps.find((one) => one.kind === kind)?.count ?? 0;

/** A missing file leaves no gap where the store has its figures. */
function gapsLeftOpen(fresh: Entry, stored: Entry, keptRows: readonly UsageRow[]): Gap[] {
  const withRows = new Set(fresh.books.rows.map(({ agentId }) => agentId));
  const standIns = keptRows.filter(
    ({ agentId, coveredBy }) => agentId && !withRows.has(agentId) && coveredBy === undefined,
  );
  const filled: Partial<Record<GapKind, number>> = {
    'no-main-file': 1 - countOf('no-main-file', stored.books.gaps),
    'no-subagent-files': unique(standIns.map(({ agentId }) => agentId)).length,
  };
  return fresh.books.gaps.flatMap(({ kind, count }) => gap(kind, Math.max(0, count - (filled[kind] ?? 0))));
}

const largestOfEachKind = (gaps: readonly Gap[]): Gap[] =>
  unique(gaps.map(({ kind }) => kind)).map((kind) => ({
    kind,
    count: Math.max(...gaps.map((one) => (one.kind === kind ? one.count : 0))),
  }));

export function withWhatWasLost(
  fresh: Entry,
  stored: Entry,
  change: FileChange,
  overlap: Overlap,
  promptTiers: readonly number[],
): Entry {
  // Subagents' files outlast a replaced transcript, whose new totals then seem to include them.
  const opensAt = fresh.books.rows.find(({ role }) => role === 'main')?.at ?? Infinity;
  // Files that have only grown can lack nothing but what they lacked before.
  const keptBefore = new Set(stored.keptQuarters);
  const mayBeLost = ({ at }: { readonly at: number }) =>
    change !== 'grown' || keptBefore.has(quarterOf(at)) || (keptBefore.size > 0 && quarterOf(at) < opensAt);

  const match = matchTotals(stored.books.totals, fresh.books.totals, mayBeLost);
  const renumbered = <Row extends UsageRow>(rows: readonly Row[], places: readonly (number | undefined)[]) =>
    rows.map((row) => ({ ...row, coveredBy: places[row.coveredBy ?? -1] }));
  const { kept, added, displaced } = mergeRows(
    renumbered(stored.books.rows.filter(mayBeLost), match.placesOfStored),
    renumbered(fresh.books.rows, match.placesOfFresh),
    { ...overlap, replies: overlap.replies.filter(mayBeLost) },
    ({ at, coveredBy }) => at >= opensAt && !match.placesOfStored.includes(coveredBy),
  );
  const { totals, keptRows } = mergeTotals(match, kept, added);
  const keptMisses = itemsBeyond(stored.books.misses.filter(mayBeLost), overlap.misses.filter(mayBeLost));
  const keptIncidents = itemsBeyond(stored.incidents.filter(mayBeLost), overlap.incidents.filter(mayBeLost));
  const differing = [...match.lost, ...kept, ...displaced, ...keptMisses, ...keptIncidents];
  const keptQuarters = unique(differing.map(({ at }) => quarterOf(at)));

  const gaps = gapsLeftOpen(fresh, stored, keptRows);
  const hasLostMore = change === 'altered' || (change === 'unknown' && keptQuarters.some((at) => !keptBefore.has(at)));
  const hiddenGaps = stored.books.gaps.filter(({ kind, count }) => hasLostMore && count > countOf(kind, gaps));
  const keptGaps = largestOfEachKind([...stored.keptGaps, ...hiddenGaps]);

  // What the start of a transcript says of the whole session may be gone too.
  const first = keptQuarters.length > 0 && stored.project !== UNKNOWN ? stored : fresh;
  // So may a subagent's launch, without which a teammate's name passes for its type.
  const typed = withKnownTypes(added, [...stored.books.rows, ...added, ...first.books.rows]);
  return {
    ...fresh,
    project: first.project,
    opening: first.opening || fresh.opening,
    lastAt: Math.max(stored.lastAt, fresh.lastAt),
    seen: unique([...(stored.seen ?? []), ...(fresh.seen ?? [])]),
    keptQuarters,
    keptGaps,
    incidents: [...keptIncidents, ...fresh.incidents],
    books: {
      ...fresh.books,
      version: first.books.version,
      isFork: fresh.books.isFork || (stored.books.isFork && (first === stored || stored.reader === fresh.reader)),
      // Each loss stays a row of its own, because a later total may include one and not another.
      rows: [...keptRows, ...condensed(typed, promptTiers)],
      misses: [...renumbered(keptMisses, match.placesOfStored), ...renumbered(fresh.books.misses, match.placesOfFresh)],
      totals,
      runBills: mergeBills(totals.at(-1)?.bills ?? []),
      gaps: largestOfEachKind([...gaps, ...keptGaps]),
    },
  };
}
