// The client's own totals. They are cumulative, so two are added only where one did not go on from the other.
import { countWhile, groupBy, sum } from '../../basics/lists.ts';
import { isBefore } from '../../basics/version.ts';
import { sameModel, shortName } from '../../client/models/identity.ts';
import { NEGLIGIBLE_USD } from '../../client/models/prices.ts';
import { addTokens, NO_TOKENS, promptSize, tokensMissing } from '../../client/models/tokens.ts';
import type { Bill, Total } from '../../client/records/events.ts';
import type { ReplyGroup } from '../summaries/reply-groups.ts';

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
    webSearches: sum(same, ({ webSearches = 0 }) => webSearches),
  }));

export const billFor = (model: string, bills: readonly Bill[]): Bill | undefined =>
  bills.find((bill) => sameModel(bill.model, model));

export function billsBeyond(bills: readonly Bill[], earlier: readonly Bill[]): Bill[] {
  const paid = mergeBills(earlier);
  return mergeBills(bills).map((bill) => {
    const before = billFor(bill.model, paid);
    if (!before) return bill;
    return {
      model: bill.model,
      usd: Math.max(0, bill.usd - before.usd),
      tokens: tokensMissing(bill.tokens, before.tokens),
      webSearches: Math.max(0, (bill.webSearches ?? 0) - (before.webSearches ?? 0)),
    };
  });
}

/** The earliest client that was seen to carry its total over a resume. */
const CARRIES_TOTAL = '2.1.316';

export const billedPrompts = ({ bills }: Pick<Total, 'bills'>) => sum(bills, ({ tokens }) => promptSize(tokens));

/** A total that goes on from the one before holds that one's tokens, and those of the replies since. */
function wentBack(before: Total, total: Total, promptsSince: number, version: string | undefined): boolean {
  const [earlier, later] = [billedPrompts(before), billedPrompts(total)];
  // A total never falls, so a result that has no bills, but tokens of its own, can show a restart too.
  if (later === 0) return total.result?.mainTokens !== undefined && total.usd < before.usd;
  if (earlier === 0 || later < promptsSince) return false;
  if (later < earlier) return true;
  // Newer clients say what a result added. They begin again where the session was not saved.
  if (total.result?.sinceLast) return billedPrompts({ bills: total.result.sinceLast }) >= later;
  const mayRestart = total.result && (!version || isBefore(version, CARRIES_TOTAL));
  return Boolean(mayRestart) && promptsSince > 0 && later < earlier + promptsSince;
}

type Amount = Pick<Total, 'usd' | 'bills'>;

/** Two clients that have a session open at once go on from the same `cost-state`, so the second to exit may write less. */
const sharedStartOf = (total: Total, earlier: readonly Total[], promptsSince: number): Amount | undefined =>
  earlier.findLast(
    (one) => !total.result && one.usd <= total.usd && billedPrompts(one) + promptsSince <= billedPrompts(total),
  );

/** The totals, each with what other processes had spent that it did not go on from. */
export function acrossRestarts(
  totals: readonly Total[],
  main: readonly ReplyGroup[],
  version: string | undefined,
): Total[] {
  const groupsBefore = ({ seq }: Total) => countWhile(main, ({ first }) => first.seq < seq);
  const hasResults = totals.some(({ result }) => result);
  let previous: { own: Total; whole: Total } | undefined;
  let spent: Amount | undefined;
  return totals.map((own, index) => {
    if (own.usd === 0 || own.until === 0) return own;
    const isComparable = hasResults === Boolean(own.result);
    if (previous && isComparable) {
      const since = main.slice(groupsBefore(previous.own), groupsBefore(own));
      const stated = main.length === 0 ? own.result?.mainTokens : undefined;
      const promptsSince = stated ? promptSize(stated) : sum(since, ({ tokens }) => promptSize(tokens));
      if (wentBack(previous.own, own, promptsSince, version)) {
        const { usd = 0, bills = [] } = sharedStartOf(own, totals.slice(0, index), promptsSince) ?? {};
        spent = { usd: previous.whole.usd - usd, bills: billsBeyond(previous.whole.bills, bills) };
      }
    }
    const whole = spent ? { ...own, usd: own.usd + spent.usd, bills: [...own.bills, ...spent.bills] } : own;
    if (isComparable) previous = { own, whole };
    return whole;
  });
}

/** What a resumed or forked log started from, and the bills that are left as its own. */
export function runBillsOf(totals: readonly Total[], latest: Total): { carriedUsd: number; bills: Bill[] } {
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
