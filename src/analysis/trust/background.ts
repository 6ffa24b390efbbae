// How the commands in the background ended: by the client's notice, and by the output that the agent fetched.
import { groupBy } from '../../basics/lists.ts';
import { effectsOfType } from '../../client/effects/effect.ts';
import { isEarlier, type Place, type Signal } from '../../client/records/events.ts';
import type { ToolCall } from '../summaries/tool-calls.ts';
import { finishesOf } from '../work/shells.ts';
import type { Ending } from './check-results.ts';

export interface BackgroundEnd {
  readonly place: Place;
  /** Absent if it was stopped. */
  readonly ending?: Ending;
}

export function backgroundEnds(calls: readonly ToolCall[], signals: readonly Signal[]) {
  const finishOf = finishesOf(signals);
  const polls = groupBy(calls, ({ call }) => effectsOfType(call.effects, 'poll')[0]?.shellId);

  return (shellId: string): BackgroundEnd | undefined => {
    const place = finishOf(shellId);
    if (!place || place.state === 'stopped') return place && { place };
    const exitCode = place.exitCode ?? Number(place.state === 'failed');
    const fetched = (polls.get(shellId) ?? []).flatMap(({ answer }) => (answer?.output ? answer : []));
    const failing = fetched.find(({ output }) => output?.signs.some(({ verdict }) => verdict === 'failed'));
    // Passes that were fetched while it ran prove nothing.
    const whole = fetched.findLast((answer) => !isEarlier(answer, place));
    return { place, ending: { exitCode, output: (failing ?? whole)?.output } };
  };
}
