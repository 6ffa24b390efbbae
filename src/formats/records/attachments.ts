// The small records of a transcript: attachments, the queue, titles and the permission mode.
import * as z from 'zod/mini';
import { label } from '../../basics/plain.ts';
import { amount, maybe, recordParser, text } from '../schema.ts';
import { markOf, type RowReader } from './row.ts';
import { readNotifications } from './tasks.ts';

const parseAttachment = recordParser(() =>
  z.object({
    attachment: z.object({
      type: z.string(),
      prompt: text,
      maxTurns: amount,
      identity: maybe(z.object({ modelId: text })),
      context: maybe(z.object({ gitStatus: text })),
    }),
  }),
);

export const readAttachment: RowReader = (raw, row) => {
  const attachment = parseAttachment(raw)?.attachment;
  switch (attachment?.type) {
    case 'queued_command':
      return readNotifications(attachment.prompt ?? '', row);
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
    default:
      return [];
  }
};

const parseSundry = recordParser(() =>
  z.object({ content: text, permissionMode: text, summary: text, aiTitle: text, customTitle: text }),
);

export const readQueue: RowReader = (raw, row) => readNotifications(parseSundry(raw)?.content ?? '', row);

export const readPermissionMode: RowReader = (raw, row) => {
  const mode = parseSundry(raw)?.permissionMode;
  return mode ? [markOf(row, { type: 'mode', mode: label(mode) })] : [];
};

export const readTitle: RowReader = (raw, row) => {
  const record = parseSundry(raw);
  const titles = [record?.summary, record?.aiTitle, record?.customTitle];
  const rank = titles.findLastIndex(Boolean);
  const title = label(titles[rank] ?? '');
  return title ? [markOf(row, { type: 'title', text: title, rank }, title)] : [];
};
