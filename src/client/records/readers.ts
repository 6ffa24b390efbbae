// Which reader takes each type of record.
import * as z from 'zod/mini';
import { recordParser } from '../parsing/schema.ts';
import { readAssistant } from './assistant.ts';
import { readAttachment } from './attachments.ts';
import { readCallStart } from './calls.ts';
import { readHookEnding } from './hooks.ts';
import { readRateLimit } from './limits.ts';
import { readQueue } from './notifications.ts';
import { readPullRequestLink } from './pull-requests.ts';
import { markOf, type RowReader } from './row.ts';
import { readPermissionMode, readTitle } from './session-state.ts';
import { readStopRecord } from './stop-record.ts';
import { readSystem } from './system.ts';
import { readCostState, readResult } from './totals.ts';
import { readUser } from './user.ts';

const READERS = new Map<string, RowReader>([
  ['assistant', readAssistant],
  ['user', readUser],
  ['system', readSystem],
  ['result', (raw, row) => [...readResult(raw, row), ...readHookEnding(raw, row)]],
  ['cost-state', readCostState],
  ['attachment', readAttachment],
  ['call-started', readCallStart],
  ['queue-operation', readQueue],
  ['permission-mode', readPermissionMode],
  ['rate_limit_event', readRateLimit],
  ['pr-link', readPullRequestLink],
  ['ai-title', readTitle],
  ['custom-title', readTitle],
  ['summary', readTitle],
  ['crewtop', readStopRecord],
]);

const parseBilled = recordParser(() => z.object({ message: z.object({ usage: z.object({}) }) }));

/** A record of an unknown type that carries token counts is a reply under a new name. */
const readUnknown: RowReader = (raw, row) =>
  'message' in (raw as object) && parseBilled(raw) ? [markOf(row, { type: 'misfit', version: row.version })] : [];

export const readerOf = (type: string): RowReader => READERS.get(type) ?? readUnknown;
