import { groupBy } from '../../basics/lists.ts';
import type { Tokens } from '../../client/models/tokens.ts';
import type { Advice, Source } from '../../client/records/events.ts';
import type { Roster } from '../session/roster.ts';
import type { Summaries } from '../summaries/summariser.ts';
import type { UsageRow } from './books.ts';

export interface Consultation {
  readonly id: string;
  readonly agentId: string | null;
  readonly at: number;
  readonly answeredAt?: number;
  /** `unknown`: it was billed, and the input holds nothing else of it. */
  readonly outcome: Advice['outcome'] | 'pending' | 'unknown';
  readonly error?: string;
  readonly model?: string;
  readonly tokens?: Tokens;
  readonly usd?: number;
  readonly source?: Source;
}

export const succeeded = ({ outcome }: Consultation): boolean => outcome !== 'pending' && outcome !== 'error';

/** `hasMovedOn` tells whether the turn that asked at this time is over. */
export function consultationsOf(
  summaries: Summaries,
  roster: Roster,
  rows: readonly (UsageRow & { readonly usd?: number })[],
  hasMovedOn: (agentId: string | null, at: number) => boolean,
): Consultation[] {
  // Only a reply's usage has the advisor's tokens: one pass for each answer in that reply, in order.
  const unclaimed = groupBy(
    rows.filter(({ role, replies }) => role === 'advisor' && replies > 0),
    ({ firstReply }) => firstReply?.id,
  );
  const answers = new Map(summaries.advice.map((advice) => [advice.id, advice]));
  const answersIn = groupBy(summaries.advice, ({ replyId, outcome }) => outcome !== 'error' && replyId);
  const asked = summaries.consults.map(({ id, thread, at, replyId }): Consultation => {
    const agentId = roster.agentOf(thread) ?? null;
    const advice = answers.get(id);
    const passes = unclaimed.get(replyId) ?? [];
    // It was billed, so the line with its answer is lost.
    if (!advice && passes.length > (answersIn.get(replyId)?.length ?? 0)) {
      const { model, tokens, usd } = passes.shift() ?? {};
      return { id, agentId, at, outcome: 'unknown', model, tokens, usd };
    }
    if (!advice) {
      const over = hasMovedOn(agentId, at);
      return over
        ? { id, agentId, at, outcome: 'error', error: 'never answered' }
        : { id, agentId, at, outcome: 'pending' };
    }
    const { outcome, error, source, at: answeredAt } = advice;
    if (outcome === 'error') return { id, agentId, at, answeredAt, outcome, error, usd: 0 };
    const { model, tokens, usd } = unclaimed.get(advice.replyId)?.shift() ?? {};
    return { id, agentId, at, answeredAt, outcome, model, tokens, usd, source };
  });
  const onlyBilled = [...unclaimed.values()]
    .flat()
    .map(({ firstReply, agentId, at, model, tokens, usd }, index): Consultation => {
      return { id: `${firstReply?.id}:${index}`, agentId: agentId ?? null, at, outcome: 'unknown', model, tokens, usd };
    });
  return [...asked, ...onlyBilled].sort((a, b) => a.at - b.at);
}
