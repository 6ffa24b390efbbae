// Replays the main thread's requests over their real pauses, with the prompt cache's other lifetime.

import type { MissRow, UsageRow } from '../../analysis/money/books.ts';
import { priceOf } from '../../analysis/money/charges.ts';
import { HOUR } from '../../basics/figures.ts';
import type { PriceList } from '../../client/models/prices.ts';
import { NO_TOKENS, type TokenKind } from '../../client/models/tokens.ts';
import { UNKNOWN } from './groupings.ts';

export type CacheLifetime = '5m' | '1h';

/** What `lifetime` would have saved. It is negative where it would have cost more. */
interface LifetimeSaving {
  readonly lifetime: CacheLifetime;
  readonly usd: number;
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
export function otherLifetimeSaving(row: UsageRow, prices: PriceList): LifetimeSaving[] {
  if (!canReplay(row)) return [];
  const { cacheWrite5m, cacheWrite1h, cacheRead } = row.tokens;
  const savings: LifetimeSaving[] = [];
  if (cacheWrite5m > 0)
    savings.push({ lifetime: '1h', usd: savedAs(row, prices, cacheWrite5m, 'cacheWrite5m', 'cacheWrite1h') });
  if (cacheWrite1h > 0) {
    const expired = Math.min(row.readAfterPause ?? 0, cacheRead);
    const usd =
      savedAs(row, prices, cacheWrite1h, 'cacheWrite1h', 'cacheWrite5m') +
      savedAs(row, prices, expired, 'cacheRead', 'cacheWrite5m');
    savings.push({ lifetime: '5m', usd });
  }
  return savings;
}

/** After a pause of up to an hour, the longer life would have read what was written again. */
export function savingOnMiss(miss: MissRow, prices: PriceList): LifetimeSaving | undefined {
  if (!canReplay(miss) || miss.cause !== 'pause' || miss.pause > HOUR) return undefined;
  // `otherLifetimeSaving` has already priced these tokens as one-hour writes.
  return { lifetime: '1h', usd: savedAs(miss, prices, miss.tokens.cacheWrite5m, 'cacheWrite1h', 'cacheRead') };
}
