// Older clients repeat a subagent's replies in its parent's transcript. Those stand in where its own file is missing.
import * as z from 'zod/mini';
import { anything, recordParser, text } from '../parsing/schema.ts';
import { noteOf } from './background-tasks.ts';
import type { Thread } from './events.ts';
import { factOf, type RowReader } from './row.ts';
import { readUsage } from './usage.ts';

const PREFIX = 'progress:';

/** The repeats have a thread of their own, so that they never mix with the replies in the subagent's file. */
export const progressThreadOf = (agentId: string): string => PREFIX + agentId;

export const isProgressThread = (thread: Thread): boolean => thread?.startsWith(PREFIX) === true;

const parseProgress = recordParser(() =>
  z.object({
    parentToolUseID: text,
    data: z.object({
      type: z.string(),
      agentId: text,
      message: z.object({ message: z.object({ id: z.string(), model: z.string(), usage: anything }) }),
    }),
  }),
);

export const readProgress: RowReader = (raw, row) => {
  const record = parseProgress(raw);
  if (record?.data.type !== 'agent_progress') return [];
  const { parentToolUseID: callId, data } = record;
  const { id, model, usage: rawUsage } = data.message.message;
  const [agentId, usage] = [data.agentId ?? callId, readUsage(rawUsage)];
  if (!agentId || !usage || model === '<synthetic>') return [];
  const thread = progressThreadOf(agentId);
  // Without a `stop`, since the output counts are placeholders.
  const reply = { model, usage, usesTool: true, endedAt: row.at, branch: row.branch };
  return [
    factOf('reply', PREFIX + id, { ...row, thread }, reply),
    { ...noteOf(row, 'task', agentId, { callId }), id: thread },
  ];
};
