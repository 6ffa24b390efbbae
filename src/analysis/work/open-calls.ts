// Which call runs, and which one a prompt is open for. No record says, so it is inferred from what is unanswered.
import type { ConversationText } from '../../basics/private-text.ts';
import type { Place } from '../../client/records/events.ts';
import { partsOfTool } from '../../client/records/tool-names.ts';
import { lastOf } from '../summaries/reply-groups.ts';
import type { Summary } from '../summaries/summary.ts';
import type { ToolCall } from '../summaries/tool-calls.ts';

export interface OpenCall {
  readonly id: string;
  readonly agentId: string | null;
  readonly tool: string;
  /** A short summary, or the question asked. */
  readonly input: ConversationText;
  readonly subject?: ConversationText;
  readonly at: number;
}

interface ThreadCalls {
  readonly agentId: string | null;
  readonly open: readonly ToolCall[];
  readonly recordsStarts: boolean;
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
  subject: call.subject,
  at: (start ?? call).at,
});

/** A question comes from a tool that asks one, or from an MCP server in the middle of its call. */
function askersIn({ agentId, open, recordsStarts }: ThreadCalls): OpenCall[] {
  const isServers = ({ call }: ToolCall) => partsOfTool(call.tool).server !== undefined;
  const started = open.filter((made) => isServers(made) && made.start);
  const first = open.find((made) => ASKING_TOOLS.has(made.call.tool) || (isServers(made) && !recordsStarts));
  return (started.length > 0 ? started : first ? [first] : []).map((made) => openCallOf(agentId, made));
}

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
  const askers = waitingFor === 'input needed' ? threads.flatMap(askersIn) : [];
  if (askers.length > 0) return askers;
  const firstOfEach = (among: readonly ThreadCalls[]) =>
    among.flatMap(({ agentId, open }) => {
      const made = open.find((one) => !isUnderWay(one));
      return made ? openCallOf(agentId, made) : [];
    });
  // A call behind one that runs is queued, unless no other could be asking.
  const unqueued = firstOfEach(threads.filter(({ open }) => !open.some(({ start }) => start)));
  return unqueued.length > 0 ? unqueued : firstOfEach(threads);
}
