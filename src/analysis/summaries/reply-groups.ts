// Sums a thread's replies. A group ends wherever a rule or a price could treat the next reply differently.
import { MINUTE } from '../../basics/figures.ts';
import { countWhile } from '../../basics/lists.ts';
import { addTokens, cacheWrites, promptSize, type Tokens } from '../../client/models/tokens.ts';
import { type Excerpt, MAIN, type Place, type Reply, type Total } from '../../client/records/events.ts';
import { type Arrival, chained, contextOf, type Growth, growthBetween } from './context-growth.ts';
import { covers } from './order.ts';
import type { ToolCall } from './tool-calls.ts';

/** Consecutive replies on one model and one price, in one turn and one quarter of an hour. */
export interface ReplyGroup {
  readonly first: Reply;
  /** Absent in a group of one. `lastOf` gives it either way. */
  readonly last?: Reply;
  readonly count: number;
  readonly tokens: Tokens;
  readonly smallestPrompt: number;
  readonly largestPrompt: number;
  /** The latest text among them. */
  readonly words?: Excerpt;
  /** Of the main thread only: from the first to the last, and the results that came after the last. */
  readonly growth?: Growth;
  readonly resultsAfter?: readonly Arrival[];
}

/** What the sums must be cut at, beyond what the stretch itself holds. */
export interface Cuts {
  /** The client's totals that cover only a part of the stretch. */
  readonly totals: readonly Total[];
  /** The prompt sizes above which some model's rates change, ascending. */
  readonly promptTiers: readonly number[];
}

/** Every time zone's midnight, and every change of price, falls on a quarter hour. */
export const QUARTER_HOUR = 15 * MINUTE;
/** The shortest life of the prompt cache. */
export const LONG_PAUSE = 5 * MINUTE;
const SMALLEST_MISS = 2000;

export const lastOf = (group: ReplyGroup): Reply => group.last ?? group.first;

export const hasFinalUsage = ({ stop }: Reply): boolean => stop !== undefined;

/** No prompt is empty, so a count of zero is one that a proxy did not pass on. */
export const hasTokens = ({ usage }: Reply): boolean => promptSize(usage.tokens) > 0;

export const isCounted = (reply: Reply): boolean => hasFinalUsage(reply) && hasTokens(reply);

/** The tokens that `before` had cached and `reply` paid for again, if they are over half of what it could have read. */
export function missedTokens(before: Reply, reply: Reply): number {
  const tokens = reply.usage.passes?.find(({ by }) => by === 'executor')?.tokens ?? reply.usage.tokens;
  const wasCached = before.usage.tokens.cacheRead + cacheWrites(before.usage.tokens) > 0;
  const reusable = Math.min(contextOf(before), promptSize(tokens));
  const missed = reusable - tokens.cacheRead;
  return wasCached && missed >= Math.max(SMALLEST_MISS, reusable / 2) ? missed : 0;
}

const standsAlone = ({ usage }: Reply) => usage.passes !== undefined || usage.webSearches !== undefined;

const isAlike = (a: Reply, b: Reply) =>
  a.model === b.model &&
  a.requestedModel === b.requestedModel &&
  a.skill === b.skill &&
  a.branch === b.branch &&
  hasFinalUsage(a) === hasFinalUsage(b) &&
  hasTokens(a) === hasTokens(b) &&
  Math.floor(a.at / QUARTER_HOUR) === Math.floor(b.at / QUARTER_HOUR) &&
  (a.usage.terms === b.usage.terms || JSON.stringify(a.usage.terms) === JSON.stringify(b.usage.terms));

const isCut = (a: Reply, b: Reply, { totals, promptTiers }: Cuts) =>
  totals.some((total) => covers(total, a) !== covers(total, b)) ||
  promptTiers.some((tier) => promptSize(a.usage.tokens) > tier !== promptSize(b.usage.tokens) > tier);

/** A reply that calls no tool may turn out to be housekeeping, so none is summed under it. */
const goesOn = (before: Reply, reply: Reply, cuts: Cuts) =>
  before.usesTool &&
  !standsAlone(before) &&
  !standsAlone(reply) &&
  isAlike(before, reply) &&
  !isCut(before, reply, cuts) &&
  reply.at - before.endedAt <= LONG_PAUSE &&
  missedTokens(before, reply) === 0;

/** The calls that were answered before the first reply, after it, after the second, and so on. */
export function answeredAfterEach(replies: readonly Reply[], calls: readonly ToolCall[]): ToolCall[][] {
  const slots = Array.from({ length: replies.length + 1 }, (): ToolCall[] => []);
  for (const made of calls) {
    const { answer } = made;
    if (answer) slots[countWhile(replies, ({ seq }) => seq < answer.seq)]?.push(made);
  }
  return slots;
}

export const arrivalOf = ({ call, answer }: ToolCall): Arrival => ({
  size: answer?.size ?? 0,
  tool: call.tool,
  input: call.summary,
});

function groupOf(replies: readonly Reply[], first: Reply, results: readonly Arrival[][] | undefined): ReplyGroup {
  const prompts = replies.map(({ usage }) => promptSize(usage.tokens));
  const steps =
    results &&
    replies.slice(1).map((reply, index) => growthBetween(replies[index] ?? first, reply, results[index] ?? []));
  return {
    first,
    last: replies.length > 1 ? replies.at(-1) : undefined,
    count: replies.length,
    tokens: replies.map(({ usage }) => usage.tokens).reduce(addTokens),
    smallestPrompt: Math.min(...prompts),
    largestPrompt: Math.max(...prompts),
    words: replies.findLast(({ words }) => words)?.words,
    growth: steps?.length ? chained(steps) : undefined,
    resultsAfter: results?.at(-1),
  };
}

/** `breaks` are the stretch's prompts and compactions, and `answered` is from `answeredAfterEach`. All are in order. */
export function groupReplies(
  replies: readonly Reply[],
  answered: readonly (readonly ToolCall[])[],
  breaks: readonly Place[],
  cuts: Cuts,
): ReplyGroup[] {
  const groups: ReplyGroup[] = [];
  const breaksBefore = (reply: Reply) => countWhile(breaks, ({ seq }) => seq < reply.seq);
  const hasSizes = answered.every((calls) => calls.every(({ answer }) => answer?.size !== undefined));
  let from = 0;
  for (const [index, reply] of replies.entries()) {
    const next = replies[index + 1];
    if (next && goesOn(reply, next, cuts) && breaksBefore(reply) === breaksBefore(next)) continue;
    const results = reply.thread === MAIN && hasSizes ? answered.slice(from + 1, index + 2) : undefined;
    const arrivals = results?.map((calls) => calls.map(arrivalOf));
    groups.push(groupOf(replies.slice(from, index + 1), replies[from] ?? reply, arrivals));
    from = index + 1;
  }
  return groups;
}
