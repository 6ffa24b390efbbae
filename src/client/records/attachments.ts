// A transcript's `attachment` rows: what the client adds to the conversation by itself.
import * as z from 'zod/mini';
import { label } from '../../basics/excerpt.ts';
import { amount, flag, maybe, type Parsed, recordParser, text } from '../parsing/schema.ts';
import { type Event, MAIN } from './events.ts';
import { readHookAttachment } from './hooks.ts';
import { typedPromptOf, wordsIn } from './messages.ts';
import { isNotification, readNotifications } from './notifications.ts';
import { markOf, type Row, type RowReader } from './row.ts';
import { readTaskReminder } from './task-list.ts';

const parseAttachment = recordParser(() =>
  z.object({
    attachment: z.object({
      type: z.string(),
      prompt: maybe(z.union([z.string(), z.array(z.object({ text }))])),
      commandMode: text,
      isMeta: flag,
      origin: maybe(z.object({ kind: text })),
      available: flag,
      maxTurns: amount,
      identity: maybe(z.object({ modelId: text })),
      context: maybe(z.object({ gitStatus: text })),
      failedMcpServers: maybe(z.array(z.object({ name: z.string(), error: text, errorCode: text }))),
      pendingMcpServers: maybe(z.array(z.string())),
    }),
  }),
);
type Attachment = Parsed<typeof parseAttachment>['attachment'];

/** What arrived in the middle of a turn: a task's notification, or words that the person typed. */
function readQueued({ prompt: content, commandMode, origin, isMeta }: Attachment, row: Row): Event[] {
  if (!content) return [];
  const prompt = wordsIn(content);
  if (isNotification(prompt)) return readNotifications(prompt, row);
  const isTyped = commandMode === 'prompt' && !isMeta && row.thread === MAIN && (origin?.kind ?? 'human') === 'human';
  return isTyped ? [typedPromptOf(row, prompt)] : [];
}

function readServers({ failedMcpServers, pendingMcpServers }: Attachment, row: Row): Event[] {
  if (!failedMcpServers || row.thread !== MAIN) return [];
  const failed = failedMcpServers.map(({ name, error, errorCode }) => ({
    server: label(name),
    text: label(error ?? errorCode ?? ''),
  }));
  return [markOf(row, { type: 'mcp-servers', failed, pending: (pendingMcpServers ?? []).map((name) => label(name)) })];
}

export const readAttachment: RowReader = (raw, row) => {
  const attachment = parseAttachment(raw)?.attachment;
  switch (attachment?.type) {
    case 'queued_command':
      return readQueued(attachment, row);
    case 'max_turns_reached':
      return [
        markOf(row, { type: 'failure', text: `Reached maximum number of turns (${attachment.maxTurns ?? '?'})` }),
      ];
    case 'plan_mode':
    case 'plan_mode_exit':
      return [markOf(row, { type: 'command', name: 'plan' })];
    case 'model': {
      const model = attachment.identity?.modelId;
      return model ? [markOf(row, { type: 'request', model: label(model), opensTurn: false })] : [];
    }
    case 'session_context': {
      const commit = /Recent commits:\n([0-9a-f]{7})/.exec(attachment.context?.gitStatus ?? '')?.[1];
      return commit ? [markOf(row, { type: 'git-head', commit })] : [];
    }
    case 'task_reminder':
      return readTaskReminder(raw, row);
    case 'advisor_tool':
      return attachment.available ? [markOf(row, { type: 'advisor-offered' }, '')] : [];
    case 'deferred_tools_delta':
      return readServers(attachment, row);
    default:
      return attachment?.type.startsWith('hook_') ? readHookAttachment(raw, row) : [];
  }
};
