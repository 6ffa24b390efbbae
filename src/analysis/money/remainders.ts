// What the client billed that no reply explains, as charges of the role `other`.
import { groupBy, sum } from '../../basics/lists.ts';
import { sameModel } from '../../client/models/identity.ts';
import { NEGLIGIBLE_USD } from '../../client/models/prices.ts';
import { combineTokens, NO_TOKENS, tokenTotal } from '../../client/models/tokens.ts';
import type { Bill } from '../../client/records/events.ts';
import { billFor, billsBeyond, mergeBills } from './bills.ts';
import { type BookedTotal, type Books, isCovered } from './books.ts';
import { billOfCharge, type Charge, chargeOfBill, usdOf } from './charges.ts';

/** Stands for the model of what is in a total and on none of its bills. */
export const UNKNOWN_MODEL = 'unknown';

export const NOBODY = { role: 'other', agentId: undefined } as const;

const holdsAnything = ({ usd, tokens }: Bill) => usd > NEGLIGIBLE_USD || tokenTotal(tokens) > 0;

/** The bills less what is explained, adding up to the total less the same. */
function unexplained(total: Pick<BookedTotal, 'usd' | 'bills'>, explained: readonly Bill[]): Bill[] {
  const rest = Math.max(0, total.usd - sum(explained, usdOf));
  const shares = billsBeyond(total.bills, explained);
  const named = sum(shares, usdOf);
  const scale = named > rest ? rest / named : 1;
  return [
    ...shares.map((share) => ({ ...share, usd: share.usd * scale })),
    { model: UNKNOWN_MODEL, usd: Math.max(0, rest - named), tokens: NO_TOKENS },
  ].filter(holdsAnything);
}

const cappedAt = (limits: readonly Bill[], bills: readonly Bill[]): Bill[] =>
  limits.flatMap(({ model, usd, tokens }) => {
    const bill = billFor(model, bills);
    return bill ? { model, usd: Math.min(usd, bill.usd), tokens: combineTokens(tokens, bill.tokens, Math.min) } : [];
  });

/** The run's own remainders, each at the total that first held it, and what the run started from. */
export function remaindersOf(books: Books, charges: readonly Charge[]): Record<'own' | 'earlier', Charge[]> {
  const { totals, runBills, carriedUsd } = books;
  const latest = totals.at(-1);
  if (!latest) return { own: [], earlier: [] };
  const chargeAt =
    ({ at, branch }: BookedTotal, coveredBy: number) =>
    (bill: Bill) => {
      const isFinal = tokenTotal(billFor(bill.model, latest.bills)?.tokens ?? NO_TOKENS) > 0;
      // One model keeps one spelling: that of its replies.
      const model = charges.find((charge) => sameModel(charge.model, bill.model))?.model ?? bill.model;
      return { ...chargeOfBill(bill, { ...NOBODY, at, branch, coveredBy, isFinal }), model };
    };

  const byTotal = groupBy(charges.filter(isCovered), ({ coveredBy }) => coveredBy);
  let explained: Bill[] = [];
  const explainedBy = totals.map((_, index) => {
    explained = mergeBills([...explained, ...(byTotal.get(index) ?? []).map(billOfCharge)]);
    return explained;
  });
  const whole = unexplained({ usd: latest.usd - carriedUsd, bills: runBills }, explained);

  let booked: Bill[] = [];
  const own = totals.flatMap((total, index) => {
    // The totals of a resumed log hold earlier runs too, so only its last is used.
    if (total !== latest && carriedUsd > 0) return [];
    const byThen = total === latest ? whole : cappedAt(whole, unexplained(total, explainedBy[index] ?? []));
    const added = billsBeyond(byThen, booked).filter(holdsAnything);
    booked = mergeBills([...booked, ...added]);
    return added.map(chargeAt(total, index));
  });
  const carried =
    carriedUsd > 0 ? unexplained({ usd: carriedUsd, bills: billsBeyond(latest.bills, runBills) }, []) : [];
  return { own, earlier: carried.map(chargeAt(latest, totals.length - 1)) };
}
