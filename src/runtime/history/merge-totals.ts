// Joins a session's stored totals to those of a new reading. The client's totals are cumulative, but after a transcript
// was cut or replaced it may go on from an earlier total, or from zero. Only the token counts show from which.

import { billFor, billsBeyond, mergeBills } from '../../analysis/money/bills.ts';
import type { BookedTotal, UsageRow } from '../../analysis/money/books.ts';
import { tokensOf } from '../../analysis/money/ledger.ts';
import { sum } from '../../basics/lists.ts';
import { canHold, promptSize, tokensMissing, tokenTotal } from '../../client/models/tokens.ts';
import type { Bill } from '../../client/records/events.ts';
import type { StoredTotal } from './entry.ts';

type Amount = Pick<BookedTotal, 'usd' | 'bills'>;

const ZERO: Amount = { usd: 0, bills: [] };

/** A total's place is its index in the joined list. */
export interface TotalsMatch {
  /** The stored totals that the files no longer have. */
  readonly lost: readonly StoredTotal[];
  /** The joined list opens with these, and goes on with one for each of `added`. */
  readonly known: readonly StoredTotal[];
  readonly added: readonly BookedTotal[];
  /** The total that the files have before the first of `added`. */
  readonly beforeAdded: Amount;
  readonly placesOfStored: readonly (number | undefined)[];
  readonly placesOfFresh: readonly number[];
}

const writtenOf = (total: StoredTotal): Amount => total.asWritten ?? total;

/** -1 for a total that the store does not have. */
export const placeAmong = (stored: readonly StoredTotal[], { usd }: Amount): number =>
  stored.findIndex((total) => writtenOf(total).usd === usd);

export function matchTotals(
  stored: readonly StoredTotal[],
  fresh: readonly BookedTotal[],
  mayBeLost: (total: StoredTotal) => boolean,
): TotalsMatch {
  const found = fresh.map((total) => placeAmong(stored, total));
  const lost = stored.filter((total, place) => mayBeLost(total) && !found.includes(place));
  const firstAdded = found.findLastIndex((place) => place >= 0) + 1;
  const [added, beforeAdded] = [fresh.slice(firstAdded), fresh[firstAdded - 1] ?? ZERO];
  if (lost.length > 0) {
    const placeOfFresh = (index: number) =>
      found.slice(index).find((place) => place >= 0) ?? stored.length + index - firstAdded;
    const [placesOfStored, placesOfFresh] = [[...stored.keys()], [...fresh.keys()].map(placeOfFresh)];
    return { lost, known: stored, added, beforeAdded, placesOfStored, placesOfFresh };
  }
  const placesOfStored = stored.map((total) => {
    const place = fresh.findIndex(({ usd }) => usd >= writtenOf(total).usd);
    return place < 0 ? undefined : place;
  });
  // A total has the time of the record before it, which may be gone.
  const known = fresh
    .slice(0, firstAdded)
    .map((total) => ({ ...total, at: Math.max(total.at, stored[placeAmong(stored, total)]?.at ?? 0) }));
  return { lost, known, added, beforeAdded, placesOfStored, placesOfFresh: [...fresh.keys()] };
}

/** Puts under the total at `place` as much of the kept rows as its step has tokens to spare for, the latest rows first. */
function coverKept(
  kept: readonly UsageRow[],
  step: readonly Bill[],
  shown: readonly UsageRow[],
  place: number,
): UsageRow[] {
  const billOf = (row: UsageRow) => billFor(row.billedAs, step);
  const spareIn = (bill: Bill) => tokensMissing(bill.tokens, tokensOf(shown.filter((row) => billOf(row) === bill)));
  const spare = new Map(step.map((bill) => [bill, spareIn(bill)]));
  const split = (row: UsageRow): UsageRow[] => {
    const bill = billOf(row);
    const room = bill && spare.get(bill);
    if (!room || row.coveredBy !== undefined) return [row];
    const outside = tokensMissing(row.tokens, room);
    const inside = tokensMissing(row.tokens, outside);
    // Less than one of its replies is only the client's housekeeping.
    if (tokenTotal(outside) > 0 && promptSize(inside) < row.smallestPrompt) return [row];
    spare.set(bill, tokensMissing(room, inside));
    const covered = { ...row, tokens: inside, coveredBy: place };
    return tokenTotal(outside) > 0 ? [covered, { ...row, tokens: outside, webSearches: 0 }] : [covered];
  };
  return kept
    .toSorted((a, b) => a.at - b.at)
    .reverse()
    .flatMap(split)
    .reverse();
}

const usdOn = (model: string, { bills }: Amount) => sum(bills, (bill) => (bill.model === model ? bill.usd : 0));

/** The joined totals, and the kept rows, each under the first new total that includes it. */
export function mergeTotals(
  { lost, known, added, beforeAdded }: TotalsMatch,
  kept: readonly UsageRow[],
  addedRows: readonly UsageRow[],
): { totals: StoredTotal[]; keptRows: UsageRow[] } {
  const totals = [...known];
  let keptRows = [...kept];
  for (const [index, total] of added.entries()) {
    const place = totals.length;
    const shown = addedRows.filter(({ coveredBy }) => coveredBy === place);
    const couldFollow = ({ usd, bills }: Amount) =>
      usd > beforeAdded.usd &&
      usd <= total.usd &&
      bills.every((bill) => bill.usd <= usdOn(bill.model, total)) &&
      canHold(tokensOf(total.bills), tokensOf([...bills, ...shown]));
    const start = added[index - 1] ?? lost.map(writtenOf).findLast(couldFollow) ?? beforeAdded;
    const step = billsBeyond(total.bills, start.bills);
    keptRows = coverKept(keptRows, step, shown, place);

    const { usd, bills } = totals.at(-1) ?? ZERO;
    const asWritten = { usd: total.usd, bills: total.bills };
    const joined = { ...total, usd: usd + total.usd - start.usd, bills: mergeBills([...bills, ...step]), asWritten };
    totals.push(usd === start.usd ? total : joined);
  }
  return { totals, keptRows };
}
