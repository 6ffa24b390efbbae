// Prices the rows of a run's books.
import { extended } from '../../basics/objects.ts';
import { isBefore } from '../../basics/version.ts';
import type { PriceList } from '../../client/models/prices.ts';
import { cacheWrites, NO_TOKENS, promptSize, type Tokens } from '../../client/models/tokens.ts';
import type { MissRow, Spender, UsageRow } from './books.ts';

export interface Charge extends UsageRow {
  /** Undefined for a model without a price. */
  readonly usd: number | undefined;
  /** Whether the client's latest total includes it. */
  readonly covered: boolean;
}

export interface Pricing {
  readonly ours: PriceList;
  /** Without `--prices`, which the client knew nothing of. */
  readonly clients: PriceList;
}

type Priceable = Pick<UsageRow, 'billedAs' | 'tokens' | 'at' | 'terms' | 'largestPrompt' | 'coveredBy' | 'webSearches'>;

/** Under the client's total, a row costs what the client made it cost. */
export function priceOf(
  row: Priceable,
  { ours, clients }: Pricing,
  version: string | undefined,
  tokens = row.tokens,
): number | undefined {
  const isCovered = row.coveredBy !== undefined;
  // Up to 2.1.152 the client billed one-hour cache writes as five-minute ones.
  const isUnderbilled = isCovered && tokens.cacheWrite1h > 0 && isBefore(version, '2.1.153');
  const billed = isUnderbilled ? { ...tokens, cacheWrite5m: cacheWrites(tokens), cacheWrite1h: 0 } : tokens;
  const prices = isCovered ? clients : ours;
  const usd = prices.price(row.billedAs, billed, row.at, row.terms, row.largestPrompt);
  return usd === undefined ? undefined : usd + prices.webSearches(row.webSearches ?? 0);
}

/** Every update prices every row, and naming the fields is several times quicker than spreading them. */
export const chargeOf = (row: UsageRow, pricing: Pricing, version: string | undefined): Charge =>
  ({
    role: row.role,
    agentId: row.agentId,
    agentType: row.agentType,
    at: row.at,
    branch: row.branch,
    model: row.model,
    billedAs: row.billedAs,
    tokens: row.tokens,
    terms: row.terms,
    webSearches: row.webSearches,
    smallestPrompt: row.smallestPrompt,
    largestPrompt: row.largestPrompt,
    replies: row.replies,
    isFinal: row.isFinal,
    coveredBy: row.coveredBy,
    replyId: row.replyId,
    usd: priceOf(row, pricing, version),
    covered: row.coveredBy !== undefined,
  }) satisfies Record<keyof Charge, unknown>;

/** A charge that no reply shows, taken from the client's total. */
export const billedCharge = (
  spender: Spender,
  model: string,
  usd: number,
  tokens: Tokens,
  at: number,
  coveredBy: number,
): Charge => ({
  role: spender.role,
  agentId: spender.agentId,
  at,
  model,
  billedAs: model,
  tokens,
  smallestPrompt: 0,
  largestPrompt: 0,
  replies: 0,
  isFinal: true,
  coveredBy,
  usd,
  covered: true,
});

export interface CacheMiss extends MissRow {
  /** Beyond what reading those tokens would have cost. */
  readonly usd: number;
}

export function priceMiss(miss: MissRow, pricing: Pricing, version: string | undefined): CacheMiss {
  const read = priceOf(miss, pricing, version, { ...NO_TOKENS, cacheRead: promptSize(miss.tokens) }) ?? 0;
  return extended(miss, { usd: Math.max(0, (priceOf(miss, pricing, version) ?? 0) - read) });
}

export const usdOf = ({ usd }: { readonly usd?: number }): number => usd ?? 0;
