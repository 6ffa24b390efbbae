import { joinLists } from '../../basics/lists.ts';
import { extended } from '../../basics/objects.ts';
import type { DenialCause } from '../../client/records/events.ts';
import type { Roster } from '../session/roster.ts';
import { inOrder } from '../summaries/order.ts';
import type { Summaries } from '../summaries/summariser.ts';

export interface Denial {
  readonly id: string;
  readonly agentId: string | null;
  readonly at: number;
  readonly tool: string;
  readonly input: string;
  readonly cause: DenialCause;
}

/** A result lists denied calls that the rest of a log may not hold. */
export function denialsOf({ threads }: Summaries, roster: Roster): Denial[] {
  const withCall = joinLists(roster.calls, ({ call, refusal }) =>
    refusal ? [extended(refusal, { asker: call.thread, tool: call.tool, summary: call.summary })] : [],
  );
  const listedOnly = joinLists(threads.values(), ({ strays }) => strays)
    .filter((stray) => stray.kind === 'refusal')
    .map((stray) => extended(stray, { asker: stray.thread }));
  return inOrder([...withCall, ...listedOnly]).map(
    ({ id, at, asker, cause, tool = 'unknown', summary: input = '' }) => ({
      id,
      agentId: roster.agentOf(asker) ?? null,
      at,
      tool,
      input,
      cause,
    }),
  );
}
