// Replies that read less than half of the context that their thread had just cached.
import { sameModel } from '../../client/models/identity.ts';
import { combineTokens, NO_TOKENS, promptSize } from '../../client/models/tokens.ts';
import type { Place } from '../../client/records/events.ts';
import { liesBetween } from '../session/marks.ts';
import { LONG_PAUSE, lastOf, missedTokens, type ReplyGroup } from '../summaries/reply-groups.ts';
import { groupOfOne, type MissRow, type UsageRow } from './books.ts';

/** `groups` and `compactions` are one thread's. A miss always opens a group, so only their first replies are tried. */
export function missesIn(
  groups: readonly ReplyGroup[],
  compactions: readonly Place[],
  rowsOf: (group: ReplyGroup) => UsageRow[],
): MissRow[] {
  return groups.flatMap(({ first: reply }, index) => {
    const group = groups[index - 1];
    const before = group && lastOf(group);
    const missed = before ? missedTokens(before, reply) : 0;
    // After a compaction the prompt is new, so there was nothing to read.
    if (!before || missed === 0 || liesBetween(compactions, before, reply)) return [];
    const row = rowsOf(groupOfOne(reply)).find(({ role }) => role === 'main' || role === 'subagents');
    if (!row) return [];
    const unread = { ...row.tokens, output: 0, cacheRead: 0 };
    const tokens = combineTokens(unread, NO_TOKENS, (count) => (count * missed) / promptSize(unread));
    const pause = reply.at - before.endedAt;
    const cause = !sameModel(before.model, reply.model) ? 'model change' : pause > LONG_PAUSE ? 'pause' : undefined;
    return { ...row, tokens, webSearches: undefined, pause, cause };
  });
}
