// The calls that bear on trust, each with those of its effects that came about.
import type { Effect } from '../../client/effects/effect.ts';
import type { Location } from '../../client/effects/location.ts';
import type { Signal } from '../../client/records/events.ts';
import type { Roster } from '../session/roster.ts';
import type { ToolCall } from '../summaries/tool-calls.ts';
import { type BackgroundEnd, backgroundEnds } from './background.ts';
import { foregroundChecksOf, type JudgedCheck, judgeChecks } from './check-results.ts';

export interface OfCall {
  readonly callId: string;
  readonly agentId: string | null;
  readonly at: number;
}

export interface Deed {
  readonly made: ToolCall;
  readonly of: OfCall;
  readonly from?: Location;
  /** Without those that a failed check kept from happening. Checks are all there. */
  readonly effects: readonly Effect[];
  readonly checks: readonly JudgedCheck[];
  readonly end?: BackgroundEnd;
}

/** A shell command that fails has still run. Another tool has then done nothing. */
function hasRun({ call, state, start, answer }: ToolCall): boolean {
  if (call.tool !== 'Bash') return state === 'done' || state === 'launched';
  return state === 'failed' || state === 'interrupted' ? (start ?? answer?.exitCode) !== undefined : state !== 'denied';
}

export function deedsOf(roster: Roster, signals: readonly Signal[]): Deed[] {
  const calls = roster.calls.filter(({ call, answer }) => call.effects ?? answer?.commit);
  const endOf = backgroundEnds(calls, signals);
  return calls.flatMap((made) => {
    const { id: callId, thread, at, effects } = made.call;
    const { from, list = [] } = effects ?? {};
    const end = made.answer?.shellId ? endOf(made.answer.shellId) : undefined;
    const checks = end ? judgeChecks(made, end.ending) : foregroundChecksOf(made);
    const prevented: boolean[] = [];
    const isPrevented = ({ afterCheck = -1 }: Effect) => prevented[afterCheck] ?? false;
    for (const { result, effect } of checks) prevented.push(result === 'failed' || isPrevented(effect));
    // An agent that may have started may have spent money.
    const mayHaveRun = ({ type }: Effect) => hasRun(made) || (type === 'agent' && made.state !== 'denied');
    const happened = list.filter((effect) => effect.type === 'check' || (mayHaveRun(effect) && !isPrevented(effect)));
    return { made, of: { callId, agentId: roster.agentOf(thread) ?? null, at }, from, effects: happened, checks, end };
  });
}
