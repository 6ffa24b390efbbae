import { NO_TEXT } from '../../basics/excerpt.ts';
import type { ConversationText } from '../../basics/private-text.ts';
import { type DenialCause, MAIN, type Thread } from '../../client/records/events.ts';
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
  readonly cause: DenialCause;
  /** What the person typed when refusing. */
  readonly feedback?: ConversationText;
}

/** A result lists denied calls that the rest of a log may not hold. */
export function denialsOf({ threads }: Summaries, roster: Roster): Denial[] {
  const withCall = roster.calls.flatMap(({ call: { thread, tool, summary, subject }, refusal }) =>
    refusal ? { ...refusal, asker: thread, tool, summary, subject } : [],
  );
  const listedOnly = [...threads.values()]
    .flatMap(({ strays }) => strays)
    .flatMap((stray) => (stray.kind === 'refusal' ? { ...stray, asker: stray.thread } : []));
  return inOrder([...withCall, ...listedOnly]).map(
    ({ id, at, asker, cause, tool = 'unknown', summary: input = NO_TEXT, subject, feedback }) => ({
      id,
      agentId: roster.agentOf(asker) ?? MAIN,
      at,
      tool,
      input,
      subject,
      cause,
      feedback,
    }),
  );
}
