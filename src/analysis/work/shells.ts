// The commands that were run in the background, by any thread.
import { groupBy } from '../../basics/lists.ts';
import type { ConversationText } from '../../basics/private-text.ts';
import { covers } from '../summaries/order.ts';
import type { Summaries } from '../summaries/summariser.ts';
import type { ToolCall } from '../summaries/tool-calls.ts';

export interface Shell {
  readonly callId: string;
  readonly command: ConversationText;
  readonly status: 'running' | 'completed' | 'failed' | 'stopped' | 'lost';
  readonly exitCode?: number;
  readonly startedAt: number;
  readonly endedAt?: number;
}

export function shellsOf(succeeded: readonly ToolCall[], { signals, totals }: Summaries, isOver: boolean): Shell[] {
  const started = succeeded.filter(({ answer }) => answer?.shellId);
  if (started.length === 0) return [];
  const finishes = groupBy(
    signals.filter(({ state }) => state !== 'running'),
    ({ taskId }) => taskId,
  );
  // The client writes a `cost-state` as it exits, and its shells go with it.
  const exit = totals.findLast(({ result }) => !result);
  return started.map(({ call, answer }) => {
    const told = finishes.get(answer?.shellId ?? '') ?? [];
    return {
      callId: call.id,
      command: call.summary,
      status: told[0]?.state ?? (isOver || covers(exit, call) ? 'lost' : 'running'),
      exitCode: told.find(({ exitCode }) => exitCode !== undefined)?.exitCode,
      startedAt: answer?.at ?? call.at,
      endedAt: told[0]?.at,
    };
  });
}
