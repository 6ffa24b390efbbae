import { byText, countWhile } from '../basics/lists.ts';
import { chooseModel, type ModelChoice } from '../config/model-choice.ts';
import type { Workspace } from '../config/workspace.ts';
import { type AgentNote, type AgentState, type Call, inOrder, type Mark, type Reply } from '../formats/events.ts';
import { isAlias, isNamedBy, sameModel } from '../models/identity.ts';
import { livesOf, type Stint } from './agent-state.ts';
import type { Facts } from './facts.ts';
import type { Member, Roster } from './roster.ts';

export interface ToolUse {
  readonly tool: string;
  readonly summary: string;
  readonly at: number;
  readonly state: 'running' | 'done' | 'failed' | 'denied';
}

export interface Subagent {
  readonly id: string;
  readonly parentId: string | null;
  readonly callId?: string;
  readonly type?: string;
  readonly description?: string;
  readonly model?: string;
  /** Every model that replied for it. */
  readonly models: readonly string[];
  readonly namedModel?: string;
  readonly choice: ModelChoice;
  readonly status: AgentState | 'lost';
  readonly background: boolean;
  readonly isolated: boolean;
  readonly worktreePath?: string;
  readonly startedAt: number;
  readonly stints: readonly Stint[];
  readonly lastAt: number;
  /** Whether its own file was read. */
  readonly onDisk: boolean;
  /** Whether the input would show each of its replies. */
  readonly showsAllReplies: boolean;
  readonly recentTools: readonly ToolUse[];
}

const RECENT_TOOLS = 12;

export function toolUseOf(facts: Facts, { id, tool, summary, at }: Call): ToolUse {
  const outcome = facts.answer.get(id)?.outcome;
  const failed = outcome === 'failed' || outcome === 'interrupted';
  return {
    tool,
    summary,
    at,
    state: facts.refusal.has(id) ? 'denied' : !outcome ? 'running' : failed ? 'failed' : 'done',
  };
}

interface Context {
  readonly facts: Facts;
  readonly roster: Roster;
  readonly marks: readonly Mark[];
  readonly repliesBy: ReadonlyMap<string | null | undefined, readonly Reply[]>;
  readonly callsBy: ReadonlyMap<string | null | undefined, readonly Call[]>;
  readonly work: readonly Reply[];
  readonly mainModel: string | undefined;
  readonly version: string | undefined;
  readonly workspace: Workspace | undefined;
}

/** Settings may have changed since the run, so their account stands only if it gives the model that replied. */
function confirmed(choice: ModelChoice, model: string | undefined, parentModel: string | undefined): ModelChoice {
  if (!model || (choice.model && isNamedBy(choice.model, model))) return choice;
  if (choice.source === 'inherited' && parentModel && sameModel(parentModel, model)) return choice;
  return { chain: choice.chain, source: 'unknown' };
}

export function subagentsOf(context: Context): Subagent[] {
  const { facts, roster, repliesBy, callsBy, work, version, workspace } = context;
  const lifeOf = livesOf(facts, roster, context.marks);

  const describe = (member: Member): Subagent => {
    const { id, call, notes, extents } = member;
    const noted = <Key extends keyof AgentNote>(key: Key) => notes.find((note) => note[key] !== undefined)?.[key];
    const launch = call?.launch;
    const replies = repliesBy.get(id) ?? [];
    const { state, stints, lastAt } = lifeOf(member, replies.at(-1));
    const startedAt = stints[0]?.from ?? 0;

    const parent = noted('parentId') ?? call?.thread;
    const parentId = parent === undefined ? null : (roster.agentOf(parent) ?? null);
    const type = launch?.type ?? (launch?.name ? undefined : noted('type')) ?? (launch && 'general-purpose');
    const model = replies.at(-1)?.model ?? noted('resolvedModel');
    const fromMeta = noted('namedModel');
    const namedModel = launch
      ? launch.model
      : fromMeta && (isAlias(fromMeta) || noted('workflow'))
        ? fromMeta
        : undefined;
    const launchedAt = call ?? { id, at: startedAt, seq: Infinity };
    const mainModel = work[countWhile(work, (reply) => inOrder(reply, launchedAt) <= 0) - 1]?.model;
    const predicted = chooseModel({ type, namedModel, mainModel: mainModel ?? context.mainModel, version }, workspace);

    const ownFolder = extents
      .map(({ firstCwd }) => firstCwd)
      .find((cwd) => cwd?.includes(`/worktrees/agent-${id.slice(0, 8)}`));
    const worktreePath = noted('worktreePath') ?? ownFolder;
    const background =
      notes.some((note) => note.background) || facts.answer.get(call?.id ?? '')?.outcome === 'launched';
    const onDisk = extents.some((extent) => extent.onDisk);
    return {
      id,
      parentId,
      callId: call?.id,
      type,
      description: launch?.description ?? noted('description'),
      model,
      models: [...new Set(replies.map((reply) => reply.model))],
      namedModel,
      choice: confirmed(predicted, model, parentId ? repliesBy.get(parentId)?.at(-1)?.model : undefined),
      status: state,
      background,
      isolated: Boolean(launch?.isolated || noted('isolated') || worktreePath),
      worktreePath,
      startedAt,
      stints,
      lastAt,
      onDisk,
      // A log prints all of a background agent's replies, but only at the first level.
      showsAllReplies: onDisk || (background && parentId === null && replies.length > 0),
      recentTools: (callsBy.get(id) ?? []).slice(-RECENT_TOOLS).map((made) => toolUseOf(facts, made)),
    };
  };
  return roster.members.map(describe).sort((a, b) => a.startedAt - b.startedAt || byText(a.id, b.id));
}

/** What still ran when its session ended will never report. */
export const lose = (agent: Subagent): Subagent =>
  agent.status === 'running'
    ? {
        ...agent,
        status: 'lost',
        stints: agent.stints.map(({ from, to }) => ({ from, to: to ?? Math.max(from, agent.lastAt) })),
      }
    : agent;
