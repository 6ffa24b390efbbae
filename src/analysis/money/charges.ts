// Puts a price on the rows of a run's books. Every figure in dollars is a sum of these charges.
import { isBefore } from '../../basics/version.ts';
import { type CustomPrices, PriceList } from '../../client/models/prices.ts';
import { cacheWrites, NO_TOKENS, promptSize } from '../../client/models/tokens.ts';
import type { Bill } from '../../client/records/events.ts';
import { isCovered, type MissRow, type Spender, type UsageRow } from './books.ts';

export interface Charge extends UsageRow {
  /** Undefined for a model without a price. */
  readonly usd: number | undefined;
  /** For output that a log shows only in a bill: the dearest model that can have served it. `model` is the cheapest. */
  readonly dearestModel?: string;
}

export interface Pricing {
  readonly ours: PriceList;
  /** Without `--prices`, which the client knew nothing of. */
  readonly clients: PriceList;
}

export const pricingOf = (given: CustomPrices | undefined, managed: CustomPrices | undefined): Pricing => ({
  ours: new PriceList(given, managed),
  clients: new PriceList(managed),
});

export const usdOf = ({ usd }: { readonly usd?: number }): number => usd ?? 0;

/** What the row's requests cost on this model. */
export function priceOf(row: UsageRow, prices: PriceList, model = row.billedAs): number | undefined {
  const usd = prices.price(model, row.tokens, row.at, row.terms, row.largestPrompt);
  return usd === undefined ? undefined : usd + prices.webSearches(row.webSearches ?? 0);
}

/** Under the client's total, a row costs what the client made it cost. */
export function billedUsdOf(
  row: UsageRow,
  { ours, clients }: Pricing,
  version: string | undefined,
): number | undefined {
  if (!isCovered(row)) return priceOf(row, ours);
  const { tokens } = row;
  // Up to 2.1.152 the client billed one-hour cache writes as five-minute ones.
  const isUnderbilled = tokens.cacheWrite1h > 0 && isBefore(version, '2.1.153');
  const billed = isUnderbilled
    ? { ...row, tokens: { ...tokens, cacheWrite5m: cacheWrites(tokens), cacheWrite1h: 0 } }
    : row;
  return priceOf(billed, clients);
}

/** `row` must have no price yet. */
export const chargeOf = (row: UsageRow, pricing: Pricing, version: string | undefined): Charge => ({
  usd: billedUsdOf(row, pricing, version),
  ...row,
});

export const hasGivenPrice = ({ billedAs }: UsageRow, { ours, clients }: Pricing): boolean =>
  !ours.agreesWith(clients, billedAs);

/** Applies `--prices` to a part of the client's total: from its token counts, or else by the multiplier alone. */
export function atGivenPrices(charge: Charge, pricing: Pricing): Charge {
  if (!isCovered(charge) || !hasGivenPrice(charge, pricing)) return charge;
  const { ours, clients } = pricing;
  const hasCounts = charge.replies > 0 || charge.isFinal;
  const usd = hasCounts ? priceOf(charge, ours) : undefined;
  return { ...charge, usd: usd ?? (charge.usd && (charge.usd * ours.multiplier) / clients.multiplier) };
}

/** A part of the client's total that no reply shows. */
export const chargeOfBill = (
  { model, usd, tokens, webSearches }: Bill,
  booking: Spender & Pick<UsageRow, 'at' | 'branch' | 'coveredBy' | 'isFinal'>,
): Charge => ({
  ...booking,
  model,
  billedAs: model,
  tokens,
  webSearches,
  smallestPrompt: 0,
  largestPrompt: 0,
  replies: 0,
  usd,
});

export const billOfCharge = ({ billedAs, usd = 0, tokens, webSearches }: Charge): Bill => ({
  model: billedAs,
  usd,
  tokens,
  webSearches,
});

export interface MissCharge extends MissRow {
  /** Beyond what reading those tokens would have cost. */
  readonly usd: number;
}

export function priceMiss(miss: MissRow, pricing: Pricing, version: string | undefined): MissCharge {
  const charged = (row: UsageRow) => usdOf(atGivenPrices(chargeOf(row, pricing, version), pricing));
  const asRead = { ...miss, tokens: { ...NO_TOKENS, cacheRead: promptSize(miss.tokens) } };
  return { ...miss, usd: Math.max(0, charged(miss) - charged(asRead)) };
}
