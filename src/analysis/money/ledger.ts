// Squares a run's books with the client's own total, at one price list.
import { type CostBasis, withoutRoundingNoise } from '../../basics/figures.ts';
import { groupBy, sum, unique } from '../../basics/lists.ts';
import { shortName } from '../../client/models/identity.ts';
import { NEGLIGIBLE_USD } from '../../client/models/prices.ts';
import { addTokens, NO_TOKENS, type Tokens, tokenTotal } from '../../client/models/tokens.ts';
import type { Bill } from '../../client/records/events.ts';
import { type Gap, gapInWords } from '../session/gaps.ts';
import { billFor, mergeBills } from './bills.ts';
import { type Books, isCovered, type Role } from './books.ts';
import {
  atGivenPrices,
  billOfCharge,
  type Charge,
  chargeOf,
  chargeOfBill,
  hasGivenPrice,
  type MissCharge,
  type Pricing,
  priceMiss,
  priceOf,
  usdOf,
} from './charges.ts';
import { NOBODY, remaindersOf, UNKNOWN_MODEL } from './remainders.ts';

export interface Cost {
  readonly totalUsd: number;
  readonly reportedUsd?: number;
  readonly runUsd: number;
  /** The run's tokens at the prices of the models that served them, whatever the client billed. */
  readonly servedUsd: number;
  /** The most that this can be, where a log does not show which of several models wrote the output. */
  readonly mostServedUsd: number;
  /** The models that served the run and have no price, so that `servedUsd` leaves them out. */
  readonly unpricedModels: readonly string[];
  readonly basis: CostBasis;
  /** Why the total is a floor. */
  readonly gaps: readonly string[];
  readonly byRole: Readonly<Record<Role, number>>;
  readonly byModel: ReadonlyMap<string, number>;
  /** Behind `totalUsd`. */
  readonly tokens: Tokens;
  /** They add up to `runUsd`. */
  readonly charges: readonly Charge[];
  readonly cacheMisses: readonly MissCharge[];
  readonly cacheMissUsd: number;
}

export const usdIn = (charges: Iterable<{ readonly usd?: number }>): number =>
  withoutRoundingNoise(sum(charges, usdOf));

export const tokensOf = (items: readonly { readonly tokens?: Tokens }[]): Tokens =>
  items.reduce((total, { tokens }) => (tokens ? addTokens(total, tokens) : total), NO_TOKENS);

export function usdByRole(charges: readonly Charge[]): Record<Role, number> {
  const byRole = groupBy(charges, ({ role }) => role);
  const usd = (role: Role) => usdIn(byRole.get(role) ?? []);
  return { main: usd('main'), advisor: usd('advisor'), subagents: usd('subagents'), other: usd('other') };
}

function usdByModel(charges: readonly Charge[]): Map<string, number> {
  const priced = charges.filter(({ usd, replies }) => usd !== undefined && (replies > 0 || usd > NEGLIGIBLE_USD));
  return new Map([...groupBy(priced, ({ model }) => model)].map(([model, own]) => [model, usdIn(own)]));
}

/** Where only the client knows a model's price, its replies take their share of the client's own bill for it. */
function withClientPrices(charges: readonly Charge[], bills: readonly Bill[]): readonly Charge[] {
  if (charges.every(({ usd }) => usd !== undefined)) return charges;
  const seen = mergeBills(charges.filter(isCovered).map(billOfCharge));
  return charges.map((charge) => {
    const bill = charge.usd === undefined && isCovered(charge) && billFor(charge.billedAs, bills);
    if (!bill) return charge;
    const seenTokens = billFor(bill.model, seen)?.tokens ?? NO_TOKENS;
    const share = tokenTotal(charge.tokens) / Math.max(1, tokenTotal(seenTokens), tokenTotal(bill.tokens));
    return { ...charge, usd: bill.usd * share };
  });
}

export const chargesOf = (books: Books, pricing: Pricing): readonly Charge[] =>
  withClientPrices(
    books.rows.map((row) => chargeOf(row, pricing, books.version)),
    books.runBills,
  );

function scaledTo(limit: number, charges: readonly Charge[]): readonly Charge[] {
  const covered = sum(charges.filter(isCovered), usdOf);
  if (covered <= limit + NEGLIGIBLE_USD) return charges;
  return charges.map((charge) =>
    isCovered(charge) && charge.usd ? { ...charge, usd: (charge.usd * limit) / covered } : charge,
  );
}

/** What the status line's total holds beyond all else. It has no place in time, so it is put last. */
function beyondTheFiles(usd: number, charges: readonly Charge[]): Charge[] {
  const at = charges.reduce((latest, charge) => Math.max(latest, charge.at), 0);
  const bill = { model: UNKNOWN_MODEL, usd, tokens: NO_TOKENS };
  return usd > NEGLIGIBLE_USD ? [chargeOfBill(bill, { ...NOBODY, at, coveredBy: undefined, isFinal: false })] : [];
}

const modelsOf = (charges: readonly Charge[]) => unique(charges.map(({ model }) => shortName(model)));

/** What even the client's own total lacks. */
const escapesTheClient = ({ kind }: Gap) => kind === 'teammates-apart' || kind === 'no-token-counts';

interface Extras {
  /** In place of the books' own, where a log's results explain more than its replies. */
  readonly charges?: readonly Charge[];
  readonly statusLineUsd?: number;
}

export function costOf(
  books: Books,
  pricing: Pricing,
  { charges: listed = chargesOf(books, pricing), statusLineUsd = 0 }: Extras = {},
): Cost {
  const { carriedUsd, isFork, version } = books;
  const total = books.totals.at(-1);
  const replies = total ? scaledTo(total.usd - carriedUsd, listed) : listed;
  const later = replies.filter((charge) => !isCovered(charge));
  const filesUsd = (total?.usd ?? 0) + usdIn(later);
  // The status line's total has no token counts from which to reprice it.
  const byStatusLine =
    statusLineUsd > 0 &&
    statusLineUsd > filesUsd - NEGLIGIBLE_USD &&
    !replies.some((charge) => hasGivenPrice(charge, pricing));
  const billedUsd = byStatusLine ? Math.max(statusLineUsd, filesUsd) : filesUsd;

  const { own, earlier } = remaindersOf(books, replies);
  const rest = [...own, ...beyondTheFiles(billedUsd - filesUsd, replies)];
  const billed = [...replies, ...rest, ...earlier];
  const all = billed.map((charge) => atGivenPrices(charge, pricing));
  // A fork's total may go on from its parent's, and nothing says by how much.
  const charges = all.slice(0, replies.length + (isFork ? 0 : rest.length));
  const totalUsd = billedUsd + withoutRoundingNoise(sum(all, usdOf) - sum(billed, usdOf));

  const unpriced = modelsOf(later.filter(({ usd }) => usd === undefined));
  const gaps = byStatusLine
    ? books.gaps.filter(escapesTheClient).map(gapInWords)
    : [...(unpriced.length > 0 ? [`no price for ${unpriced.join(', ')}`] : []), ...books.gaps.map(gapInWords)];
  const isReported = byStatusLine || (total !== undefined && later.length === 0);
  const cacheMisses = books.misses.map((miss) => priceMiss(miss, pricing, version));
  const usdOn = (modelOf: (charge: Charge) => string) =>
    withoutRoundingNoise(sum(charges, (charge) => priceOf(charge, pricing.ours, modelOf(charge)) ?? 0));
  const servedUsd = usdOn(({ model }) => model);
  return {
    totalUsd,
    reportedUsd: byStatusLine ? statusLineUsd : total?.usd,
    runUsd: charges.length === all.length ? totalUsd : usdIn(charges),
    servedUsd,
    mostServedUsd: charges.some(({ dearestModel }) => dearestModel)
      ? usdOn(({ model, dearestModel }) => dearestModel ?? model)
      : servedUsd,
    unpricedModels: modelsOf(
      charges.filter(({ model, tokens }) => !pricing.ours.knows(model) && tokenTotal(tokens) > 0),
    ),
    basis: gaps.length > 0 ? 'floor' : isReported ? 'reported' : 'computed',
    gaps,
    byRole: usdByRole(all),
    byModel: usdByModel(all),
    tokens: tokensOf(all),
    charges,
    cacheMisses,
    cacheMissUsd: usdIn(cacheMisses),
  };
}
