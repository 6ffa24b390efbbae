// Each reply's price, split by what was paid for.
import { isBefore } from '../basics/version.ts';
import { inOrder, type Pass, type Reply, type Total } from '../formats/events.ts';
import { sameModel } from '../models/identity.ts';
import type { PriceList } from '../models/prices.ts';
import { cacheWrites, canHold, type Tokens } from '../models/tokens.ts';

export const ROLES = ['main', 'advisor', 'subagents', 'other'] as const;
export type Role = (typeof ROLES)[number];

export interface Charge {
  /** Absent for what only the client's total shows. */
  readonly reply?: Reply;
  readonly at: number;
  readonly role: Role;
  /** Null for the main thread; undefined where nobody is known to have asked. */
  readonly agentId: string | null | undefined;
  readonly model: string;
  /** The model whose rates apply. The client bills the one that it asked for. */
  readonly billedAs: string;
  readonly tokens: Tokens;
  /** Undefined for a model without a price. */
  readonly usd: number | undefined;
  /** Whether the client's latest total includes it. */
  readonly covered: boolean;
}

export interface Pricing {
  readonly ours: PriceList;
  /** Without `--prices`, which the client knew nothing of. */
  readonly clients: PriceList;
  readonly version: string | undefined;
}

/** A result covers what comes before it. A `cost-state` has no time, and covers all until the next timed row. */
export const covers = (total: Total | undefined, fact: { id: string; at: number; seq: number }): boolean =>
  total !== undefined &&
  (inOrder(fact, total) < 0 || (!total.result && fact.at > 0 && fact.at < (total.until ?? Infinity)));

export function priceUnderTotal(
  pricing: Pricing,
  ...[model, tokens, ...rest]: Parameters<PriceList['price']>
): number | undefined {
  // Up to 2.1.152 the client billed one-hour cache writes as five-minute ones.
  const billed = isBefore(pricing.version, '2.1.153')
    ? { ...tokens, cacheWrite5m: cacheWrites(tokens), cacheWrite1h: 0 }
    : tokens;
  return pricing.clients.price(model, billed, ...rest);
}

/** A log's replies do not say what was asked for. If no bill can hold one, it went on the bill of the log's model. */
function askedFor(reply: Reply, total: Total, logModel: string | undefined): string {
  if (reply.requestedModel) return reply.requestedModel;
  if (!logModel || sameModel(logModel, reply.model)) return reply.model;
  const holds = (model: string) =>
    total.bills.some((bill) => sameModel(bill.model, model) && canHold(bill.tokens, reply.usage.tokens));
  return !holds(reply.model) && holds(logModel) ? logModel : reply.model;
}

export function chargesOf(
  reply: Reply,
  owner: Pick<Charge, 'role' | 'agentId'>,
  total: Total | undefined,
  logModel: string | undefined,
  pricing: Pricing,
): Charge[] {
  const covered = covers(total, reply);
  const { tokens: all, terms, webSearches, typicalPrompt } = reply.usage;
  const executor =
    total && covered ? askedFor(reply, total, owner.role === 'main' ? logModel : undefined) : reply.model;
  const passes: readonly Pass[] = reply.usage.passes ?? [{ by: 'executor', tokens: all }];

  return passes.map(({ by, model = reply.model, tokens }, index) => {
    const billedAs = model === reply.model && by !== 'advisor' ? executor : model;
    const ownTerms = by === 'advisor' && terms ? { ...terms, fast: false } : terms;
    const price = covered
      ? priceUnderTotal(pricing, billedAs, tokens, reply.at, ownTerms, typicalPrompt)
      : pricing.ours.price(billedAs, tokens, reply.at, ownTerms, typicalPrompt);
    const searches =
      index === 0 && webSearches ? (covered ? pricing.clients : pricing.ours).webSearches(webSearches) : 0;
    const role = by === 'executor' ? owner.role : by === 'advisor' ? 'advisor' : 'other';
    const usd = price === undefined ? undefined : price + searches;
    return { reply, at: reply.endedAt, role, agentId: owner.agentId, model, billedAs, tokens, usd, covered };
  });
}

export const usdOf = ({ usd }: { readonly usd?: number }): number => usd ?? 0;
