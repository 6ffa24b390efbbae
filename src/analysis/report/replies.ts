// Every reply by itself, for charts and lists. Each stretch is priced once.

import { sum } from '../../basics/lists.ts';
import { memo } from '../../basics/memo.ts';
import { extended } from '../../basics/objects.ts';
import type { PriceList } from '../../client/models/prices.ts';
import type { Tokens } from '../../client/models/tokens.ts';
import { MAIN, type Reply, type Thread } from '../../client/records/events.ts';
import type { Role } from '../money/books.ts';
import { contextOf } from '../summaries/context-growth.ts';
import type { StretchDetail } from '../summaries/summary.ts';
import type { Report } from './report.ts';

export interface PricedPass {
  readonly model: string;
  readonly usd: number;
  readonly isAdvice: boolean;
}

export interface PricedReply {
  readonly id: string;
  readonly at: number;
  readonly endedAt: number;
  readonly model: string;
  readonly requestedModel?: string;
  readonly stop?: string;
  readonly tokens: Tokens;
  readonly context: number;
  readonly passes: readonly PricedPass[];
  /** At our prices, with its advice, and not squared with the client's total. A model without a price counts nothing. */
  readonly usd: number;
  readonly adviceUsd: number;
}

export interface PricedStretch {
  readonly thread: Thread;
  readonly replies: readonly PricedReply[];
  /** The earliest and the latest time at which one of them ended. */
  readonly from: number;
  readonly to: number;
  readonly usdByModel: ReadonlyMap<string, number>;
}

function priced(reply: Reply, prices: PriceList): PricedReply {
  const { id, at, endedAt, model, requestedModel, stop, usage } = reply;
  const passes = (usage.passes ?? [{ by: 'executor', model, tokens: usage.tokens }]).map((pass, index) => {
    const isAdvice = pass.by === 'advisor';
    const terms = isAdvice ? { ...usage.terms, fast: false } : usage.terms;
    const searches = index === 0 ? prices.webSearches(usage.webSearches ?? 0) : 0;
    return {
      model: pass.model ?? model,
      usd: (prices.price(pass.model ?? model, pass.tokens, at, terms) ?? 0) + searches,
      isAdvice,
    };
  });
  const [usd, adviceUsd] = [sum(passes, (pass) => pass.usd), sum(passes, (pass) => (pass.isAdvice ? pass.usd : 0))];
  return {
    id,
    at,
    endedAt,
    model,
    requestedModel,
    stop,
    tokens: usage.tokens,
    context: contextOf(reply),
    passes,
    usd,
    adviceUsd,
  };
}

const pricerOf = memo((prices: PriceList) =>
  memo(({ thread, replies: unpriced }: StretchDetail): PricedStretch => {
    const replies = unpriced.map((reply) => priced(reply, prices));
    const usdByModel = new Map<string, number>();
    let [from, to] = [Infinity, 0];
    for (const { endedAt, passes } of replies) {
      [from, to] = [Math.min(from, endedAt), Math.max(to, endedAt)];
      for (const { model, usd } of passes) usdByModel.set(model, (usdByModel.get(model) ?? 0) + usd);
    }
    return { thread, replies, from, to, usdByModel };
  }),
);

/** A chart need not look inside a stretch that falls within one of its columns. */
export const pricedStretchesOf = memo((report: Report): PricedStretch[] =>
  report.details.byThread
    .flat()
    .filter(({ replies }) => replies.length > 0)
    .map(pricerOf(report.prices)),
);

export interface OwnedReply extends PricedReply {
  readonly agentId: string | null | undefined;
  readonly role: Exclude<Role, 'advisor'>;
}

/** Thread by thread, each in order. */
export const repliesOf = memo((report: Report): OwnedReply[] => {
  const housekeeping = new Set(report.main.housekeeping.map(({ id }) => id));
  return pricedStretchesOf(report).flatMap(({ thread, replies }) => {
    const agentId = report.threadOwners.get(thread);
    const roleOf = (id: string) =>
      agentId ? 'subagents' : agentId === null && !housekeeping.has(id) ? 'main' : 'other';
    return replies.map((reply): OwnedReply => extended(reply, { agentId, role: roleOf(reply.id) }));
  });
});

export const contextOverTime = memo((report: Report): { at: number; tokens: number }[] => {
  const housekeeping = new Set(report.main.housekeeping.map(({ id }) => id));
  return pricedStretchesOf(report)
    .filter(({ thread }) => thread === MAIN)
    .flatMap(({ replies }) => replies.filter(({ id, context }) => context > 0 && !housekeeping.has(id)))
    .map(({ at, context }) => ({ at, tokens: context }));
});
