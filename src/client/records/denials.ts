import * as z from 'zod/mini';
import { labelOfEnds } from '../../basics/excerpt.ts';
import type { ConversationText } from '../../basics/private-text.ts';
import { flag, maybe, recordParser, text } from '../parsing/schema.ts';
import type { DenialCause, Refusal } from './events.ts';

/** The client's account of a call that did not run, under its names on disk and in a log. */
const parseDecision = recordParser(() =>
  z.object({
    toolDenialKind: text,
    toolDenialByPerson: flag,
    toolCallEnded: text,
    userFeedback: text,
    permissionDecision: maybe(
      z.object({ decision: text, source: text, reasonType: text, reasonCode: text, ruleSource: text }),
    ),
    tool_result_meta: maybe(
      z.array(
        z.object({
          id: text,
          non_execution_kind: text,
          call_ended: text,
          permission_decision: maybe(z.object({ decision: text, source: text, reason_type: text })),
        }),
      ),
    ),
  }),
);

const BY_TEXT: [RegExp, DenialCause][] = [
  [/^The user doesn't want to (proceed with this tool use|take this action)/, 'person'],
  [/^Permission for this tool use was denied\. The tool use was rejected/, 'person'],
  [/^Permission for this tool use was denied\W+it requires (interactive )?approval/i, 'no-rule'],
  [/^(PreToolUse:|Hook PreToolUse:)/, 'hook'],
  [/^Permission for this action (was|has been) denied/, 'classifier'],
  [/^[^\n]{0,200}auto mode (cannot|could not) (determine|evaluate)/i, 'classifier'],
  [/^(Tool permission request failed|The canUseTool callback returned an invalid)/, 'unknown'],
  [/^Claude requested permissions to .* which is a sensitive file/s, 'path'],
  // A path inside the working directory that the message goes on to name only lacks a rule.
  [/^[^\n']{1,40} '([^\n']{1,500})\/[^\n']*' (was blocked|needs approval)\.[^\n]*'\1'/, 'no-rule'],
  [/^[^\n']{1,40} '[^\n]*' (was blocked|needs approval)\.[^\n]* working director(y|ies)/, 'path'],
  [/^Permission to use .* has been denied because/s, 'mode'],
  [/^Permission to (use|read|edit|write) .* has been denied/s, 'deny-rule'],
  [/^(<tool_use_error>)?File is .* denied by your permission settings/, 'deny-rule'],
  [/^(WebFetch denied access to |Skill execution blocked by permission rules)/, 'deny-rule'],
  [/^(This command requires approval|This Bash command contains multiple operations)/, 'no-rule'],
  [/^Claude requested permissions to/, 'no-rule'],
  // Why a command was too complex to check, which is all that older clients say.
  [/^Contains ([a-z]+_[a-z_]+$|shell syntax |backslash-escaped )|^Brace expansion$|^Newline followed by #/, 'no-rule'],
  [
    /^(This command changes directory before|Commands that change directories and|'\w+' evaluates arguments)/,
    'no-rule',
  ],
  [/^Command contains [^\n]{0,30}substitution/, 'no-rule'],
  [/^(Dangerous rm\w* operation detected|find with '[^\n]*cannot be auto-allowed)/, 'no-rule'],
];

/** By the person, or because another call of the same reply failed. */
const INTERRUPTED =
  /^(Exit code \d+\s+|<tool_use_error>)?(\[Request interrupted|\[Tool call (not completed|skipped)|Cancelled: parallel tool call|Sibling tool call errored)/;

/** After SIGTERM, with whatever the command had printed and the exit code of its kill. */
const CUT_OFF = /\nThis command was cut off: it was killed while Claude Code was shutting down[^\n]*$/;

const BY_REASON = new Map<unknown, DenialCause>([
  ['mode', 'mode'],
  ['hook', 'hook'],
  ['classifier', 'classifier'],
  ['safetyCheck', 'path'],
  ['workingDir', 'path'],
]);

/** The client checks the type of an agent only after it has allowed the call. */
const AGENT_TYPE_DENIED = /^Agent type '.*' has been denied by permission rule/;
const FEEDBACK =
  /^[^\n]*(?:[Tt]he user said|reason for the rejection):\s*(.*?)(?:\n\nNote: The user's next message.*)?$/s;

/** Several records describe one denial, and the one that can tell the most causes apart wins. */
const DETAIL = { unknown: 0, textOnly: 1, logNotice: 2, logResult: 3, transcript: 4, hookNotice: 5 };

type Denied = Pick<Refusal, 'cause' | 'detail' | 'feedback'>;

const causeInText = (message: string): DenialCause | undefined =>
  BY_TEXT.find(([pattern]) => pattern.test(message))?.[1];

/** What a log's `permission_denied` record says. */
export function denialInNotice(reason: string | null | undefined, message: string): Denied {
  const byText = causeInText(message);
  // A hook that denies and interrupts leaves the words and marks of a person's refusal everywhere else.
  if (reason === 'hook') return { cause: 'hook', detail: DETAIL.hookNotice };
  // A rule that refuses by itself is a deny rule; one that only asked, with nobody there, is an ask rule.
  const byRule = byText === 'no-rule' ? 'ask-rule' : 'deny-rule';
  const cause = reason === 'rule' ? byRule : (BY_REASON.get(reason) ?? byText);
  return cause ? { cause, detail: DETAIL.logNotice } : { cause: 'unknown', detail: DETAIL.unknown };
}

/** The same account, whichever kind of file gave it. */
function decisionOf(record: unknown, callId: string) {
  const fields = parseDecision(record);
  const meta = fields?.tool_result_meta?.find(({ id }) => id === callId);
  const [onDisk, inLog] = [fields?.permissionDecision, meta?.permission_decision];
  const reason = onDisk?.reasonType ?? inLog?.reason_type ?? onDisk?.reasonCode;
  return {
    kind: fields?.toolDenialKind ?? meta?.non_execution_kind,
    ending: fields?.toolCallEnded ?? meta?.call_ended,
    verdict: (onDisk ?? inLog)?.decision,
    source: (onDisk ?? inLog)?.source,
    reason,
    byRule: reason === 'rule' || Boolean(onDisk?.ruleSource),
    byPerson: fields?.toolDenialByPerson,
    feedback: fields?.userFeedback,
    isOnDisk: Boolean(onDisk ?? fields?.toolDenialKind),
  };
}
type Decision = ReturnType<typeof decisionOf>;

function causeOf({ kind, source, reason, byRule, byPerson }: Decision, byText: DenialCause | undefined): DenialCause {
  if (kind?.startsWith('automode-')) return 'classifier';
  if (byPerson || byText === 'person') return 'person';
  // Under `-p`, a deny rule on a path or a domain may have the source `user_reject` too.
  if (source?.startsWith('user')) return reason === 'rule' ? 'deny-rule' : 'person';
  if (source === 'hook') return 'hook';
  const named = BY_REASON.get(reason) ?? (byText === 'no-rule' ? undefined : byText);
  if (named) return named;
  if (kind === 'permission-rule' || (byRule && !kind)) return 'deny-rule';
  return kind === 'user-rejected' ? (byRule ? 'ask-rule' : 'no-rule') : (byText ?? 'unknown');
}

function denialOf(decision: Decision, message: string): Denied | undefined {
  const { kind, verdict, isOnDisk } = decision;
  if (AGENT_TYPE_DENIED.test(message)) return { cause: 'deny-rule', detail: DETAIL.transcript };
  if (verdict === 'accept') return undefined;
  const byText = causeInText(message);
  const isMarked = verdict === 'reject' || /^(user-rejected|permission-rule|automode-)/.test(kind ?? '');
  if (!isMarked) return byText && { cause: byText, detail: DETAIL.textOnly };
  const cause = causeOf(decision, byText);
  // In a log, only the notice tells an ask rule from no rule.
  return { cause, detail: isOnDisk ? DETAIL.transcript : cause === 'no-rule' ? DETAIL.textOnly : DETAIL.logResult };
}

/** An SDK host's refusal is in its own words, with none of the client's around them. */
function feedbackOf({ feedback }: Decision, message: string): ConversationText | undefined {
  const typed = feedback ?? (causeInText(message) ? FEEDBACK.exec(message)?.[1] : message);
  return typed ? labelOfEnds(typed) : undefined;
}

/** Why a failed call did not run to its end; undefined if it did, and failed by itself. */
export function whyNotRun(record: unknown, callId: string, message: string): Denied | 'interrupted' | undefined {
  const decision = decisionOf(record, callId);
  const { kind, ending } = decision;
  const wasCutShort = kind === 'interrupted' || kind === 'cancelled' || ending === 'stopped_during_run';
  if (wasCutShort || INTERRUPTED.test(message) || CUT_OFF.test(message)) return 'interrupted';
  const denial = denialOf(decision, message);
  return denial?.cause === 'person' ? { ...denial, feedback: feedbackOf(decision, message) } : denial;
}
