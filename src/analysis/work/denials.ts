import { type DenialCause, MAIN, type Thread } from '../../client/records/events.ts';
import type { Roster } from '../session/roster.ts';
import { inOrder } from '../summaries/order.ts';
import type { Summaries } from '../summaries/summariser.ts';

export interface Denial {
  readonly id: string;
  readonly agentId: Thread;
  readonly at: number;
  readonly tool: string;
  readonly input: string;
  /** See `Call.subject`. */
  readonly subject?: string;
  readonly cause: DenialCause;
  /** What the person typed when refusing. */
  readonly feedback?: string;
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
    ({ id, at, asker, cause, tool = 'unknown', summary: input = '', subject, feedback }) => ({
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
