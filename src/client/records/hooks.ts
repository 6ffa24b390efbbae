// What hooks did: failed, timed out, sent the agent back to work, or stopped a turn.
import * as z from 'zod/mini';
import { label } from '../../basics/excerpt.ts';
import { amount, flag, maybe, recordParser, text } from '../parsing/schema.ts';
import type { Event, HookStop } from './events.ts';
import { markOf, type Row, type RowReader } from './row.ts';

/** A hook's way to block a call. Any other failure blocks nothing. */
const BLOCKING_EXIT = 2;

const STOP_EVENTS = new Set<unknown>(['Stop', 'SubagentStop']);
/** A hook that runs in the background wakes the agent with a notification, and the client sets no limit to that. */
const STOP_FEEDBACK = /^(<task-notification>\s*<summary>)?(Subagent)?Stop hook feedback(:|<\/summary>)/;
const PROMPT_BLOCKED = /^(UserPrompt\w+ operation blocked|Operation stopped) by hook/;

interface HookFailure {
  readonly hook?: string | null;
  readonly command?: string | null;
  readonly output?: string | null;
  readonly exitCode?: number | null;
  readonly timedOut?: boolean;
}

const failureOf = (row: Row, { hook, command, output, exitCode, timedOut }: HookFailure, id?: string) =>
  markOf(
    row,
    {
      type: 'hook-failure',
      hook: label(hook ?? 'hook'),
      command: command ? label(command) : undefined,
      text: label(output?.replace(/^Failed with non-blocking status code: /, '') ?? ''),
      exitCode: exitCode ?? undefined,
      isBlocking: exitCode === BLOCKING_EXIT,
      timedOut,
    },
    id,
  );

const sentBack = (row: Row, reason: string) => markOf(row, { type: 'sent-back', text: label(reason) });
const stopped = (row: Row, stop: HookStop) => markOf(row, { type: 'hook-stop', stop });

/** The user row that a Stop hook leaves when it blocks. Older clients tell of a stopped prompt in one too. */
export function readHookMessage(message: string, row: Row): Event | undefined {
  if (PROMPT_BLOCKED.test(message) && !row.opensThread) return stopped(row, 'blocked-prompt');
  if (!STOP_FEEDBACK.test(message)) return undefined;
  return sentBack(row, message.replace(STOP_FEEDBACK, '').replace(/<\/?(task-notification|system-reminder)>/g, ''));
}

const parseAttachment = recordParser(() =>
  z.object({
    attachment: z.object({
      type: z.string(),
      hookName: text,
      hookEvent: text,
      command: text,
      stderr: text,
      exitCode: amount,
      timedOut: flag,
      blockingError: maybe(z.object({ blockingError: text, command: text })),
      content: maybe(z.union([z.string(), z.array(z.string())])),
    }),
  }),
);

/** A transcript's attachments whose type begins with `hook_`. */
export const readHookAttachment: RowReader = (raw, row) => {
  const attachment = parseAttachment(raw)?.attachment;
  if (!attachment) return [];
  const { hookName: hook, command, stderr, exitCode, blockingError: block } = attachment;
  const content = [attachment.content ?? []].flat().join('\n');
  const isStopHook = STOP_EVENTS.has(attachment.hookEvent);
  switch (attachment.type) {
    case 'hook_non_blocking_error':
    case 'hook_error_during_execution':
      return [failureOf(row, { hook, command, output: stderr ?? content, exitCode })];
    case 'hook_blocking_error':
      return [failureOf(row, { hook, command: block?.command, output: block?.blockingError, exitCode: BLOCKING_EXIT })];
    // Esc cancels a hook too.
    case 'hook_cancelled':
      return attachment.timedOut ? [failureOf(row, { hook, command, timedOut: true })] : [];
    case 'hook_additional_context':
      return isStopHook ? [sentBack(row, content)] : [];
    // A Stop hook runs once the turn is complete, so it cuts nothing short.
    case 'hook_stopped_continuation':
      return [isStopHook ? markOf(row, { type: 'turn-end', hasSucceeded: true }) : stopped(row, 'cut-turn')];
    case 'hook_deferred_tool':
      return [stopped(row, 'cut-turn')];
    default:
      return [];
  }
};

const parseResponse = recordParser(() => z.object({ hook_name: text, outcome: text, stderr: text, exit_code: amount }));

/** A log names the hook's event, and not its command. */
export const readHookResponse: RowReader = (raw, row) => {
  const { hook_name: hook, outcome, stderr: output, exit_code: exitCode } = parseResponse(raw) ?? {};
  return outcome === 'error' ? [failureOf(row, { hook, output, exitCode })] : [];
};

const parseSummary = recordParser(() =>
  z.object({ hookAdditionalContext: maybe(z.array(z.string())), preventedContinuation: flag }),
);

export const readStopHookSummary: RowReader = (raw, row) => {
  const { hookAdditionalContext: context, preventedContinuation } = parseSummary(raw) ?? {};
  if (preventedContinuation) return [markOf(row, { type: 'turn-end', hasSucceeded: true })];
  return context?.length ? [sentBack(row, context.join('\n'))] : [];
};

const parseNotice = recordParser(() =>
  z.object({ content: text, hook_no_verdict: maybe(z.object({ hook_event: text, timed_out: flag })) }),
);

/** The client's `informational` rows. */
export const readHookNotice: RowReader = (raw, row) => {
  const { content, hook_no_verdict: unanswered } = parseNotice(raw) ?? {};
  if (unanswered?.timed_out) return [failureOf(row, { hook: unanswered.hook_event, timedOut: true })];
  if (PROMPT_BLOCKED.test(content ?? '')) return [stopped(row, 'blocked-prompt')];
  const overridesHook = content?.startsWith('A hook blocked the turn from ending');
  return overridesHook ? [markOf(row, { type: 'turn-end', hasSucceeded: true })] : [];
};

const parseResult = recordParser(() =>
  z.object({
    terminal_reason: text,
    num_turns: amount,
    result: text,
    is_error: flag,
    local_command: text,
    prompt_ending: maybe(z.object({ kind: text })),
  }),
);

/** A result says `success` even where a hook ended the turn. */
export const readHookEnding: RowReader = (raw, row) => {
  const record = parseResult(raw);
  const { terminal_reason: reason, prompt_ending: ending, result } = record ?? {};
  if (reason === 'hook_stopped' || reason === 'tool_deferred') return [stopped(row, 'cut-turn')];
  if (ending) return ending.kind?.endsWith('_by_hook') ? [stopped(row, 'blocked-prompt')] : [];
  if (record?.num_turns !== 0 || record.local_command) return [];
  if (PROMPT_BLOCKED.test(result ?? '')) return [stopped(row, 'blocked-prompt')];
  return result === '' && !record.is_error ? [stopped(row, 'unanswered')] : [];
};

/** A SessionEnd hook runs after the last record, so only stderr tells of it. */
export function readSessionEndFailure(line: string, row: Row): Event[] {
  const [, command, output] = /SessionEnd hook \[(.{1,2000}?)\] failed: (.*)/.exec(line) ?? [];
  if (!command) return [];
  const failure = output?.startsWith('Hook cancelled') ? { timedOut: true } : { output };
  return [failureOf(row, { hook: 'SessionEnd', command, ...failure }, `stderr:${row.source.offset}`)];
}
