// A relay may give many replies one message id. This tells them apart, and gives each an id of its own.
import { promptSize } from '../../models/tokens.ts';
import type { Event, Reply, Thread } from '../events.ts';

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
}

/** Each thread's latest reply, by the thread's name after a `#`. Plain data, since it is part of a reader's state. */
export type LatestReplies = Record<string, LatestReply>;

const keyOf = (thread: Thread) => `#${thread}`;

/** Two lines with an answer between them and different prompt sizes are two replies, unless one only finishes the other. */
function idOf({ id, stop, usage }: Reply, before: LatestReply | undefined): string {
  if (before?.messageId !== id) return id;
  const prompt = promptSize(usage.tokens);
  const isAnother = before.isAnswered && prompt !== before.prompt && prompt > 0 && (before.isFinished || !stop);
  return isAnother ? `${id}#${before.repeats + 1}:${prompt}` : before.id;
}

/** The events of one record, with the id that its reply goes by. It updates `latest`. */
export function withOwnReplyIds(latest: LatestReplies, events: Event[]): Event[] {
  for (const event of events) {
    const key = keyOf(event.thread);
    const before = latest[key];
    if (event.kind === 'reply') {
      const id = idOf(event, before);
      const isSame = before?.id === id;
      latest[key] = {
        messageId: event.id,
        id,
        repeats: before?.messageId === event.id ? before.repeats + Number(!isSame) : 0,
        prompt: promptSize(event.usage.tokens),
        isFinished: event.stop !== undefined || (isSame && before.isFinished),
        isAnswered: isSame && before.isAnswered,
      };
      if (id !== event.id) return events.map((other) => renamed(other, id));
    } else if (before && (event.kind === 'answer' || (event.kind === 'mark' && event.type === 'prompt'))) {
      latest[key] = { ...before, isAnswered: true };
    }
  }
  return events;
}

function renamed(event: Event, id: string): Event {
  if (event.kind === 'reply') return { ...event, id };
  return event.kind === 'consult' || event.kind === 'advice' ? { ...event, replyId: id } : event;
}
