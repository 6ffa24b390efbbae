// What the rules may know of a stretch of one thread. It is a pure function of that stretch's facts.
import type { Answer, Mark, Refusal, Reply, Thread } from '../../client/records/events.ts';
import type { Arrival } from './context-growth.ts';
import { answeredAfterEach, arrivalOf, type Cuts, groupReplies, type ReplyGroup } from './reply-groups.ts';
import {
  answerLineOf,
  hasActed,
  hasSlept,
  isNotable,
  mergeTallies,
  type ToolCall,
  type ToolTally,
  tallyOf,
} from './tool-calls.ts';

/** Where a turn may begin or go on again, or the context is compacted. */
export type Break = Mark<'prompt' | 'command' | 'request' | 'sent-back' | 'compaction'>;

/** A stretch's facts, each list in the order of its lines. Only the screen's lists and charts read these. */
export interface StretchDetail {
  readonly thread: Thread;
  readonly replies: readonly Reply[];
  readonly calls: readonly ToolCall[];
  readonly breaks: readonly Break[];
  /** Results and denials of calls that the input does not hold. */
  readonly strays: readonly (Answer | Refusal)[];
}

export interface Summary {
  readonly groups: readonly ReplyGroup[];
  /** The results that came before its first reply. */
  readonly openingResults: readonly Arrival[];
  /** The calls that did more than succeed, and the last one. */
  readonly notableCalls: readonly ToolCall[];
  /** Of every other call: its signature, then the line of its result. */
  readonly plainSuccesses: readonly number[];
  /** The shell commands that succeeded and did more than read: each one's signature, and the line of its result. */
  readonly actions: readonly (readonly [signature: number, line: number])[];
  /** The lines on which a command that slept came back. */
  readonly sleeps: readonly number[];
  readonly tools: readonly ToolTally[];
  readonly recordsStarts: boolean;
  readonly strays: readonly (Answer | Refusal)[];
}

export function summarise({ replies, calls, breaks, strays }: StretchDetail, cuts: Cuts): Summary {
  const answered = answeredAfterEach(replies, calls);
  const notableCalls: ToolCall[] = [];
  const plainSuccesses: number[] = [];
  for (const made of calls) {
    if (isNotable(made) || made === calls.at(-1)) notableCalls.push(made);
    else plainSuccesses.push(made.call.signature, answerLineOf(made));
  }
  return {
    groups: groupReplies(replies, answered, breaks, cuts),
    openingResults: (answered[0] ?? []).map(arrivalOf),
    notableCalls,
    plainSuccesses,
    actions: calls.filter(hasActed).map((made) => [made.call.signature, answerLineOf(made)]),
    sleeps: calls.filter(hasSlept).map(answerLineOf),
    tools: mergeTallies(calls.map(tallyOf)),
    recordsStarts: calls.some(({ start }) => start),
    strays,
  };
}

/** The summaries of consecutive stretches as that of their whole thread. */
export function concatenate(summaries: readonly Summary[]): Summary {
  const [only] = summaries;
  if (only && summaries.length === 1) return only;
  const groups: ReplyGroup[] = [];
  for (const { groups: own, openingResults } of summaries) {
    const before = groups.at(-1);
    if (before?.resultsAfter && openingResults.length > 0) {
      groups[groups.length - 1] = { ...before, resultsAfter: [...before.resultsAfter, ...openingResults] };
    }
    for (const group of own) groups.push(group);
  }
  // These lists are long, and `flatMap` copies them item by item.
  const joined = <Item>(listOf: (summary: Summary) => readonly Item[]) =>
    ([] as Item[]).concat(...summaries.map(listOf));
  return {
    groups,
    openingResults: only?.openingResults ?? [],
    notableCalls: joined(({ notableCalls }) => notableCalls),
    plainSuccesses: joined(({ plainSuccesses }) => plainSuccesses),
    actions: joined(({ actions }) => actions),
    sleeps: joined(({ sleeps }) => sleeps),
    tools: mergeTallies(joined(({ tools }) => tools)),
    recordsStarts: summaries.some(({ recordsStarts }) => recordsStarts),
    strays: joined(({ strays }) => strays),
  };
}

export const EMPTY_SUMMARY: Summary = concatenate([]);
