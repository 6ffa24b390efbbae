// How the commands in the background ended: by the client's notice, and by the output that the agent fetched.
import { groupBy } from '../../basics/lists.ts';
import { effectsOfType } from '../../client/effects/effect.ts';
import { isEarlier, type Place, type Signal } from '../../client/records/events.ts';
import type { ToolCall } from '../summaries/tool-calls.ts';
import type { Ending } from './check-results.ts';

export interface BackgroundEnd {
  readonly place: Place;
  /** Absent if it was stopped. */
  readonly ending?: Ending;
}

export function backgroundEnds(calls: readonly ToolCall[], signals: readonly Signal[]) {
  const finishes = groupBy(signals, ({ taskId, state }) => (state === 'running' ? undefined : taskId));
  const polls = groupBy(calls, ({ call }) => effectsOfType(call.effects, 'poll')[0]?.shellId);

  return (shellId: string): BackgroundEnd | undefined => {
    const told = finishes.get(shellId) ?? [];
    const [place] = told;
    if (!place || place.state === 'stopped') return place && { place };
    const exitCode = told.find((signal) => signal.exitCode !== undefined)?.exitCode ?? Number(place.state === 'failed');
    // Passes that were fetched while it ran prove nothing.
    const outputs = (polls.get(shellId) ?? []).flatMap(({ answer }) =>
      answer?.output && !isEarlier(answer, place) ? answer.output : [],
    );
    const failing = (polls.get(shellId) ?? []).find(({ answer }) =>
      answer?.output?.signs.some(({ verdict }) => verdict === 'failed'),
    );
    return { place, ending: { exitCode, output: failing?.answer?.output ?? outputs.at(-1) } };
  };
}
