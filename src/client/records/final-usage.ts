import * as z from 'zod/mini';
import { cacheWrites, type Tokens } from '../models/tokens.ts';
import { maybe, recordParser, text } from '../parsing/schema.ts';
import { type Event, MAIN, type Reply, type Thread, type Usage } from './events.ts';
import { readUsage } from './usage.ts';

const fields = z.record(z.string(), z.unknown());

const parseStreamEvent = recordParser(() =>
  z.object({
    event: z.object({
      type: z.string(),
      message: maybe(z.object({ usage: fields })),
      delta: maybe(z.object({ stop_reason: text })),
      usage: maybe(fields),
    }),
  }),
);

const samePrompt = (a: Tokens, b: Tokens) =>
  a.input === b.input && a.cacheRead === b.cacheRead && cacheWrites(a) === cacheWrites(b);

/** A log prints each reply with a placeholder usage. The true one comes later, in records that do not name the reply. */
export class FinalUsage {
  readonly #latest = new Map<Thread, Reply>();
  readonly #opening = new Map<Thread, object>();
  /** The last main reply of each turn whose result is still to come: results wait for background agents. */
  #turnEnds: Reply[] = [];

  saw(event: Event): void {
    if (event.kind === 'reply') this.#latest.set(event.thread, event);
    if (event.kind === 'mark' && event.type === 'request') this.#closeTurn();
  }

  fromStreamEvent(raw: unknown, thread: Thread): Reply[] {
    const event = parseStreamEvent(raw)?.event;
    if (event?.type === 'message_start') {
      this.#latest.delete(thread);
      this.#opening.set(thread, event.message?.usage ?? {});
    }
    const reply = this.#latest.get(thread);
    if (event?.type !== 'message_delta' || !reply) return [];
    const given = Object.entries(event.usage ?? {}).filter(([, value]) => value !== null);
    const usage = readUsage({ ...this.#opening.get(thread), ...Object.fromEntries(given) });
    return usage ? [{ ...reply, usage, stop: event.delta?.stop_reason ?? undefined }] : [];
  }

  /** `usage` is the result's account of the turn's last reply. */
  fromResult(usage: Usage | undefined): Reply[] {
    this.#closeTurn();
    const reply = this.#turnEnds.shift();
    if (!reply || !usage) return [];
    const shown = reply.usage.tokens;
    const belongs = samePrompt(shown, usage.passes?.[0]?.tokens ?? usage.tokens) || samePrompt(shown, usage.tokens);
    return belongs ? [{ ...reply, usage, stop: reply.stop ?? 'end_turn' }] : [];
  }

  #closeTurn(): void {
    const last = this.#latest.get(MAIN);
    if (last) this.#turnEnds.push(last);
    this.#latest.delete(MAIN);
  }
}
