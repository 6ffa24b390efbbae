import * as z from 'zod/mini';
import { label } from '../../basics/excerpt.ts';
import { fingerprint } from '../../basics/plain.ts';
import { amount, maybe, type Parsed, recordParser, text } from '../parsing/schema.ts';
import { readTask } from './background-tasks.ts';
import { denialInNotice } from './denials.ts';
import type { Event } from './events.ts';
import { readHookNotice, readHookResponse, readSessionEndFailure, readStopHookSummary } from './hooks.ts';
import { readLocalCommand } from './messages.ts';
import { plausibleCount } from './numbers.ts';
import { pullRequestOf } from './pull-requests.ts';
import { epochMs, factOf, markOf, type Row, type RowReader } from './row.ts';
import { currentToolName } from './tool-names.ts';

// A transcript spells its fields in camel case, and a log in snake case.
const parseSystem = recordParser(() =>
  z.object({
    subtype: z.string(),
    model: text,
    permissionMode: text,
    content: text,
    message: text,
    trigger: text,
    originalModel: text,
    fallbackModel: text,
    original_model: text,
    fallback_model: text,
    compactMetadata: maybe(z.object({ postTokens: maybe(plausibleCount) })),
    compact_metadata: maybe(z.object({ post_tokens: maybe(plausibleCount) })),
    error: maybe(z.union([z.string(), z.object({ formatted: text })])),
    usage_limit: maybe(z.object({ rate_limit_type: text, resets_at: amount })),
    retryAttempt: amount,
    maxRetries: amount,
    attempt: amount,
    max_retries: amount,
    error_status: amount,
    mcp_servers: maybe(z.array(z.object({ name: z.string(), status: text }))),
    branch: text,
    url: text,
    identifier: text,
    tool_name: text,
    tool_use_id: text,
    decision_reason_type: text,
  }),
);
type System = Parsed<typeof parseSystem>;

const readMode = ({ permissionMode }: System, row: Row): Event[] =>
  permissionMode ? [markOf(row, { type: 'mode', mode: label(permissionMode) })] : [];

function readFallback(record: System, row: Row): Event[] {
  const [from, to] = [record.originalModel ?? record.original_model, record.fallbackModel ?? record.fallback_model];
  const reason = record.trigger ? label(record.trigger) : undefined;
  return from && to ? [markOf(row, { type: 'fallback', from: label(from), to: label(to), reason })] : [];
}

function readRetry(record: System, row: Row): Event[] {
  const { error, error_status: status, usage_limit: limit } = record;
  const retry = markOf(row, {
    type: 'retry',
    text: label(typeof error === 'string' ? `${status ?? ''} ${error}` : (error?.formatted ?? '')),
    attempt: record.retryAttempt ?? record.attempt ?? undefined,
    maxAttempts: record.maxRetries ?? record.max_retries ?? undefined,
  });
  if (!limit) return [retry];
  const words = `waiting for the ${label(limit.rate_limit_type ?? 'usage')} limit`;
  return [retry, markOf(row, { type: 'limit', text: words, resetsAt: epochMs(limit.resets_at) })];
}

function readServers({ mcp_servers: servers }: System, row: Row): Event[] {
  if (!servers?.length) return [];
  const named = (wanted: string) => servers.filter(({ status }) => status === wanted).map(({ name }) => label(name));
  const failed = named('failed').map((server) => ({ server }));
  return [markOf(row, { type: 'mcp-servers', failed, pending: named('pending'), connected: named('connected') })];
}

function readDenied(record: System, row: Row): Event[] {
  if (!record.tool_use_id || !record.tool_name) return [];
  const denial = denialInNotice(record.decision_reason_type, record.message ?? '');
  return [factOf('refusal', record.tool_use_id, row, { ...denial, tool: currentToolName(record.tool_name) })];
}

export const readSystem: RowReader = (raw, row) => {
  const record = parseSystem(raw);
  switch (record?.subtype) {
    case 'init': {
      const request = markOf(row, { type: 'request', model: label(record.model ?? ''), opensTurn: true });
      return [request, ...readMode(record, row), ...readServers(record, row)];
    }
    case 'status':
      return readMode(record, row);
    case 'turn_duration':
      return [markOf(row, { type: 'turn-end' })];
    case 'local_command':
      return readLocalCommand(record.content ?? '', row);
    case 'compact_boundary': {
      const tokensAfter = record.compactMetadata?.postTokens ?? record.compact_metadata?.post_tokens ?? undefined;
      return [markOf(row, { type: 'compaction', tokensAfter })];
    }
    case 'model_fallback':
    case 'model_refusal_fallback':
      return readFallback(record, row);
    case 'api_error':
    case 'api_retry':
      return readRetry(record, row);
    case 'permission_denied':
      return readDenied(record, row);
    case 'hook_response':
      return readHookResponse(raw, row);
    case 'stop_hook_summary':
      return readStopHookSummary(raw, row);
    case 'informational':
      return readHookNotice(raw, row);
    case 'vcs_state_changed':
      return record.branch ? [markOf(row, { type: 'branch', branch: label(record.branch) })] : [];
    case 'code_change_published':
      return pullRequestOf(row, Number(record.identifier), record.url);
    default:
      return record?.subtype.startsWith('task_') ? readTask(raw, row) : [];
  }
};

const UNTRUSTED =
  /Ignoring (\d+) permissions\.allow entr(?:y|ies) from (.{1,500}?): this workspace has not been trusted/;

/** The warnings on stderr that no record repeats. */
export function readStderr(line: string, row: Row): Event[] {
  const [, count, file] = UNTRUSTED.exec(line) ?? [];
  if (!file) return readSessionEndFailure(line, row);
  return [markOf(row, { type: 'untrusted', file: label(file, 500), count: Number(count) }, String(fingerprint(file)))];
}
