// The result of a tool call. An ordinary subagent's file has only its text, and other files a structured form too.

import * as z from 'zod/mini';
import { label } from '../../basics/excerpt.ts';
import { sum } from '../../basics/lists.ts';
import { fingerprint } from '../../basics/plain.ts';
import { bytesOf, isStandIn, openingOf, textOfBulk } from '../parsing/bulk.ts';
import { amount, bulk, bulkOr, flag, maybe, nested, type Parsed, recordParser, text } from '../parsing/schema.ts';
import { finishOf, noteOf, signalOf } from './background-tasks.ts';
import { whyNotRun } from './denials.ts';
import { withAwaited } from './effects.ts';
import type { Answer, Event, LineCounts } from './events.ts';
import { pullRequestOf } from './pull-requests.ts';
import { excerptOf, factOf, markOf, type Row } from './row.ts';
import { tasksInResult } from './task-list.ts';

interface ResultBlock {
  readonly callId: string;
  readonly isError: boolean;
  readonly body: unknown;
}

const parseResultRow = recordParser(() =>
  z.object({
    toolUseResult: nested,
    tool_use_result: nested,
    toolEndsTurn: flag,
    permissionDecision: maybe(z.object({ decision: text, source: text, ruleSource: text })),
  }),
);

const parseOutcome = recordParser(() =>
  z.object({
    status: text,
    agentId: text,
    agent_id: text,
    agentType: text,
    name: text,
    background: flag,
    tmux_pane_id: text,
    is_splitpane: flag,
    resolvedModel: text,
    worktreePath: text,
    resumedAgentId: text,
    taskId: text,
    runId: text,
    task_id: text,
    task_type: text,
    task: maybe(z.object({ id: text, task_id: text, status: text, exitCode: amount })),
    backgroundTaskId: text,
    timeoutMs: amount,
    shell_id: text,
    success: flag,
    bashEditDiff: maybe(z.object({ changedFiles: z.array(z.unknown()) })),
    gitOperation: maybe(
      z.object({
        commit: maybe(z.object({ sha: text, branch: text })),
        pr: maybe(z.object({ number: amount, url: text })),
      }),
    ),
  }),
);
type Outcome = Partial<Parsed<typeof parseOutcome>>;

const parseAgentAnswer = recordParser(() =>
  z.object({ content: z.array(z.object({ text })), harnessNoteCount: amount }),
);

/** The client's own notes come before the subagent's words. */
function agentAnswerIn(structured: object): string | null | undefined {
  const result = parseAgentAnswer(structured);
  return result?.content[result.harnessNoteCount ?? 0]?.text;
}

const parseEdit = recordParser(() =>
  z.object({ type: text, content: text, structuredPatch: z.array(z.object({ lines: z.array(z.string()) })) }),
);

const parseBody = recordParser(() => z.object({ body: bulkOr(z.array(z.object({ type: text, text: bulk }))) }));

/** About what the largest image takes of the context, in bytes of text. */
const IMAGE_SIZE = 6000;
/** How much of a result's text is read. A denial's cause may follow a long command. */
const OPENING = { failed: 20_000, plain: 160, structured: 20 };
const LAUNCHED = /^(Async agent launched|Spawned successfully|Fork started|Skill "[^"]*" launched \(forked)/;
const SHELL_STARTED = /^(?:Command [^\n]*background[^\n]*[ (]ID: |Monitor started \(task )([\w-]+)/;
const SERVER_LOST = /^(Error: )?((MCP error -32000: )?Connection closed|MCP server "[^"]*" is not connected)/;
const TASK_CREATED = /^Task #(\w+) created/;

interface Content {
  readonly opening: string;
  readonly size?: number;
  readonly wholeText: () => string;
}

function contentOf(result: ResultBlock, openingLength: number, { depth }: Row): Content {
  const body = parseBody(result)?.body;
  const blocks = Array.isArray(body) ? body : [{ type: 'text', text: body }];
  const first = blocks[0]?.text;
  return {
    opening: first ? openingOf(first, openingLength) : '',
    wholeText: () => blocks.map(({ text }) => (text ? textOfBulk(text) : '')).join('\n'),
    size:
      depth === 'counts'
        ? undefined
        : sum(blocks, ({ type, text }) => (text ? bytesOf(text) : type === 'image' ? IMAGE_SIZE : 0)),
  };
}

const linesIn = (content: string) => (content === '' ? 0 : content.replace(/\n$/, '').split('\n').length);

function linesChanged(structured: object): LineCounts | undefined {
  const edit = 'structuredPatch' in structured ? parseEdit(structured) : undefined;
  if (!edit) return undefined;
  // A new file has no patch.
  if (edit.type === 'create') return { added: linesIn(edit.content ?? ''), removed: 0 };
  const marked = (sign: string) =>
    sum(edit.structuredPatch, ({ lines }) => lines.filter((line) => line.startsWith(sign)).length);
  return { added: marked('+'), removed: marked('-') };
}

function aboutTasks(structured: object, outcome: Outcome, callId: string, launched: boolean, row: Row): Event[] {
  const events: Event[] = [];
  const { agentId, agentType: type, name, resolvedModel, worktreePath, task } = outcome;
  const ownSession = outcome.is_splitpane || outcome.tmux_pane_id?.startsWith('%') || undefined;
  const id = agentId ?? (ownSession && outcome.agent_id);
  if (id && outcome.status) {
    const answer = excerptOf(row, agentAnswerIn(structured));
    const fields = { callId, type, name, resolvedModel, worktreePath, ownSession, background: launched, answer };
    events.push(noteOf(row, 'result', id, fields));
  }
  // The results of TaskStop, of its forerunner KillShell, and of TaskOutput.
  if (outcome.shell_id) events.push(signalOf(row, outcome.shell_id, 'stopped'));
  if (outcome.task_id && outcome.task_type) events.push(signalOf(row, outcome.task_id, 'stopped'));
  if (task?.task_id) {
    const exitCode = task.exitCode ?? undefined;
    events.push(...finishOf(row, task.task_id, task.status).map((signal) => ({ ...signal, exitCode })));
  }
  return events;
}

/** What every answer has, however its call ended. */
type Common = Pick<Answer, 'size' | 'source' | 'wasApproved'>;

function readSuccess(
  structured: object | undefined,
  callId: string,
  common: Common,
  { opening, wholeText }: Content,
  row: Row,
): [Answer, ...Event[]] {
  const outcome: Outcome = (structured && parseOutcome(structured)) || {};
  const { status, taskId, runId, gitOperation } = outcome;
  const launched = status ? /_(launched|spawned)$/.test(status) || outcome.background === true : LAUNCHED.test(opening);
  const commit = gitOperation?.commit;
  const monitorId = typeof outcome.timeoutMs === 'number' ? taskId : undefined;
  const done: Answer = {
    kind: 'answer',
    id: callId,
    thread: row.thread,
    at: row.at,
    seq: row.seq,
    stretch: row.stretch,
    size: common.size,
    source: common.source,
    wasApproved: common.wasApproved,
    outcome: launched ? 'launched' : 'done',
    lines: structured && linesChanged(structured),
    changedFiles: outcome.bashEditDiff?.changedFiles.length ? true : undefined,
    hadNoEffect: outcome.success === false || undefined,
    tasks: tasksInResult(structured, opening, wholeText),
    wakes: outcome.resumedAgentId ?? undefined,
    workflow: taskId && runId ? { taskId, runId } : undefined,
    shellId: outcome.backgroundTaskId ?? monitorId ?? (structured ? undefined : SHELL_STARTED.exec(opening)?.[1]),
    taskId: outcome.task?.id ?? (structured ? undefined : TASK_CREATED.exec(opening)?.[1]),
    commit: commit
      ? { sha: label(commit.sha ?? ''), branch: commit.branch ? label(commit.branch) : undefined }
      : undefined,
  };
  if (!structured) return [done, ...polledFinish(opening, row)];
  return [
    done,
    ...aboutTasks(structured, outcome, callId, launched, row),
    ...pullRequestOf(row, gitOperation?.pr?.number, gitOperation?.pr?.url),
  ];
}

const POLLED =
  /^<retrieval_status>success<\/retrieval_status>\s*<task_id>([\w-]+)<\/task_id>\s*<task_type>\w+<\/task_type>\s*<status>(\w+)</;

/** TaskOutput's result, where only its text is recorded. */
function polledFinish(opening: string, row: Row): Event[] {
  const [, taskId, status] = POLLED.exec(opening) ?? [];
  return taskId ? finishOf(row, taskId, status) : [];
}

function readFailure(raw: unknown, callId: string, common: Common, message: string, row: Row): [Answer, ...Event[]] {
  const notRun = whyNotRun(raw, callId, message);
  const stopped = notRun === 'interrupted' || notRun?.cause === 'person';
  const [told = '', exitCode] = /^(?:Error: )?Exit code (\d{1,3})\b/.exec(message) ?? [];
  const failed: Answer = factOf('answer', callId, row, {
    outcome: stopped ? 'interrupted' : 'failed',
    error: label(message.slice(told.length).replace(/<\/?tool_use_error>/g, ''), 160),
    errorHash: fingerprint(message.replace(/\d+/g, '')),
    exitCode: exitCode === undefined ? undefined : Number(exitCode),
    lostServer: SERVER_LOST.test(message) || undefined,
    ...common,
  });
  return typeof notRun === 'object' ? [failed, factOf('refusal', callId, row, notRun)] : [failed];
}

export function readAnswer(raw: unknown, result: ResultBlock, row: Row): Event[] {
  const { callId, isError } = result;
  const record = parseResultRow(raw);
  const { decision, source, ruleSource } = record?.permissionDecision ?? {};
  const given: unknown = record?.toolUseResult ?? record?.tool_use_result;
  const structured = typeof given === 'object' && given !== null && !isStandIn(given) ? given : undefined;
  const content = contentOf(result, OPENING[isError ? 'failed' : structured ? 'structured' : 'plain'], row);
  const wasApproved = (decision === 'accept' && source === 'user_temporary') || undefined;
  const common = { size: content.size, source: row.source, wasApproved };
  const [answer, ...others] = isError
    ? readFailure(raw, callId, common, content.opening, row)
    : readSuccess(structured, callId, common, content, row);
  const events = [withAwaited(answer, raw, content.wholeText, row), ...others];
  if (isError) return events;
  if (record?.toolEndsTurn) events.push(markOf(row, { type: 'turn-end', hasSucceeded: true }));
  // An ask rule that the person approved has a `ruleSource` too.
  if (source === 'config' && ruleSource === 'projectSettings')
    events.push(markOf(row, { type: 'project-rule-applied' }, ''));
  return events;
}
