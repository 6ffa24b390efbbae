// The charges reply by reply, for charts and lists.
import { groupBy, sum } from '../../basics/lists.ts';
import { memo } from '../../basics/memo.ts';
import { type Tokens, tokenTotal } from '../../client/models/tokens.ts';
import { MAIN, type Reply, type Thread } from '../../client/records/events.ts';
import type { Spender, UsageRow } from '../money/books.ts';
import { type Charge, priceOf, usdOf } from '../money/charges.ts';
import { countBefore } from '../session/marks.ts';
import { contextOf } from '../summaries/context-growth.ts';
import type { StretchDetail } from '../summaries/summary.ts';
import type { Report } from './report.ts';

const stretchesByThread = memo(
  ({ details }: Report) => new Map(details.byThread.map((stretches) => [stretches[0]?.thread, stretches])),
);
const repliesIn = memo((stretches: readonly StretchDetail[]) => stretches.flatMap(({ replies }) => replies));
const repliesOfThread = (report: Report, thread: Thread) => repliesIn(stretchesByThread(report).get(thread) ?? []);

/** None where the input shows only their sum. */
function repliesBehind(report: Report, { firstReply, replies: count }: Charge): Reply[] {
  if (!firstReply) return [];
  const all = repliesOfThread(report, firstReply.thread);
  const from = countBefore(all, firstReply);
  return all[from]?.id === firstReply.id ? all.slice(from, from + count) : [];
}

/** One charge for each of its replies. They add up to it. */
export function splitByReply(report: Report, charge: Charge): Charge[] {
  const replies = charge.replies > 1 ? repliesBehind(report, charge) : [];
  if (replies.length === 0) return [charge];
  const weightOf = (row: UsageRow) => priceOf(row, report.prices) || tokenTotal(row.tokens);
  const parts = replies.map(({ id, thread, seq, at, endedAt, usage: { tokens } }) => ({
    ...charge,
    ...{ at, endedAt, tokens, replies: 1, firstReply: { id, thread, seq } },
  }));
  const whole = sum(parts, weightOf);
  return parts.map((part) => ({ ...part, usd: charge.usd && (charge.usd * weightOf(part)) / whole }));
}

export interface PricedReply
  extends Pick<Reply, 'id' | 'at' | 'endedAt' | 'model' | 'requestedModel' | 'stop'>,
    Spender {
  readonly tokens: Tokens;
  /** Its part of the run's cost, with its advice. A model without a price counts nothing. */
  readonly usd: number;
  readonly adviceUsd: number;
}

/** Thread by thread, each in order. */
export const repliesOf = memo((report: Report): PricedReply[] => {
  const charges = report.cost.charges.flatMap((charge) => splitByReply(report, charge));
  return [...groupBy(charges, ({ firstReply }) => firstReply?.id).values()].flatMap((passes) => {
    const [opening] = passes;
    const [reply] = opening ? repliesBehind(report, opening) : [];
    if (!opening || !reply) return [];
    const { id, at, endedAt, model, requestedModel, stop, usage } = reply;
    const { role, agentId } = passes.findLast((pass) => pass.role !== 'advisor') ?? opening;
    const advice = passes.filter((pass) => pass.role === 'advisor');
    return {
      ...{ id, at, endedAt, model, requestedModel, stop, role, agentId },
      tokens: usage.tokens,
      usd: sum(passes, usdOf),
      adviceUsd: sum(advice, usdOf),
    };
  });
});

export const contextOverTime = memo((report: Report): { at: number; tokens: number }[] => {
  const housekeeping = new Set(report.main.housekeeping.map(({ id }) => id));
  return repliesOfThread(report, MAIN)
    .filter((reply) => contextOf(reply) > 0 && !housekeeping.has(reply.id))
    .map((reply) => ({ at: reply.at, tokens: contextOf(reply) }));
});
