// A fork or a branch opens with copies of its parent's rows, under its own session id. They are the parent's spending.
import type { Envelope } from './envelope.ts';
import { type Event, MAIN, type Mark } from './events.ts';
import { markOf, type Row } from './row.ts';

/** Stands for a parent that the copies do not name. */
const SOME_PARENT = 'parent';

export interface CopyState {
  /** When a job's prompt was queued, and whether it was taken, before the file's first message. */
  queuedAt?: number;
  isTaken?: boolean;
  /** `copying`: the messages so far are older than that prompt. */
  phase: 'opening' | 'copying' | 'past';
  /** The session that the latest reply was copied from. */
  replyFrom?: string;
  hasOwnReply?: boolean;
}

export const markedSourceOf = ({ sessionId, requestSessionId, forkedFrom }: Envelope): string | undefined =>
  [requestSessionId, forkedFrom?.sessionId].find((id) => id && id !== sessionId) ?? undefined;

/** A copied reply is still in the fork's context. Only the latest of these marks is kept. */
export const inheritedFrom = (events: readonly Event[], row: Row): Mark[] =>
  events.flatMap((event) =>
    event.kind === 'reply' && event.thread === MAIN
      ? markOf(row, { type: 'copied-reply', model: event.model, usage: event.usage }, '')
      : [],
  );

export class Copies {
  /** By uuid, the session of each row that is known to be a copy. */
  readonly known = new Map<string, string>();
  readonly #state: CopyState;

  constructor(state: CopyState = { phase: 'opening' }) {
    this.#state = state;
  }

  /** The session that a row was copied from, if any. Rows must be given in order. */
  sourceOf(envelope: Envelope, at: number, isAnswer = false): string | undefined {
    const { type, uuid } = envelope;
    const state = this.#state;
    const predates = this.#predatesPrompt(envelope, at);
    // `requestSessionId` is on a reply, and not on the rows that answer it.
    const source =
      markedSourceOf(envelope) ??
      (uuid ? this.known.get(uuid) : undefined) ??
      (isAnswer ? state.replyFrom : undefined) ??
      (predates ? SOME_PARENT : undefined);
    // `/branch` may write a row a second time, without its mark.
    if (source && uuid) this.known.set(uuid, source);
    if (type === 'assistant') {
      state.replyFrom = source;
      state.hasOwnReply ||= !source;
    }
    return source;
  }

  /** Under `-p`, a fork takes its own prompt from the queue, and only then writes the older rows that it copied. */
  #predatesPrompt({ type, operation, uuid }: Envelope, at: number): boolean {
    const state = this.#state;
    if (state.phase === 'past') return false;
    if (state.phase === 'opening' && type === 'queue-operation') {
      state.queuedAt ??= at;
      state.isTaken ||= operation === 'dequeue';
    }
    const isOlder = Boolean(uuid) && state.isTaken === true && at > 0 && at < (state.queuedAt ?? 0);
    if (type === 'user' || type === 'assistant') state.phase = isOlder ? 'copying' : 'past';
    return isOlder && state.phase === 'copying';
  }
}
