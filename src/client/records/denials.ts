import * as z from 'zod/mini';
import { flag, maybe, recordParser, text } from '../parsing/schema.ts';
import type { DenialCause } from './events.ts';

/** The client's account of a call that did not run, under its names on disk and in a log. */
const parseDecision = recordParser(() =>
  z.object({
    toolDenialKind: text,
    toolDenialByPerson: flag,
    permissionDecision: maybe(
      z.object({ decision: text, source: text, reasonType: text, reasonCode: text, ruleSource: text }),
    ),
    tool_result_meta: maybe(
      z.array(
        z.object({
          id: text,
          non_execution_kind: text,
          permission_decision: maybe(z.object({ decision: text, source: text, reason_type: text })),
        }),
      ),
    ),
  }),
);

const BY_TEXT: [RegExp, DenialCause][] = [
  [/^The user doesn't want to (proceed with this tool use|take this action)/, 'person'],
  [/^(PreToolUse:|Hook PreToolUse:)/, 'hook'],
  [/^Permission for this action (was|has been) denied/, 'classifier'],
  [/^[^\n]{0,200}auto mode (cannot|could not) (determine|evaluate)/i, 'classifier'],
  [/^Tool permission request failed/, 'unknown'],
  [/^Claude requested permissions to .* which is a sensitive file/s, 'path'],
  // A path inside the working directory that the message goes on to name only lacks a rule.
  [/^[^\n']{1,40} '([^\n']{1,500})\/[^\n']*' (was blocked|needs approval)\.[^\n]*'\1'/, 'no-rule'],
  [/^[^\n']{1,40} '[^\n]*' (was blocked|needs approval)\.[^\n]* working director(y|ies)/, 'path'],
  [/^Permission to use .* has been denied because/s, 'mode'],
  [/^Permission to (use|read|edit|write) .* has been denied/s, 'deny-rule'],
  [/^(<tool_use_error>)?File is .* denied by your permission settings/, 'deny-rule'],
  [/^Agent type '.*' has been denied by permission rule/, 'deny-rule'],
  [/^(This command requires approval|This Bash command contains multiple operations)/, 'no-rule'],
  [/^Claude requested permissions to/, 'no-rule'],
];

/** By the person, or because another call of the same reply failed. */
const INTERRUPTED =
  /^(Exit code \d+\s+|<tool_use_error>)?(\[Request interrupted|\[Tool call not completed|Cancelled: parallel tool call|Sibling tool call errored)/;

const BY_REASON = new Map<unknown, DenialCause>([
  ['mode', 'mode'],
  ['hook', 'hook'],
  ['classifier', 'classifier'],
  ['safetyCheck', 'path'],
  ['workingDir', 'path'],
]);

export const causeInText = (message: string): DenialCause | undefined =>
  BY_TEXT.find(([pattern]) => pattern.test(message))?.[1];

/** A rule that refuses by itself is a deny rule; one that only asked, with nobody there, is an ask rule. */
export function causeOfReason(reason: string | null | undefined, message: string): DenialCause {
  const byText = causeInText(message);
  if (reason === 'rule') return byText === 'no-rule' ? 'ask-rule' : 'deny-rule';
  return BY_REASON.get(reason) ?? byText ?? 'unknown';
}

export type NotRun = { cause: DenialCause; detail: number } | 'interrupted' | undefined;

/** Why a failed call did not run; undefined if it did run, and failed by itself. */
export function whyNotRun(record: unknown, callId: string, message: string): NotRun {
  const fields = parseDecision(record);
  const meta = fields?.tool_result_meta?.find(({ id }) => id === callId);
  const kind = fields?.toolDenialKind ?? meta?.non_execution_kind;
  const { decision, source } = fields?.permissionDecision ?? meta?.permission_decision ?? {};
  const { reasonType, reasonCode } = fields?.permissionDecision ?? {};
  const reason = reasonType ?? meta?.permission_decision?.reason_type ?? reasonCode;
  const byText = causeInText(message);

  if (kind === 'interrupted' || INTERRUPTED.test(message)) return 'interrupted';
  if (decision === 'accept') return undefined;
  if (kind?.startsWith('automode-')) return { cause: 'classifier', detail: 4 };
  if (decision !== 'reject' && kind !== 'user-rejected' && kind !== 'permission-rule') {
    return byText && { cause: byText, detail: 1 };
  }
  const byRule = reason === 'rule' || Boolean(fields?.permissionDecision?.ruleSource);
  const cause = (): DenialCause => {
    if (fields?.toolDenialByPerson || byText === 'person' || source?.startsWith('user')) return 'person';
    if (source === 'hook') return 'hook';
    const named = BY_REASON.get(reason) ?? (byText === 'no-rule' ? undefined : byText);
    if (named) return named;
    if (kind === 'permission-rule' || (byRule && !kind)) return 'deny-rule';
    return kind === 'user-rejected' ? (byRule ? 'ask-rule' : 'no-rule') : (byText ?? 'unknown');
  };
  // In a log, only the `permission_denied` record (detail 2) tells an ask rule from no rule.
  const found = cause();
  return {
    cause: found,
    detail: fields?.permissionDecision || fields?.toolDenialKind ? 4 : found === 'no-rule' ? 1 : 3,
  };
}
