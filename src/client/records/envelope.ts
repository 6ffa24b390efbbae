// The fields that a record of any type may have.
import * as z from 'zod/mini';
import { flag, maybe, type Parsed, recordParser, text } from '../parsing/schema.ts';
import type { Origin } from './events.ts';

export const parseEnvelope = recordParser(() =>
  z.object({
    type: z.string(),
    subtype: text,
    uuid: text,
    parentUuid: text,
    leafUuid: text,
    timestamp: text,
    written_at: text,
    sessionId: text,
    session_id: text,
    requestSessionId: text,
    forkedFrom: maybe(z.object({ sessionId: text })),
    sessionKind: text,
    operation: text,
    isSidechain: flag,
    agentId: text,
    agent_id: text,
    parent_tool_use_id: text,
    cwd: text,
    gitBranch: text,
    version: text,
    claude_code_version: text,
  }),
);
export type Envelope = Parsed<typeof parseEnvelope>;

export function originOf({ type, subtype, sessionId, session_id, leafUuid }: Envelope): Origin | undefined {
  // These two name no session, and a transcript may hold nothing else.
  if (sessionId || (type === 'summary' && leafUuid) || type === 'file-history-snapshot') return 'transcript';
  return session_id || (type === 'result' && subtype) || subtype === 'init' || type === 'crewtop' ? 'log' : undefined;
}
