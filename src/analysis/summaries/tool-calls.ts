// A tool call together with all that became of it.
import { hasEffect } from '../../client/effects/effect.ts';
import type { Answer, Call, Refusal, Start } from '../../client/records/events.ts';

export type CallState = 'open' | 'done' | 'launched' | 'failed' | 'denied' | 'interrupted';

export interface ToolCall {
  readonly call: Call;
  readonly state: CallState;
  readonly start?: Start;
  readonly answer?: Answer;
  readonly refusal?: Refusal;
}

export interface ToolTally {
  readonly tool: string;
  /** For the Skill tool: which one. */
  readonly skill?: string;
  calls: number;
  failed: number;
  ms: number;
  lastSuccessAt: number;
}

export function toolCallOf(call: Call, start?: Start, answer?: Answer, told?: Refusal): ToolCall {
  // Esc has the words of a refusal, but a call that began was allowed.
  const refusal = start && told?.cause === 'person' ? undefined : told;
  return { call, state: refusal ? 'denied' : (answer?.outcome ?? 'open'), start, answer, refusal };
}

export const answerLineOf = ({ answer }: ToolCall): number => answer?.seq ?? 0;

export const hasSucceeded = ({ state }: ToolCall): boolean => state === 'done' || state === 'launched';

export const hasEdited = ({ call, state, answer }: ToolCall): boolean =>
  state === 'done' && (answer?.changedFiles ?? hasEffect(call, 'edit'));

export const hasActed = (made: ToolCall): boolean => made.call.conduct === 'acts' && hasSucceeded(made);

/** A command that failed with no exit code never ran, and one in the background kept nobody waiting. */
export const hasSlept = ({ call, state, answer }: ToolCall): boolean =>
  call.conduct === 'sleeps' && (state === 'done' ? !answer?.shellId : answer?.exitCode !== undefined);

export const mayChangeModel = ({ tool }: Call): boolean => tool === 'Skill' || tool.endsWith('PlanMode');

/** From its start, where that is recorded, so that a wait for permission is left out. */
export function durationOf({ call, start, answer }: ToolCall): number | undefined {
  const from = (start ?? call).at;
  return answer && from > 0 ? Math.max(0, answer.at - from) : undefined;
}

/** Whether it did more than succeed. A summary lists these calls, and only counts the others. */
export function isNotable({ call, state, answer }: ToolCall): boolean {
  const changesSomething =
    call.launch ??
    call.file ??
    call.effects ??
    answer?.changedFiles ??
    call.taskChange ??
    call.recipient ??
    call.handback;
  const leavesSomething = answer?.wakes ?? answer?.workflow ?? answer?.shellId ?? answer?.commit ?? answer?.wasApproved;
  return state !== 'done' || mayChangeModel(call) || changesSomething !== undefined || leavesSomething !== undefined;
}

/** Adds up the tallies of each tool, and of each skill. */
export function mergeTallies(tallies: Iterable<Readonly<ToolTally>>): ToolTally[] {
  const merged = new Map<string, ToolTally>();
  for (const tally of tallies) {
    const key = tally.skill === undefined ? tally.tool : `${tally.tool} ${tally.skill}`;
    const known = merged.get(key);
    if (!known) {
      merged.set(key, { ...tally });
      continue;
    }
    known.calls += tally.calls;
    known.failed += tally.failed;
    known.ms += tally.ms;
    known.lastSuccessAt = Math.max(known.lastSuccessAt, tally.lastSuccessAt);
  }
  return [...merged.values()];
}

export const tallyOf = (made: ToolCall): ToolTally => ({
  tool: made.call.tool,
  skill: made.call.tool === 'Skill' ? made.call.summary : undefined,
  calls: 1,
  failed: Number(made.state === 'failed'),
  ms: durationOf(made) ?? 0,
  lastSuccessAt: hasSucceeded(made) ? (made.answer?.at ?? 0) : 0,
});
