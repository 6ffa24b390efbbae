// What each change of habit would have saved on one charge.

import type { UsageRow } from '../../analysis/money/books.ts';
import { type Charge, type MissCharge, priceOf } from '../../analysis/money/charges.ts';
import { repriced } from '../../analysis/money/what-if.ts';
import { HOUR } from '../../basics/figures.ts';
import { type Family, familyOf } from '../../client/models/identity.ts';
import type { PriceList } from '../../client/models/prices.ts';
import { NO_TOKENS, type TokenKind } from '../../client/models/tokens.ts';
import { UNKNOWN } from './groupings.ts';

/** One change that the user could make. `family` is the cheaper one. */
export type Remedy =
  | { readonly code: 'cache-misses'; readonly cause: NonNullable<MissCharge['cause']> | 'other' }
  | { readonly code: 'cache-lifetime'; readonly lifetime: '5m' | '1h' }
  | { readonly code: 'advisor' | 'fast-mode' }
  | { readonly code: 'main-model'; readonly family: Family }
  | { readonly code: 'subagent-model'; readonly family: Family; readonly agentType: string };

/** It is negative where the remedy would have cost more. */
export interface PossibleSaving {
  readonly remedy: Remedy;
  readonly usd: number;
}

export const NO_SAVINGS: readonly PossibleSaving[] = [];

const ONE_DOWN: Partial<Record<Family, Family>> = { fable: 'sonnet', opus: 'sonnet', sonnet: 'haiku' };
const LONGER_CACHE: Remedy = { code: 'cache-lifetime', lifetime: '1h' };
const SHORTER_CACHE: Remedy = { code: 'cache-lifetime', lifetime: '5m' };

/** The advisor off, a main model above Sonnet on Sonnet, Explore on Haiku, and any other subagent one family down. */
function byCheaperModel(charge: Charge, prices: PriceList): PossibleSaving[] {
  const { role, agentType, usd = 0 } = charge;
  if (role === 'advisor') return [{ remedy: { code: 'advisor' }, usd }];
  const own = familyOf(charge.model);
  const lower = own && ONE_DOWN[own];
  if (role === 'main' && lower === 'sonnet') {
    return [{ remedy: { code: 'main-model', family: lower }, usd: usd - repriced(charge, lower, prices) }];
  }
  if (role !== 'subagents' || !agentType || !lower) return [];
  const family = agentType === 'Explore' ? 'haiku' : lower;
  return [{ remedy: { code: 'subagent-model', family, agentType }, usd: usd - repriced(charge, family, prices) }];
}

function byStandardSpeed(charge: Charge, prices: PriceList): PossibleSaving[] {
  const { usd = 0, terms, billedAs } = charge;
  if (!terms?.fast) return [];
  const atStandardSpeed = repriced({ ...charge, terms: { ...terms, fast: false } }, billedAs, prices);
  return [{ remedy: { code: 'fast-mode' }, usd: usd - atStandardSpeed }];
}

/** `promptCacheTtl` governs the main thread alone. A row from format 1, whose skill is unknown, has no pauses. */
const canReplay = ({ role, skill }: UsageRow) => role === 'main' && skill !== UNKNOWN;

/** What is saved when so many of the row's tokens are billed as another kind. */
function savedAs(row: UsageRow, prices: PriceList, count: number, from: TokenKind, to: TokenKind): number {
  const usdAs = (kind: TokenKind) =>
    priceOf({ ...row, tokens: { ...NO_TOKENS, [kind]: count }, webSearches: 0 }, prices) ?? 0;
  return usdAs(from) - usdAs(to);
}

/** The longer life makes every write dearer. The shorter makes it cheaper, and loses what was read after a long pause. */
function byOtherLifetime(row: UsageRow, prices: PriceList): PossibleSaving[] {
  if (!canReplay(row)) return [];
  const { cacheWrite5m, cacheWrite1h, cacheRead } = row.tokens;
  const usedShorter = cacheWrite5m > 0 && cacheWrite1h === 0;
  const expired = usedShorter ? 0 : Math.min(row.readAfterPause ?? 0, cacheRead);
  const savings: PossibleSaving[] = [];
  const add = (remedy: Remedy, count: number, from: TokenKind, to: TokenKind) => {
    if (count > 0) savings.push({ remedy, usd: savedAs(row, prices, count, from, to) });
  };
  add(LONGER_CACHE, cacheWrite5m, 'cacheWrite5m', 'cacheWrite1h');
  add(SHORTER_CACHE, cacheWrite1h, 'cacheWrite1h', 'cacheWrite5m');
  add(SHORTER_CACHE, expired, 'cacheRead', 'cacheWrite5m');
  return savings;
}

export function savingsIn(charge: Charge, prices: PriceList): readonly PossibleSaving[] {
  if (!charge.usd) return NO_SAVINGS;
  return [...byCheaperModel(charge, prices), ...byStandardSpeed(charge, prices), ...byOtherLifetime(charge, prices)];
}

export function savingsInMiss(miss: MissCharge, prices: PriceList): readonly PossibleSaving[] {
  const whole: PossibleSaving = { remedy: { code: 'cache-misses', cause: miss.cause ?? 'other' }, usd: miss.usd };
  if (!canReplay(miss) || miss.cause !== 'pause' || miss.pause > HOUR) return [whole];
  // The longer life would have read these tokens. `byOtherLifetime` has already priced them as one-hour writes.
  const usd = savedAs(miss, prices, miss.tokens.cacheWrite5m, 'cacheWrite1h', 'cacheRead');
  return [whole, { remedy: LONGER_CACHE, usd }];
}
