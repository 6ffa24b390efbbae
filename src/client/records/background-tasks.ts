// The client's tasks: subagents, shells and workflows. The agent's own to-do list is in `task-list.ts`.
import * as z from 'zod/mini';
import { label } from '../../basics/excerpt.ts';
import { flag, maybe, recordParser, text } from '../parsing/schema.ts';
import type { AgentNote, AgentState, Signal } from './events.ts';
import { excerptOf, factOf, type Position, type Row, type RowReader } from './row.ts';

const FINISHES = new Map<unknown, AgentState>([
  ['completed', 'completed'],
  ['done', 'completed'],
  ['result', 'completed'],
  ['failed', 'failed'],
  ['error', 'failed'],
  ['killed', 'stopped'],
  ['stopped', 'stopped'],
]);

const AGENT_TASKS = new Set(['local_agent', 'in_process_teammate', 'remote_agent']);

export const signalOf = (row: Row, taskId: string, state: AgentState, occasion = row.id): Signal =>
  factOf('signal', `${taskId}:${state}:${occasion}`, row, { taskId, state });

type NoteFields = Omit<AgentNote, 'kind' | 'id' | 'thread' | 'at' | 'seq' | 'stretch' | 'agentId' | 'witness'>;
/** As the record has them. */
type Raw<T> = { [Key in keyof T]: (NonNullable<T[Key]> extends string ? string : T[Key]) | null };

export function noteOf(
  row: Position,
  witness: AgentNote['witness'],
  agentId: string,
  fields: Raw<NoteFields>,
): AgentNote {
  const known = Object.entries(fields)
    .filter(([, value]) => value !== null && value !== undefined)
    .map(([key, value]) => [key, typeof value === 'string' ? label(value, 1000) : value]);
  return factOf('note', `${witness}:${agentId}`, row, { agentId, witness, ...Object.fromEntries(known) });
}

export function finishOf(row: Row, taskId: string, status: unknown, occasion?: string): Signal[] {
  const state = FINISHES.get(status);
  return state ? [signalOf(row, taskId, state, occasion)] : [];
}

/** From the client's summary of a background command, which ends with its exit code. */
export function exitCodeIn(summary: string | null | undefined): number | undefined {
  const code = /exit (?:code )?(\d{1,3})[).]?$/.exec(summary ?? '')?.[1];
  return code === undefined ? undefined : Number(code);
}

const parseTask = recordParser(() =>
  z.object({
    subtype: z.string(),
    task_id: z.string(),
    task_type: text,
    tool_use_id: text,
    parent_task_id: text,
    description: text,
    subagent_type: text,
    prompt: text,
    is_backgrounded: flag,
    ambient: flag,
    status: text,
    summary: text,
    patch: maybe(z.object({ status: text })),
    workflow_progress: maybe(z.array(z.object({ agentId: text, label: text, model: text, state: text }))),
  }),
);

/** A log's `task_started`, `task_progress`, `task_updated` and `task_notification`. */
export const readTask: RowReader = (raw, row) => {
  const task = parseTask(raw);
  if (!task) return [];
  if (task.subtype === 'task_started') {
    // The client's own chores are marked ambient, and so is a forked skill, which is named after its command.
    const isChore = task.ambient && !task.description?.startsWith('/');
    if (isChore || !AGENT_TASKS.has(task.task_type ?? '')) return [];
    const note = noteOf(row, 'task', task.task_id, {
      callId: task.tool_use_id,
      parentId: task.parent_task_id,
      type: task.subagent_type,
      description: task.description,
      brief: excerptOf(row, task.prompt),
      background: task.is_backgrounded,
    });
    return [note, signalOf(row, task.task_id, 'running')];
  }
  const workflowAgents = (task.workflow_progress ?? []).flatMap(({ agentId, label: description, model, state }) => {
    if (!agentId) return [];
    const fields = { type: 'workflow-subagent', description, resolvedModel: model };
    return [noteOf(row, 'task', agentId, { ...fields, workflow: task.task_id }), ...finishOf(row, agentId, state, '')];
  });
  const finishes = finishOf(row, task.task_id, task.status ?? task.patch?.status);
  return [...workflowAgents, ...finishes.map((signal) => ({ ...signal, exitCode: exitCodeIn(task.summary) }))];
};

const parseJournal = recordParser(() => z.object({ type: z.string(), agentId: z.string() }));

/** A line of a workflow's `journal.jsonl`, which is where its agents' finishes are. */
export const readJournal: RowReader = (raw, row) => {
  const entry = parseJournal(raw);
  return entry ? finishOf(row, entry.agentId, entry.type, 'journal') : [];
};

const parseMeta = recordParser(() =>
  z.object({
    agentType: text,
    description: text,
    toolUseId: text,
    parentAgentId: text,
    model: text,
    modelNotNamed: flag,
    requestShape: text,
    worktreePath: text,
    spawnedWithWorktree: flag,
    worktreeCleanlyRemoved: flag,
    finished: flag,
    name: text,
  }),
);

/** An `agent-<id>.meta.json`. `workflow` is the run whose folder holds it. */
export function readMeta(raw: unknown, agentId: string, workflow: string | undefined): AgentNote | undefined {
  const meta = parseMeta(raw);
  if (!meta) return undefined;
  return noteOf({ thread: agentId, at: 0, seq: 0 }, 'meta', agentId, {
    callId: meta.toolUseId,
    parentId: meta.parentAgentId,
    type: meta.agentType,
    description: meta.description,
    namedModel: meta.modelNotNamed ? undefined : meta.model,
    background: meta.requestShape === 'background',
    isolated: meta.spawnedWithWorktree ?? meta.worktreeCleanlyRemoved,
    worktreePath: meta.worktreePath,
    workflow,
    finished: meta.finished,
    name: meta.name,
  });
}
