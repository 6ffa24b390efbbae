import { byText, groupBy, unique } from '../../basics/lists.ts';
import type { ConversationText } from '../../basics/private-text.ts';
import { reuser } from '../../basics/reuse.ts';
import { isAlias } from '../../client/models/identity.ts';
import {
  type AgentNote,
  type AgentState,
  type Excerpt,
  MAIN,
  type Mark,
  type Place,
} from '../../client/records/events.ts';
import type { ModelChoice } from '../../client/settings/model-choice.ts';
import { lastOf } from '../summaries/reply-groups.ts';
import type { Summaries } from '../summaries/summariser.ts';
import type { Summary } from '../summaries/summary.ts';
import type { ToolCall } from '../summaries/tool-calls.ts';
import { openCallsOf } from '../work/open-calls.ts';
import { livesOf, type Stint } from './agent-state.ts';
import { ofType } from './marks.ts';
import type { Member, Roster } from './roster.ts';
import { endsTurn } from './status.ts';
import { type ModelContext, modelChoicesIn } from './subagent-model.ts';

interface ToolUse {
  readonly tool: string;
  readonly summary: ConversationText;
  readonly at: number;
  readonly state: 'running' | 'done' | 'failed' | 'denied';
}

export interface Subagent {
  readonly id: string;
  readonly parentId: string | null;
  readonly callId?: string;
  readonly type?: string;
  readonly description?: ConversationText;
  readonly brief?: Excerpt;
  /** The last that it gave. */
  readonly answer?: Excerpt;
  readonly effort?: string;
  readonly model?: string;
  /** Every model that replied for it. */
  readonly models: readonly string[];
  readonly namedModel?: string;
  readonly choice: ModelChoice;
  readonly status: AgentState | 'lost';
  readonly background: boolean;
  /** It asked for a worktree, or was given one. */
  readonly isolated: boolean;
  /** Its rows carry the session's own folder, so it has no worktree, whatever it asked for. */
  readonly sharesCheckout: boolean;
  readonly worktreePath?: string;
  /** The run or task id of the workflow that launched it. */
  readonly workflow?: string;
  /** A teammate that runs as a client of its own. */
  readonly ownSession: boolean;
  /** Where its launch stands in its parent's thread. */
  readonly launch?: Place;
  readonly startedAt: number;
  readonly stints: readonly Stint[];
  readonly lastAt: number;
  /** Whether its own file was read. */
  readonly onDisk: boolean;
  /** It has completed, but its file stops before its last reply. */
  readonly isCutShort: boolean;
  /** Whether the input would show each of its replies. */
  readonly showsAllReplies: boolean;
  /** Whether its last reply ends its turn. A finish is often recorded before that reply is. */
  readonly hasSignedOff: boolean;
  /** The call that it is on, or else its last. */
  readonly current?: ToolUse;
}

const USE_STATES = {
  open: 'running',
  done: 'done',
  launched: 'done',
  failed: 'failed',
  interrupted: 'failed',
  denied: 'denied',
} as const;

const toolUseOf = ({ call: { tool, summary, at }, state }: ToolCall): ToolUse => ({
  tool,
  summary,
  at,
  state: USE_STATES[state],
});

/** A subagent may end its work with a call to one of these, and no reply after it. */
const CLOSING_TOOLS = new Set(['SubagentHandback', 'StructuredOutput', 'SendMessage']);

function stopsMidWork({ groups, notableCalls }: Summary): boolean {
  const [group, made] = [groups.at(-1), notableCalls.at(-1)];
  if (!group) return true;
  return made !== undefined && made.call.seq >= lastOf(group).seq && !CLOSING_TOOLS.has(made.call.tool);
}

/** `marks` are the subagent's own. A message or a Stop hook sets it to work again. */
function hasSignedOff({ groups }: Summary, marks: readonly Mark[]): boolean {
  const group = groups.at(-1);
  if (!group) return false;
  const reply = lastOf(group);
  const since = ofType(marks, 'prompt', 'sent-back', 'turn-end').findLast((mark) => mark.seq > reply.seq);
  return since ? since.type === 'turn-end' : endsTurn(reply);
}

/** Its latest reply that calls no tool, unless it handed its answer back through a tool. */
function answerIn({ groups, notableCalls }: Summary, hasFinished: boolean): Excerpt | undefined {
  // A log gives no reason for a reply's end, and its text may be the start of one that calls a tool.
  const closing = groups
    .map(lastOf)
    .findLast(({ words, usesTool, stop }) => words && !usesTool && (stop || hasFinished));
  return notableCalls.findLast(({ call }) => call.handback)?.call.handback ?? closing?.words;
}

interface Context extends ModelContext {
  readonly summaries: Summaries;
  readonly roster: Roster;
}

const reuseSubagents = reuser<readonly Subagent[]>();

/** The same list for as long as only the main thread works. */
export function subagentsOf(context: Context): readonly Subagent[] {
  const { summaries, roster, work, mainModel, version, workspace } = context;
  const session = summaries.extents.find(({ thread }) => thread === MAIN);
  const hasOneModel = work.every(({ first }) => first.model === mainModel);
  const inputs = [
    ...[summaries.signals, summaries.totals, session?.firstCwd, session?.cwd, mainModel, version],
    ...Object.values(workspace ?? {}),
    ...(hasOneModel ? [] : work.map(({ first }) => first)),
  ];
  return reuseSubagents(roster.members, inputs, () => describeAll(context));
}

function describeAll(context: Context): Subagent[] {
  const { summaries, roster } = context;
  const lifeOf = livesOf(summaries, roster);
  const choiceOf = modelChoicesIn(context);
  const session = summaries.extents.find(({ thread }) => thread === MAIN);
  const marksOf = groupBy(summaries.marks, ({ thread }) => roster.agentOf(thread));

  const describe = (member: Member): Subagent => {
    const { id, launchedBy, notes, extents } = member;
    const noted = <Key extends keyof AgentNote>(key: Key) => notes.find((note) => note[key] !== undefined)?.[key];
    const call = launchedBy?.call;
    const launch = call?.launch;
    const summary = roster.summaryOf(id);
    const lastGroup = summary.groups.at(-1);
    const lastReply = lastGroup && lastOf(lastGroup);
    const marks = marksOf.get(id) ?? [];
    const signedOff = hasSignedOff(summary, marks);
    const { state, stints, lastAt, answer: reported } = lifeOf(member, signedOff);
    const [briefed] = ofType(marks, 'brief');
    const startedAt = stints[0]?.from ?? 0;

    const parentId = roster.agentOf(noted('parentId') ?? call?.thread ?? MAIN) ?? MAIN;
    const type = launch?.type ?? (launch?.name ? undefined : noted('type')) ?? (launch && 'general-purpose');
    const model = lastReply?.model ?? noted('resolvedModel');
    const inMeta = noted('namedModel');
    const askedInMeta = inMeta && (isAlias(inMeta) || noted('workflow')) ? inMeta : undefined;
    const namedModel = launch ? launch.model : askedInMeta;
    const parentModel = parentId ? roster.summaryOf(parentId).groups.at(-1)?.first.model : undefined;
    const place = call ?? { thread: id, at: startedAt, seq: Infinity };

    const ownFolder = extents
      .map(({ firstCwd }) => firstCwd)
      .find((cwd) => cwd?.includes(`/worktrees/agent-${id.slice(0, 8)}`));
    const worktreePath = noted('worktreePath') ?? ownFolder;
    const background = notes.some((note) => note.background) || launchedBy?.state === 'launched';
    const onDisk = extents.some((extent) => extent.onDisk);
    const isCutShort = onDisk && state === 'completed' && stopsMidWork(summary);
    const made = openCallsOf(summary)[0] ?? summary.notableCalls.at(-1);
    return {
      id,
      parentId,
      callId: call?.id,
      type,
      description: launch?.description ?? noted('description'),
      brief: launch?.brief ?? noted('brief') ?? (briefed && { text: briefed.text, source: briefed.source }),
      answer: answerIn(summary, state !== 'running') ?? reported ?? noted('answer'),
      effort: lastReply?.effort,
      model,
      models: unique(summary.groups.map(({ first }) => first.model)),
      namedModel,
      choice: choiceOf({ type, namedModel, place, model, parentModel }),
      status: state,
      background,
      isolated: Boolean(launch?.isolated || noted('isolated') || worktreePath),
      sharesCheckout:
        !worktreePath &&
        extents.some(({ firstCwd }) => firstCwd && [session?.firstCwd, session?.cwd].includes(firstCwd)),
      worktreePath,
      workflow: noted('workflow'),
      ownSession: Boolean(noted('ownSession')) && !onDisk,
      launch: call && { thread: call.thread, at: call.at, seq: call.seq },
      startedAt,
      stints,
      lastAt,
      onDisk,
      // A log prints all of a background agent's replies, but only at the first level.
      showsAllReplies: onDisk
        ? !isCutShort
        : background && parentId === MAIN && extents.length > 0 && lastReply !== undefined,
      isCutShort,
      hasSignedOff: signedOff,
      current: made && toolUseOf(made),
    };
  };
  return roster.members.map(describe).sort((a, b) => a.startedAt - b.startedAt || byText(a.id, b.id));
}

/** What still ran when its session ended will never report. */
export const markLostIfRunning = (agent: Subagent): Subagent =>
  agent.status === 'running'
    ? {
        ...agent,
        status: 'lost',
        stints: agent.stints.map(({ from, to }) => ({ from, to: to ?? Math.max(from, agent.lastAt) })),
      }
    : agent;
