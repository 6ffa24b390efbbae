// Most tool calls can have no more bearing on the line once they are answered.
import { groupBy } from '../basics/lists.ts';
import { type Call, type Event, inOrder } from '../formats/events.ts';
import type { Facts } from '../session/facts.ts';
import { mayChangeModel } from '../session/model-changes.ts';

export const isClientsFile = (path: string): boolean => path.startsWith('.claude/');

/** The call that gives this event its place in the roster, if there is one. */
export function callBehind(event: Event): string | undefined {
  if (event.kind === 'note') return event.callId;
  if (event.kind === 'extent') return event.thread;
  return event.kind === 'answer' && (event.wakes || event.workflow) ? event.id : undefined;
}

/** A worktree misses uncommitted work however much there is, so each thread's first edit after a commit is enough. */
function firstEdits({ call: calls, answer: answers }: Facts): Call[] {
  let commits = 0;
  const changes = [...calls.values()].filter(({ edits, git }) => edits || git).sort(inOrder);
  const edits = changes.flatMap((call) => {
    if (call.git) commits++;
    const isWork = call.edits && !isClientsFile(call.edits) && answers.get(call.id)?.outcome === 'done';
    return isWork ? { call, since: `${commits}:${call.thread}` } : [];
  });
  return [...groupBy(edits, ({ since }) => since).values()].flatMap(([first]) => first?.call ?? []);
}

/** The ids of the calls up to `horizon` that can be forgotten. A fork's calls and answers lie in different sessions. */
export function spentCalls(sessions: readonly Facts[], horizon: number): string[] {
  const calls = sessions.flatMap(({ call }) => [...call.values()]);
  const referrers = sessions.flatMap(({ note, extent, answer }) => [
    ...note.values(),
    ...extent.values(),
    ...answer.values(),
  ]);
  const telling = calls.filter((call) => call.at > horizon || call.launch || call.git || mayChangeModel(call));
  const needed = new Set([
    ...referrers.map(callBehind),
    ...[...telling, ...sessions.flatMap(firstEdits)].map(({ id }) => id),
  ]);
  return calls.map(({ id }) => id).filter((id) => !needed.has(id) && sessions.some(({ answer }) => answer.has(id)));
}
