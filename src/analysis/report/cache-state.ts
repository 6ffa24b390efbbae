// The state of the main thread's prompt cache.
import { HOUR } from '../../basics/figures.ts';
import { cacheWrites, NO_TOKENS, promptSize, type TokenKind } from '../../client/models/tokens.ts';
import { lastPass } from '../summaries/context-growth.ts';
import { LONG_PAUSE, lastOf } from '../summaries/reply-groups.ts';
import type { Report } from './report.ts';

interface CacheState {
  /** Of the last request's prompt. */
  readonly readShare: number;
  /** Absent where no time or no lifetime is recorded. */
  readonly warmUntil?: number;
  /** What writing the context to the cache again will cost, once it is cold. */
  readonly rebuildUsd?: number;
}

export function cacheOf({ main, prices }: Report): CacheState | undefined {
  const group = main.work.at(-1);
  const last = group && lastOf(group);
  const tokens = last && lastPass(last.usage);
  if (!tokens || promptSize(tokens) === 0) return undefined;
  // A read renews an entry for as long as it was written for.
  const written = cacheWrites(tokens) > 0 ? tokens : main.work.findLast((one) => cacheWrites(one.tokens) > 0)?.tokens;
  const kind: TokenKind = written?.cacheWrite5m === 0 ? 'cacheWrite1h' : 'cacheWrite5m';
  const isCached = written !== undefined || tokens.cacheRead > 0;
  const context = main.contextTokens;
  return {
    readShare: tokens.cacheRead / promptSize(tokens),
    warmUntil: written && last.at ? last.at + (kind === 'cacheWrite1h' ? HOUR : LONG_PAUSE) : undefined,
    rebuildUsd:
      isCached && context
        ? prices.price(last.model, { ...NO_TOKENS, [kind]: context }, 0, last.usage.terms)
        : undefined,
  };
}
