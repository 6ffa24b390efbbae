// The list of what happened, over all threads.
import { label } from '../../basics/excerpt.ts';
import { tokenCount } from '../../basics/figures.ts';
import { groupBy } from '../../basics/lists.ts';
import { memo } from '../../basics/memo.ts';
import { type ConversationText, replaceText, type TextMap } from '../../basics/private-text.ts';
import { reuser } from '../../basics/reuse.ts';
import { sameModel } from '../../client/models/identity.ts';
import { MAIN, type Mark, type Reply, type Source } from '../../client/records/events.ts';
import { between, ofType } from '../session/marks.ts';
import { tokensAdded } from '../summaries/context-growth.ts';
import { interleave } from '../summaries/order.ts';
import { answeredAfterEach, arrivalOf } from '../summaries/reply-groups.ts';
import type { StretchDetail } from '../summaries/summary.ts';
import { type CallState, durationOf, type ToolCall } from '../summaries/tool-calls.ts';
import type { MadeCommit } from '../trust/commits.ts';
import type { Trust } from '../trust/trust.ts';
import { hookFailuresIn } from '../work/hooks.ts';
import { timeLostBy } from './clock-steps.ts';
import { replacementsFor } from './redact.ts';
import type { Report } from './report.ts';

export interface ActivityEntry {
  /** That of the first of its repeats. All else is the latest one's, but for the sums `ms` and `tokens`. */
  readonly key: string;
  readonly at: number;
  readonly seq: number;
  readonly agentId: string | null;
  readonly kind: 'prompt' | 'call' | 'hook' | 'retry' | 'compaction' | 'error';
  readonly times: number;
  readonly isFailure: boolean;
  /** The prompt, the call's input, or what happened. */
  readonly text: ConversationText;
  /** Entries in a row that are equal in this, and in their state, fold into one. */
  readonly signature?: number;
  readonly tool?: string;
  readonly state?: Exclude<CallState, 'launched'>;
  readonly ms?: number;
  /** What its result added to its thread's context. */
  readonly tokens?: number;
  readonly exitCode?: number;
  readonly error?: ConversationText;
  /** What the person typed when refusing the call. */
  readonly feedback?: ConversationText;
  /** The file that it edits, as in `work.files`. */
  readonly file?: string;
  /** The runner's count for a check of its that failed, such as `2 failed`. */
  readonly tally?: string;
  readonly commits?: readonly MadeCommit[];
  readonly added?: number;
  readonly removed?: number;
  readonly callId?: string;
  /** Of a call's input, or of a prompt. */
  readonly inputAt?: Source;
  readonly resultAt?: Source;
}

const ENTRY_TEXT: TextMap<ActivityEntry> = {
  tally: 'public',
  commits: { sha: 'public', subject: 'conversation' },
  key: 'public',
  text: 'conversation',
  tool: 'public',
  error: 'conversation',
  feedback: 'conversation',
  file: 'detail',
  inputAt: 'source',
  resultAt: 'source',
};

/** `next` is the reply that follows the stretch. */
function tokensByCall({ replies, calls, breaks }: StretchDetail, next: Reply | undefined): Map<ToolCall, number> {
  const tokens = new Map<ToolCall, number>();
  for (const [index, answered] of answeredAfterEach(replies, calls).entries()) {
    const [before, after] = [replies[index - 1], replies[index] ?? next];
    if (!before || !after || !sameModel(before.model, after.model)) continue;
    const marks = between(breaks, before, after);
    if (marks.some(({ type }) => type === 'compaction')) continue;
    const prompts = marks.flatMap((mark) => ('size' in mark ? { size: mark.size } : []));
    const added = tokensAdded(before, after, [...answered.map(arrivalOf), ...prompts]);
    for (const [place, made] of answered.entries()) tokens.set(made, Math.round(added[place] ?? 0));
  }
  return tokens;
}

function entryOfCall(made: ToolCall, agentId: string | null, tokens: number | undefined): ActivityEntry {
  const { call, answer, state } = made;
  return {
    key: call.id,
    at: call.at,
    seq: call.seq,
    agentId,
    kind: 'call',
    times: 1,
    isFailure: state === 'failed' || state === 'denied',
    text: call.summary,
    signature: call.signature,
    tool: call.tool,
    state: state === 'launched' ? 'done' : state,
    ms: durationOf(made),
    tokens,
    exitCode: answer?.exitCode,
    // The client's words for a refusal are meant for the model.
    error: made.refusal?.cause === 'person' ? undefined : answer?.error,
    feedback: made.refusal?.feedback,
    file: call.file,
    ...answer?.lines,
    callId: call.id,
    inputAt: call.source,
    resultAt: answer?.source,
  };
}

const reuseEntries = reuser<readonly ActivityEntry[]>();

const ownerOf = (report: Report, [first]: readonly StretchDetail[]) =>
  report.threadOwners.get(first?.thread ?? MAIN) ?? MAIN;

/** The calls of one thread, in a list for each of its stretches. */
function callsOfThread(report: Report, stretches: readonly StretchDetail[]): (readonly ActivityEntry[])[] {
  const hiding = replacementsFor({ redact: report.redacted, hideConversation: report.hidesConversation });
  const agentId = ownerOf(report, stretches);
  return stretches.map((detail, index) => {
    const next = stretches[index + 1]?.replies[0];
    return reuseEntries(detail, [next, agentId, hiding], () => {
      const tokens = tokensByCall(detail, next);
      const open = detail.calls.map((made) => entryOfCall(made, agentId, tokens.get(made)));
      return hiding ? open.map((entry) => replaceText(entry, ENTRY_TEXT, hiding)) : open;
    });
  });
}

/** What the exit codes do not tell, by call. A check in the background may fail long after its call. */
const outcomesOf = memo(({ checks, commits }: Trust) => {
  const outcomes = new Map<string | undefined, Partial<ActivityEntry>>();
  for (const [callId, own] of groupBy(commits, (commit) => commit.callId)) outcomes.set(callId, { commits: own });
  for (const { callId, result, tally } of checks) {
    if (result === 'failed') outcomes.set(callId, { tally, ...outcomes.get(callId), state: 'failed', isFailure: true });
  }
  return outcomes;
});

function withOutcome(entry: ActivityEntry, trust: Trust): ActivityEntry {
  const outcome = outcomesOf(trust).get(entry.callId);
  return outcome ? { ...entry, ...outcome } : entry;
}

function describe(
  mark: Mark,
): Pick<ActivityEntry, 'kind' | 'text' | 'isFailure' | 'signature' | 'exitCode' | 'inputAt'> | undefined {
  switch (mark.type) {
    case 'prompt':
      return mark.automatic ? undefined : { kind: 'prompt', text: mark.text, isFailure: false, inputAt: mark.source };
    case 'hook-failure': {
      const text = `${mark.hook}${mark.timedOut ? ' timed out' : ''}: ${mark.text || mark.command || 'failed'}`;
      return { kind: 'hook', text: label(text), isFailure: true, exitCode: mark.exitCode };
    }
    case 'retry':
      return { kind: 'retry', text: label(mark.text), isFailure: true, signature: 0 };
    case 'failure':
      return { kind: 'error', text: label(mark.text, 400), isFailure: true, signature: 0 };
    case 'compaction': {
      const size = mark.tokensAfter === undefined ? '' : ` to ${tokenCount(mark.tokensAfter)} tokens`;
      return { kind: 'compaction', text: label(`compacted${size}`), isFailure: false };
    }
    default:
      return undefined;
  }
}

const entryOfMark = memo((mark: Mark): ActivityEntry | [] => {
  const { id: key, at, seq, thread } = mark;
  const described = describe(mark);
  return described ? { key, at, seq, agentId: thread, times: 1, ...described } : [];
});

const plus = (a: number | undefined, b: number | undefined) => (a === undefined ? b : a + (b ?? 0));

/** `entries` are one thread's. */
function folded(entries: readonly ActivityEntry[]): ActivityEntry[] {
  const kept: ActivityEntry[] = [];
  for (const entry of entries) {
    const before = kept.at(-1);
    const isRepeat =
      before?.signature !== undefined &&
      before.signature === entry.signature &&
      before.kind === entry.kind &&
      before.state === entry.state &&
      entry.state !== 'open' &&
      !before.commits;
    if (!isRepeat) kept.push(entry);
    else {
      const sums = {
        times: before.times + 1,
        ms: plus(before.ms, entry.ms),
        tokens: plus(before.tokens, entry.tokens),
      };
      kept[kept.length - 1] = { ...entry, ...sums, key: before.key };
    }
  }
  return kept;
}

/** What came after `since`, the oldest first. `threads` must hold every stretch with a call after it. */
export function activitySince(
  report: Report,
  threads: readonly (readonly StretchDetail[])[],
  since: number,
): readonly ActivityEntry[] {
  const read = new Set(threads.map(([first]) => first?.thread));
  const told = [
    ...ofType(report.marks, 'prompt', 'retry', 'failure', 'compaction'),
    ...hookFailuresIn(report.marks),
  ].filter(({ at, thread }) => at > since || read.has(thread));
  const marks = groupBy(told.flatMap(entryOfMark), ({ agentId }) => agentId);
  const ownLists = threads.map((stretches) => {
    const agentId = ownerOf(report, stretches);
    const own = stretches[0]?.thread === agentId ? (marks.get(agentId) ?? []) : [];
    if (own.length > 0) marks.delete(agentId);
    return own.concat(...callsOfThread(report, stretches)).map((entry) => withOutcome(entry, report.trust));
  });
  const lists = [...ownLists, ...marks.values()].map((entries) =>
    folded(entries.sort((a, b) => a.seq - b.seq)).filter(({ at }) => at > since),
  );
  if (lists.length === 1) return lists[0] ?? [];
  return interleave(lists, ({ agentId, at, seq }) => ({ at: at + timeLostBy(report, agentId, seq), seq }));
}

export const activityOf = memo((report: Report) => activitySince(report, report.details.byThread, -Infinity));

/** One call on its own, where the activity may have folded it into its repeats. */
export function callById(report: Report, id: string): ActivityEntry | undefined {
  const lists = report.details.byThread.flatMap((stretches) => callsOfThread(report, stretches));
  const isWanted = ({ callId }: ActivityEntry) => callId === id;
  const entry = lists.findLast((calls) => calls.some(isWanted))?.find(isWanted);
  return entry && withOutcome(entry, report.trust);
}
