// Joins a session's stored totals to those of a new reading. The client's totals are cumulative, but after a transcript
// was cut or replaced it may go on from an earlier total, or from zero. Only the token counts show from which.

import { billFor, billsBeyond, mergeBills } from '../../analysis/money/bills.ts';
import type { BookedTotal, UsageRow } from '../../analysis/money/books.ts';
import { tokensOf } from '../../analysis/money/ledger.ts';
import { sum } from '../../basics/lists.ts';
import { sameModel } from '../../client/models/identity.ts';
import { canHold, NO_TOKENS, promptSize, tokensMissing, tokenTotal } from '../../client/models/tokens.ts';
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

/** What a new total means, if the client went on from `start`. */
interface Step {
  readonly start: Amount;
  readonly bills: readonly Bill[];
  readonly keptRows: UsageRow[];
  /** How many of its tokens no whole row explains. A part of a row would fit a wrong start too. */
  readonly unexplained: number;
}

/** Puts under the total at `place` as much of the kept rows as it has tokens to spare for, the latest rows first. */
function stepFrom(
  start: Amount,
  total: Amount,
  place: number,
  kept: readonly UsageRow[],
  shown: readonly UsageRow[],
): Step {
  const bills = billsBeyond(total.bills, start.bills);
  const billOf = (row: UsageRow) => billFor(row.billedAs, bills);
  const spareIn = (bill: Bill) => tokensMissing(bill.tokens, tokensOf(shown.filter((row) => billOf(row) === bill)));
  const spare = new Map(bills.map((bill) => [bill, spareIn(bill)]));
  let unexplained = sum(spare.values(), tokenTotal);
  const split = (row: UsageRow): UsageRow[] => {
    const bill = billOf(row);
    const room = bill && spare.get(bill);
    if (!room || row.coveredBy !== undefined) return [row];
    const outside = tokensMissing(row.tokens, room);
    const inside = tokensMissing(row.tokens, outside);
    const isWhole = tokenTotal(outside) === 0;
    // Less than one of its replies is only the client's housekeeping.
    if (!isWhole && promptSize(inside) < row.smallestPrompt) return [row];
    spare.set(bill, tokensMissing(room, inside));
    const covered = { ...row, tokens: inside, coveredBy: place };
    if (!isWhole) return [covered, { ...row, tokens: outside, webSearches: 0 }];
    unexplained -= tokenTotal(inside);
    return [covered];
  };
  const keptRows = kept
    .toSorted((a, b) => a.at - b.at)
    .reverse()
    .flatMap(split)
    .reverse();
  return { start, bills, keptRows, unexplained };
}

/** Whether `total` has room for `start` and the replies that the files show since, in all and on each model. */
function couldGoOnFrom(start: Amount, total: Amount, shown: readonly UsageRow[]): boolean {
  const bills = mergeBills(total.bills);
  const hasRoomOn = (bill: Bill) => {
    const since = shown.filter(({ billedAs }) => sameModel(billedAs, bill.model));
    return canHold(billFor(bill.model, bills)?.tokens ?? NO_TOKENS, tokensOf([bill, ...since]));
  };
  return (
    start.usd <= total.usd &&
    canHold(tokensOf(bills), tokensOf([...start.bills, ...shown])) &&
    mergeBills(start.bills).every(hasRoomOn)
  );
}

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
    const couldFollow = (start: Amount) => start.usd > beforeAdded.usd && couldGoOnFrom(start, total, shown);
    const previous = added[index - 1];
    const starts = previous ? [previous] : [beforeAdded, ...lost.map(writtenOf).filter(couldFollow)];
    const step = starts
      .map((start) => stepFrom(start, total, place, keptRows, shown))
      .reduce((best, later) => (later.unexplained <= best.unexplained ? later : best));
    keptRows = step.keptRows;

    const { usd, bills } = totals.at(-1) ?? ZERO;
    const asWritten = { usd: total.usd, bills: total.bills };
    const joined = {
      ...total,
      usd: usd + total.usd - step.start.usd,
      bills: mergeBills([...bills, ...step.bills]),
      asWritten,
    };
    totals.push(usd === step.start.usd ? total : joined);
  }
  return { totals, keptRows };
}
