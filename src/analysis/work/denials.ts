import { NO_TEXT } from '../../basics/excerpt.ts';
import type { ConversationText } from '../../basics/private-text.ts';
import { type DenialCause, MAIN, type Refusal, type Thread } from '../../client/records/events.ts';
import type { Roster } from '../session/roster.ts';
import { inOrder } from '../summaries/order.ts';
import type { Summaries } from '../summaries/summariser.ts';

export interface Denial {
  readonly id: string;
  readonly agentId: Thread;
  readonly at: number;
  readonly tool: string;
  readonly input: ConversationText;
  /** See `Call.subject`. */
  readonly subject?: ConversationText;
  /** The model that an `Agent` call named, which a rule may name too. */
  readonly namedModel?: string;
  readonly cause: DenialCause;
  /** What the person typed when refusing. */
  readonly feedback?: ConversationText;
}

type Refused = Refusal & Pick<Denial, 'namedModel'> & { readonly asker: Thread };

const denialOf = ({ id, at, cause, feedback, ...call }: Refused, agentId: Thread = MAIN): Denial => ({
  id,
  agentId,
  at,
  tool: call.tool ?? 'unknown',
  input: call.summary ?? NO_TEXT,
  subject: call.subject,
  namedModel: call.namedModel,
  cause,
  feedback,
});

export function denialsOf({ threads }: Summaries, roster: Roster): Denial[] {
  const refusals: Refused[] = [];
  for (const { call, refusal } of roster.calls) {
    if (!refusal) continue;
    const { thread: asker, tool, summary, subject, launch } = call;
    refusals.push({ ...refusal, asker, tool, summary, subject, namedModel: launch?.model });
  }
  // A result lists denied calls that the rest of a log may not hold.
  for (const { strays } of threads.values()) {
    for (const stray of strays) if (stray.kind === 'refusal') refusals.push({ ...stray, asker: stray.thread });
  }
  return inOrder(refusals).map((refusal) => denialOf(refusal, roster.agentOf(refusal.asker)));
}
