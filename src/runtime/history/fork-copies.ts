// Keeps a fork from counting the replies that it copied from its parent.

import { ofType } from '../../analysis/session/marks.ts';
import type { Evidence } from '../../analysis/session/session-facts.ts';
import { Facts } from '../../analysis/summaries/facts.ts';
import { maxBy } from '../../basics/lists.ts';
import { fingerprint } from '../../basics/plain.ts';
import { type Event, MAIN, type Reply } from '../../client/records/events.ts';
import type { Entry } from './entry.ts';
import { printOfReply, repliesIn } from './seen.ts';

/** A fork opens with copies of its parent's rows, which keep their ids and times. */
export function printOfOpening(everySession: readonly Facts[]): number {
  const prompts = everySession.flatMap(({ byKind }) => ofType([...byKind.mark.values()], 'prompt'));
  const first = maxBy(prompts, ({ thread, seq }) => (thread === MAIN ? -seq : -Infinity));
  return first ? fingerprint(`${first.id}:${first.at}`) : 0;
}

/** Only the parent's transcript shows that unmarked rows are copies. Once that is gone, the store must. */
export function lastCopyIn(
  own: Facts,
  others: readonly Facts[],
  stored: Entry | undefined,
  countedElsewhere: ReadonlySet<number> | undefined,
): Reply | undefined {
  const isKnownCopy = (print: number) => print === stored?.lastCopy || countedElsewhere?.has(print);
  const unmarked =
    stored?.lastCopy || countedElsewhere ? repliesIn(own).filter((reply) => isKnownCopy(printOfReply(reply))) : [];
  return maxBy([...unmarked, ...others.flatMap(repliesIn)], ({ endedAt }) => endedAt);
}

export function withoutCopies(evidence: Evidence, lastCopy: Reply): Evidence {
  if (evidence.facts.byKind.reply.get(lastCopy.id) !== lastCopy) return evidence;
  const isCopy = ({ kind, thread, at }: Event) =>
    kind !== 'extent' && thread === MAIN && at > 0 && at <= lastCopy.endedAt;
  return { ...evidence, isFork: true, facts: new Facts(evidence.facts.events.filter((event) => !isCopy(event))) };
}
