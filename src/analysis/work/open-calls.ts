// Which call runs, and which one a prompt is open for. No record says, so it is inferred from what is unanswered.
import type { Place } from '../../client/records/events.ts';
import { lastOf } from '../summaries/reply-groups.ts';
import type { Summary } from '../summaries/summary.ts';
import type { ToolCall } from '../summaries/tool-calls.ts';

export interface OpenCall {
  readonly id: string;
  readonly agentId: string | null;
  readonly tool: string;
  /** A short summary, or the question asked. */
  readonly input: string;
  readonly at: number;
}

export interface ThreadCalls {
  readonly agentId: string | null;
  readonly open: readonly ToolCall[];
}

const ASKING_TOOLS = new Set(['AskUserQuestion', 'ExitPlanMode']);

/** The unanswered calls of the reply in hand. The thread has given up on any before it. */
export function openCallsOf({ groups, notableCalls }: Summary, since?: Place): ToolCall[] {
  const group = groups.at(-1);
  const from = since?.seq ?? (group ? lastOf(group).seq : 0);
  const recent = notableCalls.slice(notableCalls.findLastIndex(({ call }) => call.seq < from) + 1);
  return recent.filter(({ state }) => state === 'open');
}

export const openCallOf = (agentId: string | null, { call, start }: ToolCall): OpenCall => ({
  id: call.id,
  agentId,
  tool: call.tool,
  input: call.summary,
  at: (start ?? call).at,
});

/**
 * Calls that change things run one after another, so a prompt is for the first call of its thread that has not started.
 * `isUnderWay` tells a call that has, which for a launch only its subagent's rows show.
 */
export function callsThatMayWait(
  threads: readonly ThreadCalls[],
  waitingFor: string | undefined,
  isUnderWay: (made: ToolCall) => boolean,
): OpenCall[] {
  if (waitingFor === 'dialog open') return [];
  const waiting = threads.map(({ agentId, open }) => ({
    agentId,
    unstarted: open.filter((made) => !isUnderWay(made)),
    isBusy: open.some(({ start }) => start),
  }));
  const firstOfEach = (among: typeof waiting, fits: (made: ToolCall) => boolean) =>
    among.flatMap(({ agentId, unstarted }) => {
      const made = unstarted.find(fits);
      return made ? openCallOf(agentId, made) : [];
    });
  const questions =
    waitingFor === 'input needed' ? firstOfEach(waiting, ({ call }) => ASKING_TOOLS.has(call.tool)) : [];
  if (questions.length > 0) return questions;
  // A call behind one that runs is queued, unless no other could be asking.
  const unqueued = firstOfEach(
    waiting.filter(({ isBusy }) => !isBusy),
    () => true,
  );
  return unqueued.length > 0 ? unqueued : firstOfEach(waiting, () => true);
}
