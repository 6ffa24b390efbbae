// Where the money went, reply by reply and token by token.
import { sum } from '../../basics/lists.ts';
import { promptSize, TOKEN_KINDS, type TokenKind } from '../../client/models/tokens.ts';
import { type Charge, type MissCharge, usdOf } from '../money/charges.ts';
import { type PricedReply, repliesOf } from './replies.ts';
import type { Report } from './report.ts';

export interface KindCost {
  readonly kind: TokenKind;
  readonly tokens: number;
  readonly usd: number;
}

/** Each charge is shared out by its tokens' prices, so the kinds add up to the charges that have tokens. */
export function costByKind({ prices }: Report, charges: readonly Charge[]): KindCost[] {
  const kinds = TOKEN_KINDS.map((kind) => ({ kind, tokens: 0, usd: 0 }));
  for (const charge of charges) {
    const { billedAs, largestPrompt, at, terms, tokens } = charge;
    const rates = prices.rates(billedAs, largestPrompt, at, terms)?.rates;
    const weightOf = (kind: TokenKind) => tokens[kind] * (rates?.[kind] ?? 0);
    const whole = sum(TOKEN_KINDS, weightOf);
    for (const entry of kinds) {
      entry.tokens += tokens[entry.kind];
      if (whole > 0) entry.usd += (usdOf(charge) * weightOf(entry.kind)) / whole;
    }
  }
  return kinds.filter(({ tokens }) => tokens > 0);
}

export const costliestReplies = (report: Report, count: number): PricedReply[] =>
  repliesOf(report)
    .filter(({ usd }) => usd > 0)
    .sort((a, b) => b.usd - a.usd)
    .slice(0, count);

export interface CacheMiss extends Pick<MissCharge, 'at' | 'agentId' | 'usd' | 'pause' | 'cause'> {
  /** Cached for the reply before, and paid for again. */
  readonly tokens: number;
}

export const costliestMisses = ({ cost }: Report): CacheMiss[] =>
  cost.cacheMisses
    .map((miss) => ({ ...miss, tokens: Math.round(promptSize(miss.tokens)) }))
    .sort((a, b) => b.usd - a.usd);
