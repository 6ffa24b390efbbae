// Where the money went, reply by reply and token by token.
import { MINUTE } from '../basics/figures.ts';
import { groupBy, sum } from '../basics/lists.ts';
import type { Reply } from '../formats/events.ts';
import { sameModel } from '../models/identity.ts';
import { cacheWrites, NO_TOKENS, promptSize, TOKEN_KINDS, type TokenKind, type Tokens } from '../models/tokens.ts';
import { type Charge, usdOf } from '../session/charges.ts';
import { ofType } from '../session/facts.ts';
import { contextOf } from '../session/main-thread.ts';
import type { Report } from './report.ts';

/** What these tokens would have cost in that charge's request. */
const priceIn = ({ prices }: Report, { billedAs, at, tokens, reply }: Charge, part: Partial<Tokens>) =>
  prices.price(billedAs, { ...NO_TOKENS, ...part }, at, reply?.usage.terms, promptSize(tokens)) ?? 0;

export interface KindCost {
  readonly kind: TokenKind;
  readonly tokens: number;
  readonly usd: number;
}

/** Each charge is shared out by its tokens' prices, so the kinds add up to the charges that have tokens. */
export function costByKind(report: Report, charges: readonly Charge[]): KindCost[] {
  const kinds = TOKEN_KINDS.map((kind) => ({ kind, tokens: 0, usd: 0 }));
  for (const charge of charges) {
    const whole = priceIn(report, charge, charge.tokens);
    for (const entry of kinds) {
      const count = charge.tokens[entry.kind];
      entry.tokens += count;
      if (whole > 0) entry.usd += (usdOf(charge) * priceIn(report, charge, { [entry.kind]: count })) / whole;
    }
  }
  return kinds.filter(({ tokens }) => tokens > 0);
}

export interface CostlyReply {
  readonly at: number;
  readonly model: string;
  readonly agentId: Charge['agentId'];
  readonly usd: number;
  readonly adviceUsd: number;
}

export function costliestReplies({ cost }: Report, count: number): CostlyReply[] {
  return [...groupBy(cost.charges, ({ reply }) => reply)]
    .flatMap(([reply, charges]) => {
      const adviceUsd = sum(charges, (charge) => (charge.role === 'advisor' ? usdOf(charge) : 0));
      return reply
        ? { at: reply.at, model: reply.model, agentId: charges[0]?.agentId, usd: sum(charges, usdOf), adviceUsd }
        : [];
    })
    .filter(({ usd }) => usd > 0)
    .sort((a, b) => b.usd - a.usd)
    .slice(0, count);
}

export interface CacheMiss {
  readonly at: number;
  readonly agentId: Charge['agentId'];
  /** Cached for the reply before, and paid for again. */
  readonly tokens: number;
  /** Beyond what reading them would have cost. */
  readonly usd: number;
  readonly pause: number;
  readonly cause?: 'model change' | 'pause';
}

const SMALLEST_MISS = 2000;
const SHORTEST_LIFETIME = 5 * MINUTE;

function missBetween(report: Report, before: Reply, charge: Charge, reply: Reply): CacheMiss | undefined {
  const { tokens, at, agentId } = charge;
  const wasCached = before.usage.tokens.cacheRead + cacheWrites(before.usage.tokens) > 0;
  const reusable = Math.min(contextOf(before), promptSize(tokens));
  const missed = reusable - tokens.cacheRead;
  if (!wasCached || missed < Math.max(SMALLEST_MISS, reusable / 2)) return undefined;
  const unread = { ...tokens, output: 0, cacheRead: 0 };
  const paid = (priceIn(report, charge, unread) * missed) / promptSize(unread);
  const pause = reply.at - before.endedAt;
  const cause = !sameModel(before.model, reply.model)
    ? 'model change'
    : pause > SHORTEST_LIFETIME
      ? 'pause'
      : undefined;
  return { at, agentId, tokens: missed, usd: paid - priceIn(report, charge, { cacheRead: missed }), pause, cause };
}

/** Replies that read less than half of the context that their thread had just cached. The dearest first. */
export function cacheMisses(report: Report): CacheMiss[] {
  const compactions = ofType(report.marks, 'compaction');
  const previous = new Map<string, Reply>();
  const misses: CacheMiss[] = [];
  for (const charge of report.cost.charges) {
    const { reply, role } = charge;
    const before = reply && previous.get(reply.thread);
    if (!reply || reply === before || (role !== 'main' && role !== 'subagents')) continue;
    previous.set(reply.thread, reply);
    const miss = before && missBetween(report, before, charge, reply);
    // After a compaction the prompt is new, so there was nothing to read.
    if (miss && !compactions.some(({ at }) => at >= before.at && at <= reply.at)) misses.push(miss);
  }
  return misses.sort((a, b) => b.usd - a.usd);
}
