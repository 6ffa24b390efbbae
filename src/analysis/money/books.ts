// A run's spending in tokens and the client's own totals. It holds no price of ours and no text, so any price list can be
// applied to it, now or years later.

import type { Terms } from '../../client/models/prices.ts';
import { promptSize, type Tokens } from '../../client/models/tokens.ts';
import type { Bill, Pass, Reply } from '../../client/records/events.ts';
import type { Gap } from '../session/gaps.ts';
import { isCounted, LONG_PAUSE, lastOf, type ReplyGroup } from '../summaries/reply-groups.ts';

export const ROLES = ['main', 'advisor', 'subagents', 'other'] as const;
export type Role = (typeof ROLES)[number];

export interface Spender {
  readonly role: Role;
  /** Null for the main thread; undefined where nobody is known to have asked. */
  readonly agentId: string | null | undefined;
  readonly agentType?: string;
}

/** Requests that any price list prices alike. */
export interface UsageRow extends Spender {
  /** Of the first of them. All began in the same quarter hour. */
  readonly at: number;
  readonly branch?: string;
  /** The skill that the client recorded for them. */
  readonly skill?: string;
  readonly model: string;
  /** The model whose rates apply. The client bills the one that it asked for. */
  readonly billedAs: string;
  readonly tokens: Tokens;
  readonly terms?: Terms;
  readonly webSearches?: number;
  /** The sizes of their prompts, which pick the price tier. */
  readonly smallestPrompt: number;
  readonly largestPrompt: number;
  /** None for what only the client's total shows. */
  readonly replies: number;
  /** False where the output count is a placeholder, or no tokens were reported. */
  readonly isFinal: boolean;
  /** The index of the first of the books' totals that includes it. */
  readonly coveredBy: number | undefined;
  /** The cache reads that came after a pause of over five minutes, which only the one-hour cache outlasts. */
  readonly readAfterPause?: number;
  /** The first of the replies, and when the last ended. History stores neither. */
  readonly firstReply?: Pick<Reply, 'id' | 'thread' | 'seq'>;
  readonly endedAt?: number;
}

/** Whether the client's latest total includes the row. */
export const isCovered = ({ coveredBy }: UsageRow): boolean => coveredBy !== undefined;

/** Cached tokens that a reply paid for again. `tokens` are those alone, as they were billed. */
export interface MissRow extends UsageRow {
  readonly pause: number;
  readonly cause?: 'model change' | 'pause';
}

export interface BookedTotal {
  /** Of the last record before it. */
  readonly at: number;
  readonly branch?: string;
  readonly usd: number;
  readonly bills: readonly Bill[];
}

export interface Books {
  readonly version?: string;
  /** Its totals go on from those of the session that it was forked from. */
  readonly isFork: boolean;
  readonly rows: readonly UsageRow[];
  readonly misses: readonly MissRow[];
  /** Cumulative, and the latest last. */
  readonly totals: readonly BookedTotal[];
  /** What a resumed or forked log started from, and the latest total's bills without it. */
  readonly carriedUsd: number;
  readonly runBills: readonly Bill[];
  /** What is missing from the part that no total covers. */
  readonly gaps: readonly Gap[];
}

interface Booking {
  readonly spender: Spender;
  readonly coveredBy: number | undefined;
  /** The model that the client billed for the replies' own passes. */
  readonly billedAs: string;
  /** The thread's reply before these. */
  readonly previous?: Reply;
}

/** One row for the group, or one for each pass of a reply that took several. */
export function rowsOf(group: ReplyGroup, { spender, coveredBy, billedAs, previous }: Booking): UsageRow[] {
  const { first } = group;
  const { terms, webSearches, passes: several } = first.usage;
  const followsPause = previous !== undefined && first.at - previous.endedAt > LONG_PAUSE;
  const passes: readonly Pass[] = several ?? [{ by: 'executor', tokens: group.tokens }];
  return passes.map(({ by, model = first.model, tokens }, index) => ({
    role: by === 'executor' ? spender.role : by === 'advisor' ? 'advisor' : 'other',
    agentId: spender.agentId,
    agentType: spender.agentType,
    at: first.at,
    branch: first.branch,
    skill: first.skill,
    model,
    billedAs: model === first.model && by !== 'advisor' ? billedAs : model,
    tokens,
    terms: by === 'advisor' && terms ? { ...terms, fast: false } : terms,
    webSearches: index === 0 ? webSearches : undefined,
    smallestPrompt: several ? promptSize(tokens) : group.smallestPrompt,
    largestPrompt: several ? promptSize(tokens) : group.largestPrompt,
    replies: group.count,
    isFinal: isCounted(first),
    coveredBy,
    readAfterPause: followsPause && index === 0 ? (several ? tokens : first.usage.tokens).cacheRead : undefined,
    firstReply: { id: first.id, thread: first.thread, seq: first.seq },
    endedAt: lastOf(group).endedAt,
  }));
}

export const groupOfOne = (reply: Reply): ReplyGroup => ({
  first: reply,
  count: 1,
  tokens: reply.usage.tokens,
  smallestPrompt: promptSize(reply.usage.tokens),
  largestPrompt: promptSize(reply.usage.tokens),
});
