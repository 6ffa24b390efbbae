// A relay may give many replies one message id, and many calls one call id. This gives each an id of its own.
import { promptSize } from '../models/tokens.ts';
import { type Event, MAIN, type Reply, type Thread } from './events.ts';

interface LatestReply {
  readonly messageId: string;
  /** The id that it goes by. */
  readonly id: string;
  /** How many replies in a row had this message id before it. */
  readonly repeats: number;
  readonly prompt: number;
  readonly isFinished: boolean;
  /** A tool result or a prompt has followed it. */
  readonly isAnswered: boolean;
  /** Its calls' ids as they were written, and those of the reply before. */
  readonly callIds: readonly string[];
  readonly earlierCallIds: readonly string[];
  /** A reply of this thread has used a call id of the one before, so calls go by their reply's id too. */
  readonly reusesCallIds: boolean;
}

/** Each thread's latest reply, by the thread's name after a `#`. Plain data, since it is part of a reader's state. */
export type LatestReplies = Record<string, LatestReply>;

const keyOf = (thread: Thread) => (thread === MAIN ? '#' : `#${thread}`);

/** By message id, the prompt size of the first finished reply that had it. */
export type FirstPrompts = Map<string, number>;

/** Two lines with an answer between them and different prompt sizes are two replies, unless one only finishes the other. */
function idOf({ id, stop, usage }: Reply, before: LatestReply | undefined, firstPrompts: FirstPrompts): string {
  const prompt = promptSize(usage.tokens);
  if (stop && prompt > 0 && !firstPrompts.has(id)) firstPrompts.set(id, prompt);
  // A relay that numbers its replies begins again when it restarts.
  if (before?.messageId !== id) return stop && prompt > 0 && firstPrompts.get(id) !== prompt ? `${id}#0:${prompt}` : id;
  const isAnother = before.isAnswered && prompt !== before.prompt && prompt > 0 && (before.isFinished || !stop);
  return isAnother ? `${id}#${before.repeats + 1}:${prompt}` : before.id;
}

function latestAfter(before: LatestReply | undefined, reply: Reply, id: string, events: readonly Event[]): LatestReply {
  const same = before?.id === id ? before : undefined;
  const callIds = events.filter(({ kind }) => kind === 'call').map((call) => call.id);
  const earlierCallIds = same ? same.earlierCallIds : before?.isAnswered ? before.callIds : [];
  const reuses = callIds.some((callId) => earlierCallIds.includes(callId));
  return {
    messageId: reply.id,
    id,
    repeats: before?.messageId === reply.id ? before.repeats + Number(!same) : 0,
    prompt: promptSize(reply.usage.tokens),
    isFinished: reply.stop !== undefined || same?.isFinished === true,
    isAnswered: same?.isAnswered === true,
    callIds: same ? same.callIds.concat(callIds) : callIds,
    earlierCallIds,
    reusesCallIds: reuses || before?.reusesCallIds === true,
  };
}

function renamed(event: Event, { id, callIds, reusesCallIds }: LatestReply): Event {
  if (event.kind === 'reply') return { ...event, id };
  if (event.kind === 'consult' || event.kind === 'advice') return { ...event, replyId: id };
  if (event.kind === 'mark' || !reusesCallIds || !callIds.includes(event.id)) return event;
  return { ...event, id: `${event.id}#${id}` };
}

/** The events of one record, with the ids that they go by. It updates `latest` and `firstPrompts`. */
export function withOwnIds(
  latest: LatestReplies,
  firstPrompts: FirstPrompts,
  thread: Thread,
  events: Event[],
): Event[] {
  const key = keyOf(thread);
  let now = latest[key];
  for (const event of events) {
    const answers = event.kind === 'answer' || (event.kind === 'mark' && event.type === 'prompt');
    if (event.kind === 'reply') now = latestAfter(now, event, idOf(event, now, firstPrompts), events);
    else if (answers && now?.isAnswered === false) now = { ...now, isAnswered: true };
  }
  if (!now) return events;
  const reply = now;
  latest[key] = reply;
  return reply.id === reply.messageId && !reply.reusesCallIds ? events : events.map((event) => renamed(event, reply));
}
