import * as z from 'zod/mini';
import { label } from '../../basics/excerpt.ts';
import { bulkOr, flag, maybe, nested, recordParser, text } from '../parsing/schema.ts';
import { readAnswer } from './answers.ts';
import { readMessage, wordsIn } from './messages.ts';
import { markOf, type RowReader } from './row.ts';

const parseUser = recordParser(() =>
  z.object({
    message: z.object({
      content: z.union([
        z.array(z.object({ type: text, text, tool_use_id: text, is_error: flag, content: bulkOr(nested) })),
        z.string(),
      ]),
    }),
    permissionMode: text,
    origin: maybe(z.object({ kind: text })),
    promptSource: text,
    isMeta: flag,
    isSynthetic: flag,
    isCompactSummary: flag,
  }),
);

/** A user row holds either the results of tool calls or a message. */
export const readUser: RowReader = (raw, row) => {
  const record = parseUser(raw);
  if (!record) return [];
  const { content } = record.message;
  const results = typeof content === 'string' ? [] : content.filter(({ type }) => type === 'tool_result');
  const message = () => ({
    text: wordsIn(content),
    sender: record.origin?.kind ?? undefined,
    isAutomatic: record.promptSource === 'system',
    isInjected: Boolean(record.isMeta || record.isSynthetic || record.isCompactSummary),
  });
  const events =
    results.length > 0
      ? results.flatMap(({ tool_use_id: callId, is_error: isError, content: body }) =>
          callId ? readAnswer(raw, { callId, isError: Boolean(isError), body }, row) : [],
        )
      : readMessage(message(), row);
  if (record.permissionMode) events.push(markOf(row, { type: 'mode', mode: label(record.permissionMode) }));
  return events;
};
