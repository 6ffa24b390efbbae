// Joins a session's stored rows to those of a new reading, so that each token counts once. Both are sums, so they are
// compared by cell: one thread's tokens on one model in one quarter hour.

import type { UsageRow } from '../../analysis/money/books.ts';
import { tokensOf } from '../../analysis/money/ledger.ts';
import { groupBy, sum } from '../../basics/lists.ts';
import { addTokens, combineTokens, NO_TOKENS, type Tokens, tokenTotal } from '../../client/models/tokens.ts';
import { quarterOf } from './calendar.ts';
import { termsKeyOf } from './entry.ts';

/** Single replies that were counted before and are still in the files. */
export interface HeldRows {
  readonly replies: readonly UsageRow[];
  /** Those that have turned out to be another session's. */
  readonly copies: readonly UsageRow[];
}

/** Tokens that are used up as they are matched. */
interface Pool {
  left: Tokens;
}

const cellOf = ({ at, agentId, model, role }: UsageRow) =>
  JSON.stringify([quarterOf(at), agentId ?? null, model, role === 'advisor']);

const less = (whole: Tokens, part: Tokens) => combineTokens(whole, part, (a, b) => a - b);

/** Takes from every pool as much as all of them have. */
function takeCommon(...pools: Pool[]): Tokens {
  const common = pools.map(({ left }) => left).reduce((a, b) => combineTokens(a, b, Math.min));
  for (const pool of pools) pool.left = less(pool.left, common);
  return common;
}

/** The row with these tokens alone, or no row if there are none. */
const cutTo = (row: UsageRow, tokens: Tokens): UsageRow[] => (tokenTotal(tokens) > 0 ? [{ ...row, tokens }] : []);

const searchesIn = (rows: readonly UsageRow[]) => sum(rows, ({ webSearches = 0 }) => webSearches);

/**
 * `kept` is what only the store has, or has under a total that is gone; `added` is the new reading without the latter.
 * The rows of both number the totals alike. `isNewlyCovered` says whether a total that is new to the store includes a row.
 */
export function mergeRows(
  stored: readonly UsageRow[],
  fresh: readonly UsageRow[],
  held: HeldRows,
  isNewlyCovered: (row: UsageRow) => boolean,
): { kept: UsageRow[]; added: UsageRow[] } {
  const standsFor = (now: UsageRow, then: UsageRow) =>
    termsKeyOf(now) === termsKeyOf(then) &&
    now.smallestPrompt <= then.largestPrompt &&
    then.smallestPrompt <= now.largestPrompt &&
    (now.coveredBy === then.coveredBy || (then.coveredBy === undefined && isNewlyCovered(now)));
  const [freshCells, replies, copies] = [
    groupBy(fresh, cellOf),
    groupBy(held.replies, cellOf),
    groupBy(held.copies, cellOf),
  ];
  const kept: UsageRow[] = [];
  const yielded = new Map<UsageRow, Tokens>();

  for (const [cell, rows] of groupBy(stored, cellOf)) {
    const present = { left: tokensOf(replies.get(cell) ?? []) };
    const copied = { left: tokensOf(copies.get(cell) ?? []) };
    const before = rows.map((row) => ({ row, left: row.tokens, matches: [] as UsageRow[] }));
    const after = (freshCells.get(cell) ?? []).map((row) => ({ row, left: row.tokens }));
    for (const then of before) {
      takeCommon(then, copied);
      for (const now of after) {
        if (standsFor(now.row, then.row) && tokenTotal(takeCommon(then, now, present)) > 0) then.matches.push(now.row);
      }
    }
    for (const then of before) {
      const webSearches = Math.max(0, searchesIn([then.row]) - searchesIn(then.matches));
      kept.push(...cutTo({ ...then.row, webSearches }, then.left));
      for (const now of after) {
        const inBoth = takeCommon(then, now, present);
        if (tokenTotal(inBoth) > 0) yielded.set(now.row, addTokens(yielded.get(now.row) ?? NO_TOKENS, inBoth));
      }
    }
  }
  const added = fresh.flatMap((row) => {
    const given = yielded.get(row);
    return given ? cutTo(row, less(row.tokens, given)) : row;
  });
  return { kept, added };
}
