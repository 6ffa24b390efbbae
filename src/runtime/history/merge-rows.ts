// Joins a session's stored rows to those of a new reading, so that each token counts once. Both are sums, so they are
// compared by cell: one thread's tokens on one model in one quarter hour.

import { isCovered, type UsageRow } from '../../analysis/money/books.ts';
import { tokensOf } from '../../analysis/money/ledger.ts';
import { groupBy, sum } from '../../basics/lists.ts';
import { combineTokens, NO_TOKENS, promptSize, type Tokens, tokenTotal } from '../../client/models/tokens.ts';
import { areNeighbours, quarterOf } from './calendar.ts';
import { termsKeyOf } from './entry.ts';

/** Single replies that were counted before and are still in the files. */
export interface HeldRows {
  readonly replies: readonly UsageRow[];
  /** Those that have turned out to be another session's. */
  readonly copies: readonly UsageRow[];
}

export interface MergedRows {
  /** What only the store has, or has in a place that the files no longer show. */
  readonly kept: UsageRow[];
  /** The new reading, without the latter. */
  readonly added: UsageRow[];
  /** The rows of the new reading that gave way to kept ones. */
  readonly displaced: UsageRow[];
}

/** Tokens that are used up as they are matched. */
interface Pool {
  left: Tokens;
}

interface StoredRow extends Pool {
  readonly row: UsageRow;
  /** The row without what the new reading replaces. */
  kept: UsageRow;
}

interface FreshRow extends Pool {
  readonly row: UsageRow;
  /** The tokens of its cell that were counted before. */
  readonly held: Pool;
  added: UsageRow;
}

const cellOf = ({ at, agentId, model, role }: UsageRow) =>
  JSON.stringify([quarterOf(at), agentId ?? null, model, role === 'advisor']);

const poolsOf = (rows: readonly UsageRow[]) =>
  new Map([...groupBy(rows, cellOf)].map(([cell, own]): [string, Pool] => [cell, { left: tokensOf(own) }]));

const less = (whole: Tokens, part: Tokens) => combineTokens(whole, part, (a, b) => a - b);

/** Takes from every pool as much as all of them have. */
function takeCommon(...pools: Pool[]): Tokens {
  const common = pools.map(({ left }) => left).reduce((a, b) => combineTokens(a, b, Math.min));
  for (const pool of pools) pool.left = less(pool.left, common);
  return common;
}

const hasTokens = ({ tokens }: UsageRow) => tokenTotal(tokens) > 0;

/** A reply that has lost its first line has a later time, and an inline subagent that has lost its own has another id. */
const mayHaveBeen = (now: UsageRow, then: UsageRow) =>
  now.model === then.model && (now.role === 'advisor') === (then.role === 'advisor') && areNeighbours(now.at, then.at);

function displace(now: FreshRow, then: StoredRow): void {
  const inBoth = takeCommon(then, now, now.held);
  if (tokenTotal(inBoth) > 0) now.added = { ...now.added, tokens: less(now.added.tokens, inBoth) };
}

/** The rows of both number the totals alike. `isNewlyCovered` says whether a total that is new to the store includes a row. */
export function mergeRows(
  stored: readonly UsageRow[],
  fresh: readonly UsageRow[],
  held: HeldRows,
  isNewlyCovered: (row: UsageRow) => boolean,
): MergedRows {
  const standsFor = (now: UsageRow, then: UsageRow) =>
    termsKeyOf(now) === termsKeyOf(then) &&
    now.smallestPrompt <= then.largestPrompt &&
    then.smallestPrompt <= now.largestPrompt &&
    (now.coveredBy === then.coveredBy || (then.coveredBy === undefined && isNewlyCovered(now)));
  const [replies, copies] = [poolsOf(held.replies), poolsOf(held.copies)];
  // The latest first: earlier rows of a cell are what the files had lost already.
  const before = stored.toReversed().map((row): StoredRow => ({ row, left: row.tokens, kept: row }));
  const after = fresh.map(
    (row): FreshRow => ({ row, left: row.tokens, added: row, held: replies.get(cellOf(row)) ?? { left: NO_TOKENS } }),
  );
  const freshCells = groupBy(after, ({ row }) => cellOf(row));
  const cellMates = ({ row }: StoredRow) => freshCells.get(cellOf(row)) ?? [];

  // Rows under a total go first: no new reply can be mistaken for one of theirs.
  for (const then of before.toSorted((a, b) => Number(isCovered(b.row)) - Number(isCovered(a.row)))) {
    takeCommon(then, copies.get(cellOf(then.row)) ?? { left: NO_TOKENS });
    const matches: UsageRow[] = [];
    for (const now of cellMates(then)) {
      if (standsFor(now.row, then.row) && tokenTotal(takeCommon(then, now, now.held)) > 0) matches.push(now.row);
    }
    const webSearches = Math.max(0, (then.row.webSearches ?? 0) - sum(matches, (row) => row.webSearches ?? 0));
    then.kept = { ...then.row, tokens: then.left, webSearches };
  }
  for (const then of before) for (const now of cellMates(then)) displace(now, then);
  // Output alone is no reply that has moved, but one that was still being written when it was counted.
  for (const now of after.filter(({ held }) => promptSize(held.left) > 0)) {
    for (const then of before) if (mayHaveBeen(now.row, then.row)) displace(now, then);
  }

  return {
    kept: before
      .map(({ kept }) => kept)
      .filter(hasTokens)
      .reverse(),
    added: after.flatMap(({ row, added }) => (added === row || hasTokens(added) ? added : [])),
    displaced: after.flatMap(({ row, added }) => (added === row ? [] : row)),
  };
}
