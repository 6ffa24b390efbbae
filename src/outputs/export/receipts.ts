// Remembers what was sent where. Back ends count a run again when it comes again, whatever its ids.
import { createHash } from 'node:crypto';
import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { textOf } from '../../runtime/sources/files.ts';
import { type Endpoint, shownUrl } from './destination.ts';

export const digestOf = (text: string, length: number): string =>
  createHash('sha256').update(text).digest('hex').slice(0, length);

/** What tells a run from the other runs of its session. A log and its transcript share these. */
export interface RunIdentity {
  readonly sessionId: string;
  readonly parts: readonly string[];
}

/** One file for each endpoint and session, with a line for each part that was sent. It holds only digests. */
export class Receipts {
  readonly #folder: string;

  constructor(home: string, { XDG_STATE_HOME: state = '' } = process.env) {
    this.#folder = join(isAbsolute(state) ? state : join(home, '.local/state'), 'crewtop/exported');
  }

  /** Whether any part of the run went there before. */
  has(endpoint: Endpoint, run: RunIdentity): boolean {
    const sent = new Set(textOf(this.#pathOf(endpoint, run))?.split('\n'));
    return run.parts.some((part) => sent.has(digestOf(part, 16)));
  }

  add(endpoint: Endpoint, run: RunIdentity): void {
    const path = this.#pathOf(endpoint, run);
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, run.parts.map((part) => `${digestOf(part, 16)}\n`).join(''));
  }

  #pathOf(endpoint: Endpoint, { sessionId }: RunIdentity): string {
    const place = `${endpoint.signal} ${shownUrl(endpoint)}${new URL(endpoint.url).search}`;
    return join(this.#folder, digestOf(place, 16), digestOf(sessionId, 32));
  }
}
