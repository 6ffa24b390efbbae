// A relay may give many replies one message id, and many calls one call id. This gives each an id of its own.
import { promptSize } from '../models/tokens.ts';
import { type Event, MAIN, type Reply, type Thread } from './events.ts';

interface LatestReply {
  readonly messageId: string;
  /** The id that it goes by. */
  readonly id: string;
  /** How many replies in a row had this message id before it. */
  readonly repeats: number;
  prompt: number;
  isFinished: boolean;
  /** A tool result or a prompt has followed it. */
  isAnswered: boolean;
  /** Its calls' ids as they were written, and those of the reply before. */
  readonly callIds: string[];
  readonly earlierCallIds: readonly string[];
  /** A reply of this thread has used a call id of the one before, so calls go by their reply's id too. */
  reusesCallIds: boolean;
}

/** Each thread's latest reply. Plain data, since it is part of a reader's state. */
export type LatestReplies = Record<string, LatestReply>;

export class ReplyIds {
  readonly #latest: LatestReplies;
  /** By message id, the prompt size of the first finished reply that had it. */
  readonly #firstPrompts = new Map<string, number>();

  constructor(latest: LatestReplies) {
    this.#latest = latest;
  }

  beginSession(): void {
    this.#firstPrompts.clear();
  }

  /** The events of one record, with the ids that they go by. */
  withOwnIds(thread: Thread, events: Event[]): Event[] {
    const key = thread === MAIN ? 'main' : `#${thread}`;
    const reply = events.find(isReply);
    if (reply) this.#latest[key] = this.#afterLine(reply, this.#latest[key]);
    const latest = this.#latest[key];
    if (!latest) return events;
    if (reply) noteCalls(latest, events);
    else latest.isAnswered ||= events.some(answers);
    const keepsIds = latest.id === latest.messageId && !latest.reusesCallIds;
    return keepsIds ? events : events.map((event) => renamed(event, latest));
  }

  #afterLine(line: Reply, before: LatestReply | undefined): LatestReply {
    const prompt = promptSize(line.usage.tokens);
    const id = this.#idOf(line, prompt, before);
    const latest = before?.id === id ? before : replyAfter(before, line.id, id);
    latest.prompt = prompt;
    latest.isFinished ||= line.stop !== undefined;
    return latest;
  }

  /** Two lines with an answer between them and different prompt sizes are two replies, unless one only finishes the other. */
  #idOf({ id, stop }: Reply, prompt: number, before: LatestReply | undefined): string {
    const isCounted = Boolean(stop) && prompt > 0;
    const firstPrompt = this.#firstPrompts.get(id);
    if (isCounted && firstPrompt === undefined) this.#firstPrompts.set(id, prompt);
    // A relay that numbers its replies begins again when it restarts.
    if (before?.messageId !== id) return isCounted && (firstPrompt ?? prompt) !== prompt ? `${id}#0:${prompt}` : id;
    const isAnother = before.isAnswered && prompt !== before.prompt && prompt > 0 && (before.isFinished || !stop);
    return isAnother ? `${id}#${before.repeats + 1}:${prompt}` : before.id;
  }
}

const isReply = (event: Event): event is Reply => event.kind === 'reply';
const answers = (event: Event) => event.kind === 'answer' || (event.kind === 'mark' && event.type === 'prompt');

const replyAfter = (before: LatestReply | undefined, messageId: string, id: string): LatestReply => ({
  messageId,
  id,
  repeats: before?.messageId === messageId ? before.repeats + 1 : 0,
  prompt: 0,
  isFinished: false,
  isAnswered: false,
  callIds: [],
  earlierCallIds: before?.isAnswered ? before.callIds : [],
  reusesCallIds: before?.reusesCallIds === true,
});

function noteCalls(latest: LatestReply, events: readonly Event[]): void {
  for (const { kind, id } of events) {
    if (kind !== 'call') continue;
    latest.callIds.push(id);
    latest.reusesCallIds ||= latest.earlierCallIds.includes(id);
  }
}

function renamed(event: Event, { id, callIds, reusesCallIds }: LatestReply): Event {
  if (event.kind === 'reply') return { ...event, id };
  if (event.kind === 'consult' || event.kind === 'advice') return { ...event, replyId: id };
  if (event.kind === 'mark' || !reusesCallIds || !callIds.includes(event.id)) return event;
  return { ...event, id: `${event.id}#${id}` };
}
