// What the run has done, over all of its threads.

import { byText, groupBy, sum } from '../../basics/lists.ts';
import type { ConversationText } from '../../basics/private-text.ts';
import type { Mark } from '../../client/records/events.ts';
import { ofType } from '../session/marks.ts';
import type { Roster } from '../session/roster.ts';
import type { Summaries } from '../summaries/summariser.ts';
import { hasSucceeded, mergeTallies, type ToolCall, type ToolTally } from '../summaries/tool-calls.ts';
import { type FailedServer, failedServersOf } from './mcp-servers.ts';
import { type Shell, shellsOf } from './shells.ts';
import { type Task, tasksOf } from './tasks.ts';

export interface ChangedFile {
  readonly path: string;
  /** Null where an edit's result gives no patch, as in a subagent's own file. */
  readonly added: number | null;
  readonly removed: number | null;
}

/** One call, and how often one thread made it. */
interface RepeatedCall {
  readonly agentId: string | null;
  readonly tool: string;
  readonly input: ConversationText;
  /** See `Call.subject`. */
  readonly subject?: ConversationText;
  readonly error?: ConversationText;
  readonly times: number;
  /** Of the latest. */
  readonly at: number;
}

export interface Work {
  readonly calls: number;
  readonly failedCalls: number;
  /** The most used first. */
  readonly tools: readonly Readonly<ToolTally>[];
  readonly skills: readonly (Readonly<ToolTally> & { readonly skill: string })[];
  readonly tasks: readonly Task[];
  readonly failedServers: readonly FailedServer[];
  readonly files: readonly ChangedFile[];
  readonly shells: readonly Shell[];
  readonly pullRequests: readonly { readonly number: number; readonly url: string }[];
  readonly failures: readonly RepeatedCall[];
  /** The calls that the person allowed at a prompt, whichever thread made them. */
  readonly approvals: readonly RepeatedCall[];
}

const filesOf = (edited: readonly ToolCall[]): ChangedFile[] =>
  [...groupBy(edited, ({ call }) => call.file)].flatMap(([path, edits]) => {
    const total = (side: 'added' | 'removed') =>
      edits.every(({ answer }) => answer?.lines) ? sum(edits, ({ answer }) => answer?.lines?.[side] ?? 0) : null;
    return path === undefined ? [] : { path, added: total('added'), removed: total('removed') };
  });

function repeated(calls: readonly ToolCall[], roster: Roster, keyOf: (made: ToolCall) => unknown): RepeatedCall[] {
  return [...groupBy(calls, keyOf).values()].flatMap((same) => {
    const { call, answer } = same.at(-1) ?? {};
    if (!call) return [];
    const agentId = roster.agentOf(call.thread) ?? null;
    return {
      agentId,
      tool: call.tool,
      input: call.summary,
      subject: call.subject,
      error: answer?.error,
      times: same.length,
      at: answer?.at ?? call.at,
    };
  });
}

const byUse = (a: ToolTally, b: ToolTally) => b.calls - a.calls || byText(a.tool, b.tool);

export function workOf(summaries: Summaries, roster: Roster, marks: readonly Mark[], isOver: boolean): Work {
  const tools = mergeTallies(roster.tools.map((tally) => ({ ...tally, skill: undefined }))).sort(byUse);
  const succeeded = roster.calls.filter(hasSucceeded);
  return {
    calls: sum(tools, ({ calls }) => calls),
    failedCalls: sum(tools, ({ failed }) => failed),
    tools,
    skills: roster.tools.flatMap(({ skill, ...tally }) => (skill === undefined ? [] : { ...tally, skill })).sort(byUse),
    tasks: tasksOf(succeeded, marks),
    failedServers: failedServersOf(roster.calls, tools, marks),
    files: filesOf(succeeded.filter(({ call }) => call.file)),
    shells: shellsOf(succeeded, summaries, isOver),
    pullRequests: ofType(marks, 'pull-request').map(({ number, url }) => ({ number, url })),
    failures: repeated(
      roster.calls.filter(({ state }) => state === 'failed'),
      roster,
      ({ call }) => `${call.thread}:${call.signature}`,
    ),
    approvals: repeated(
      roster.calls.filter(({ answer }) => answer?.wasApproved),
      roster,
      ({ call }) => call.signature,
    ),
  };
}
