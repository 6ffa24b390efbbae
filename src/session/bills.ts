// The client's own totals. They are cumulative, so they are chosen between and never added.
import { groupBy, sum } from '../basics/lists.ts';
import type { Bill, Total } from '../formats/events.ts';
import { sameModel, shortName } from '../models/identity.ts';
import { addTokens, NO_TOKENS, tokensBeyond } from '../models/tokens.ts';

/** A crash can write a zero, which replaces nothing. A `cost-state` that is repeated covers no more than the first. */
export function latestTotal(totals: readonly Total[], hasReplies: boolean): Total | undefined {
  const latest = totals.findLast(({ usd }) => usd > 0);
  if (!latest) return hasReplies ? undefined : totals.at(-1);
  return latest.result ? latest : totals.find(({ usd }) => usd === latest.usd);
}

/** One bill for each model, however it was spelt. */
export const mergeBills = (bills: readonly Bill[]): Bill[] =>
  [...groupBy(bills, ({ model }) => shortName(model))].map(([name, same]) => ({
    model: same[0]?.model ?? name,
    usd: sum(same, ({ usd }) => usd),
    tokens: same.map(({ tokens }) => tokens).reduce(addTokens, NO_TOKENS),
  }));

function billsBeyond(bills: readonly Bill[], earlier: readonly Bill[]): Bill[] {
  const paid = mergeBills(earlier);
  return mergeBills(bills).map((bill) => {
    const before = paid.find(({ model }) => sameModel(model, bill.model));
    return before
      ? { ...bill, usd: Math.max(0, bill.usd - before.usd), tokens: tokensBeyond(bill.tokens, before.tokens) }
      : bill;
  });
}

const NEGLIGIBLE_USD = 1e-9;

/** What a resumed or forked log started from, and the bills that are left as its own. */
export function runOf(totals: readonly Total[], latest: Total): { carriedUsd: number; bills: Bill[] } {
  const first = totals.find(({ result, usd }) => result && usd > 0);
  const opening = totals.find(({ until }) => until === 0);
  let carried: readonly Bill[] = [];
  let carriedUsd = 0;
  if (first?.result?.sinceLast) {
    carried = billsBeyond(first.bills, first.result.sinceLast);
    carriedUsd = first.usd - sum(first.result.sinceLast, ({ usd }) => usd);
  } else if (opening && billsBeyond(opening.bills, latest.bills).every(({ usd }) => usd < NEGLIGIBLE_USD)) {
    // Older clients start again at zero, and then the earlier bills do not fit inside the later ones.
    carried = opening.bills;
    carriedUsd = opening.usd;
  }
  return {
    carriedUsd: carriedUsd < NEGLIGIBLE_USD ? 0 : Math.min(carriedUsd, latest.usd),
    bills: billsBeyond(latest.bills, carried).filter(({ usd }) => usd > NEGLIGIBLE_USD),
  };
}
