import * as z from 'zod/mini';
import { fingerprint, label } from '../../basics/plain.ts';
import { type Event, MAIN } from '../events.ts';
import { anything, flag, maybe, type Parsed, recordParser, text } from '../schema.ts';
import { whyNotRun } from './denials.ts';
import { factOf, markOf, type Row, type RowReader } from './row.ts';
import { isNotification, noteOf, readNotifications, signalOf } from './tasks.ts';

const parseUser = recordParser(() =>
  z.object({
    message: z.object({
      content: z.union([
        z.array(z.object({ type: text, text, tool_use_id: text, is_error: flag, content: anything })),
        z.string(),
      ]),
    }),
    toolUseResult: anything,
    tool_use_result: anything,
    permissionDecision: maybe(z.object({ decision: text, ruleSource: text })),
    permissionMode: text,
    origin: maybe(z.object({ kind: text })),
    isMeta: flag,
    isSynthetic: flag,
    isCompactSummary: flag,
  }),
);
type User = Parsed<typeof parseUser>;
type Block = Exclude<User['message']['content'], string>[number];

const parseOutcome = recordParser(() =>
  z.object({
    status: text,
    agentId: text,
    agentType: text,
    resolvedModel: text,
    worktreePath: text,
    resumedAgentId: text,
    taskId: text,
    runId: text,
    task_id: text,
    task_type: text,
  }),
);

const parseTextBlocks = recordParser(() => z.array(z.object({ text })));
const leadingText = (content: unknown) =>
  typeof content === 'string' ? content : (parseTextBlocks(content)?.[0]?.text ?? '');

/** A subagent's own file has no structured results, so a launch from there is known by its first words. */
const LAUNCHED = /^(Async agent launched|Spawned successfully|Fork started)/;

function readFailure(raw: unknown, callId: string, message: string, row: Row): Event[] {
  const notRun = whyNotRun(raw, callId, message);
  const stopped = notRun === 'interrupted' || notRun?.cause === 'person';
  const answer = { ...factOf('answer', callId, row), outcome: stopped ? 'interrupted' : 'failed' } as const;
  return typeof notRun === 'object' ? [answer, { ...factOf('refusal', callId, row), ...notRun }] : [answer];
}

// Of a successful result's text this may use the first few words only: `abridge.ts` drops the rest unread.
function readSuccess(record: User, callId: string, message: string, row: Row): Event[] {
  const structured = record.toolUseResult ?? record.tool_use_result;
  const outcome = typeof structured === 'object' ? parseOutcome(structured) : undefined;
  const launched = outcome?.status ? /_(launched|spawned)$/.test(outcome.status) : LAUNCHED.test(message);
  const events: Event[] = [
    {
      kind: 'answer',
      id: callId,
      thread: row.thread,
      at: row.at,
      seq: row.seq,
      outcome: launched ? 'launched' : 'done',
      wakes: outcome?.resumedAgentId ?? undefined,
      workflow: outcome?.taskId && outcome.runId ? { taskId: outcome.taskId, runId: outcome.runId } : undefined,
    },
  ];
  if (outcome?.agentId && outcome.status) {
    const { agentId, agentType: type, resolvedModel, worktreePath } = outcome;
    const fields = { callId, type, resolvedModel, worktreePath, background: launched };
    events.push(noteOf(row, 'result', agentId, fields));
  }
  if (outcome?.task_id && outcome.task_type) events.push(signalOf(row, outcome.task_id, 'stopped'));
  if (record.permissionDecision?.ruleSource === 'projectSettings') {
    events.push(markOf(row, { type: 'project-rule-applied' }, ''));
  }
  return events;
}

function readResult(raw: unknown, record: User, block: Block, row: Row): Event[] {
  if (!block.tool_use_id) return [];
  const message = leadingText(block.content);
  return block.is_error
    ? readFailure(raw, block.tool_use_id, message, row)
    : readSuccess(record, block.tool_use_id, message, row);
}

export function readCommand(message: string, row: Row): Event[] {
  const name = /^\s*(?:<command-message>[^<]*<\/command-message>\s*)?<command-name>\/?([^<]*)</.exec(message)?.[1];
  if (name) return [markOf(row, { type: 'command', name: label(name) })];
  return message.startsWith('<local-command-stdout>Set model to')
    ? [markOf(row, { type: 'command', name: 'model' })]
    : [];
}

function readMessage(record: User, message: string, row: Row): Event[] {
  if (message.startsWith('[Request interrupted')) return [markOf(row, { type: 'interrupt' })];
  if (isNotification(message) && record.origin?.kind !== 'human') {
    return [...readNotifications(message, row), markOf(row, { type: 'prompt', text: '', automatic: true })];
  }
  if (row.thread !== MAIN) {
    if (record.origin?.kind === 'coordinator') return [signalOf(row, row.thread, 'running')];
    if (!row.opensThread) return [];
    return [markOf(row, { type: 'brief', hash: fingerprint(message), warmUp: message === 'Warmup' }, row.thread)];
  }
  if (record.isMeta || record.isSynthetic || record.isCompactSummary) return [];
  if (/^\s*<(command|local-command|bash)-/.test(message)) return readCommand(message, row);
  return [markOf(row, { type: 'prompt', text: label(message, 80), automatic: false })];
}

export const readUser: RowReader = (raw, row) => {
  const record = parseUser(raw);
  if (!record) return [];
  const { content } = record.message;
  const results = typeof content === 'string' ? [] : content.filter(({ type }) => type === 'tool_result');
  const events =
    results.length > 0
      ? results.flatMap((block) => readResult(raw, record, block, row))
      : readMessage(record, typeof content === 'string' ? content : (content.find((b) => b.text)?.text ?? ''), row);
  if (record.permissionMode) events.push(markOf(row, { type: 'mode', mode: label(record.permissionMode) }));
  return events;
};
