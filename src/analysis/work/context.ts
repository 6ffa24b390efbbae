// What fills the main thread's context, since its last compaction.

import { maxBy, sum } from '../../basics/lists.ts';
import type { ConversationText } from '../../basics/private-text.ts';
import type { PriceList } from '../../client/models/prices.ts';
import { NO_TOKENS } from '../../client/models/tokens.ts';
import type { Mark } from '../../client/records/events.ts';
import { liveBranchOf } from '../session/live-branch.ts';
import { between, ofType } from '../session/marks.ts';
import { type Arrival, chained, contextOf, type Growth, growthBetween } from '../summaries/context-growth.ts';
import { hasTokens, lastOf, type ReplyGroup } from '../summaries/reply-groups.ts';

const PARTS = ['start', 'replies', 'prompts', 'tools'] as const;

type ContextParts = Readonly<Record<(typeof PARTS)[number], number>>;

interface LargeResult {
  readonly tool: string;
  readonly input: ConversationText;
  readonly tokens: number;
  /** Caching it once and reading it with each reply since, at the present model's rates. */
  readonly carriedUsd?: number;
}

export interface ContextContents {
  readonly contextParts?: ContextParts;
  readonly largestResults: readonly LargeResult[];
}

/** Whole tokens that add up to `total`. */
function rounded(exact: ContextParts, total: number): ContextParts {
  const parts = { ...exact };
  for (const part of PARTS) parts[part] = Math.round(exact[part] + 1e-6);
  parts[maxBy(PARTS, (part) => parts[part]) ?? 'start'] += total - sum(PARTS, (part) => parts[part]);
  return parts;
}

/** `groups` are all of the main thread's, since results may follow a housekeeping reply as well. */
export function contextContentsOf(
  groups: readonly ReplyGroup[],
  housekeeping: readonly ReplyGroup[],
  marks: readonly Mark[],
  prices: PriceList,
): ContextContents {
  // Neither `line`'s checkpoint nor history keeps what came between the replies.
  if (groups.some(({ resultsAfter }) => !resultsAfter)) return { largestResults: [] };
  const isLive = liveBranchOf(marks);
  const compaction = ofType(marks, 'compaction').findLast(isLive);
  const prompts = ofType(marks, 'prompt').filter(isLive);
  const aside = new Set(housekeeping);
  const growths: Growth[] = [];
  let [opening, latest]: (ReplyGroup | undefined)[] = [];
  let results: readonly Arrival[] = [];
  for (const group of groups) {
    if ((compaction && group.first.seq < compaction.seq) || !isLive(group.first)) continue;
    if (aside.has(group) || !hasTokens(group.first)) {
      results = [...results, ...(group.resultsAfter ?? [])];
      continue;
    }
    if (latest) {
      const typed = between(prompts, lastOf(latest), group.first).map(({ size }) => ({ size }));
      growths.push(growthBetween(lastOf(latest), group.first, [...results, ...typed]));
    }
    if (group.growth) growths.push(group.growth);
    opening ??= group;
    latest = group;
    results = group.resultsAfter ?? [];
  }
  if (!opening || !latest) {
    const copied = ofType(marks, 'copied-reply').findLast(isLive);
    const start = compaction ? compaction.tokensAfter : (copied && contextOf(copied)) || undefined;
    return {
      contextParts: start === undefined ? undefined : { start, replies: 0, prompts: 0, tools: 0 },
      largestResults: [],
    };
  }

  const { kept, replies, prompts: typed, tools, largestResults } = chained(growths);
  const last = lastOf(latest);
  const lifetime = latest.tokens.cacheWrite1h > 0 ? 'cacheWrite1h' : 'cacheWrite5m';
  const carry = (tokens: number, reads: number) =>
    prices.price(
      last.model,
      { ...NO_TOKENS, [lifetime]: tokens, cacheRead: tokens * (reads - 1) },
      last.at,
      last.usage.terms,
      contextOf(last),
    );
  return {
    contextParts: rounded({ start: contextOf(opening.first) * kept, replies, prompts: typed, tools }, contextOf(last)),
    largestResults: largestResults
      .map(({ tool, input, tokens, reads }) => ({ tool, input, tokens: Math.round(tokens + 1e-6), reads }))
      .filter(({ tokens }) => tokens > 0)
      .map(({ reads, ...result }) => ({ ...result, carriedUsd: carry(result.tokens, reads) })),
  };
}
