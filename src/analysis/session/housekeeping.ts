// Which of the main thread's replies are the work, and which are the client's own small requests, such as for a title.
import { sameModel } from '../../client/models/identity.ts';
import { bySeq, type Mark, type Place, type Reply, type Total } from '../../client/records/events.ts';
import { contextOf } from '../summaries/context-growth.ts';
import { lastOf, type ReplyGroup } from '../summaries/reply-groups.ts';
import { countBefore, initsIn, liesBetween, ofType } from './marks.ts';

interface MainThread {
  readonly groups: readonly ReplyGroup[];
  readonly marks: readonly Mark[];
  readonly totals: readonly Total[];
  /** More replies may follow in the last turn. */
  readonly mayGoOn: boolean;
}

/** Tells whether the reply at an index is the last of a turn that the work before it had not ended. */
function answerTest({ groups, marks, totals, mayGoOn }: MainThread) {
  const prompts = ofType(marks, 'prompt');
  const inits = initsIn(marks);
  // A reply before the first prompt belongs to the first turn. A Stop hook that sends the agent back reopens one.
  const starts = [...prompts.slice(1), ...inits.slice(1), ...ofType(marks, 'sent-back'), ...totals].sort(bySeq);
  const stops = ofType(marks, 'interrupt', 'failure');
  const ends = ofType(marks, 'turn-end');
  return (index: number, work: Reply | undefined): boolean => {
    const [reply, next] = [groups[index]?.first, groups[index + 1]?.first];
    if (!reply) return false;
    const hadEnded =
      work !== undefined &&
      !liesBetween(starts, work, reply) &&
      (!work.usesTool || liesBetween(ends, work, reply) || liesBetween(stops, work, reply));
    const nextOf = (places: readonly Place[]) => places[countBefore(places, reply)]?.seq ?? Infinity;
    const end = { seq: Math.min(nextOf(starts), nextOf(ends)) };
    const isLast = next ? end.seq < next.seq : end.seq < Infinity || !mayGoOn;
    return isLast && !hadEnded && !liesBetween(stops, reply, end);
  };
}

/** Housekeeping calls no tool, is on another model than the work, has a much smaller prompt, and is no turn's answer. */
export function splitWork(thread: MainThread): Record<'work' | 'housekeeping', ReplyGroup[]> {
  const compactions = ofType(thread.marks, 'compaction');
  const isAnswer = answerTest(thread);
  const isAside = (reply: Reply, work: Reply) =>
    !reply.usesTool &&
    !sameModel(reply.model, work.model) &&
    contextOf(reply) < contextOf(work) / 2 &&
    countBefore(compactions, reply) === countBefore(compactions, work);

  const work: ReplyGroup[] = [];
  const housekeeping: ReplyGroup[] = [];
  let hasAnswered = false;
  for (const [index, group] of thread.groups.entries()) {
    const before = work.at(-1);
    const previous = before && lastOf(before);
    if (previous && isAside(group.first, previous) && !isAnswer(index, previous)) {
      housekeeping.push(group);
      continue;
    }
    // What opens a session has no work before it, and is judged by the first that follows.
    if (!hasAnswered && work.every(({ first }) => isAside(first, group.first))) housekeeping.push(...work.splice(0));
    hasAnswered ||= isAnswer(index, undefined);
    work.push(group);
  }
  return { work, housekeeping: housekeeping.sort((a, b) => bySeq(a.first, b.first)) };
}
