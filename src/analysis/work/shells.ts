// The commands that were run in the background, by any thread.
import { groupBy } from '../../basics/lists.ts';
import type { ConversationText } from '../../basics/private-text.ts';
import type { Signal } from '../../client/records/events.ts';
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

/** Gives the first notice of a shell's end, with the exit code that any of its notices has. */
export function finishesOf(signals: readonly Signal[]): (shellId: string) => Signal | undefined {
  const finishes = groupBy(signals, ({ taskId, state }) => (state === 'running' ? undefined : taskId));
  return (shellId) => {
    const told = finishes.get(shellId) ?? [];
    return told[0] && { ...told[0], exitCode: told.find(({ exitCode }) => exitCode !== undefined)?.exitCode };
  };
}

export function shellsOf(succeeded: readonly ToolCall[], { signals, totals }: Summaries, isOver: boolean): Shell[] {
  const started = succeeded.filter(({ answer }) => answer?.shellId);
  if (started.length === 0) return [];
  const finishOf = finishesOf(signals);
  // The client writes a `cost-state` as it exits, and its shells go with it.
  const exit = totals.findLast(({ result }) => !result);
  return started.map(({ call, answer }) => {
    const finish = finishOf(answer?.shellId ?? '');
    return {
      callId: call.id,
      command: call.summary,
      status: finish?.state ?? (isOver || covers(exit, call) ? 'lost' : 'running'),
      exitCode: finish?.exitCode,
      startedAt: answer?.at ?? call.at,
      endedAt: finish?.at,
    };
  });
}
