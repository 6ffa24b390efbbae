// Remembers what was sent where. Back ends count a run again when it comes again, whatever its ids.
import { createHash } from 'node:crypto';
import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { textOf } from '../../runtime/sources/files.ts';
import { ownFolder } from '../../runtime/sources/own-files.ts';
import { type Endpoint, shownUrl } from './destination.ts';

export const shortSha256 = (text: string, length: number): string =>
  createHash('sha256').update(text).digest('hex').slice(0, length);

/** What tells a run from the other runs of its session. A log and its transcript share these. */
export interface RunIdentity {
  readonly sessionId: string;
  readonly parts: readonly string[];
}

/** What one endpoint has had: a file for each session, with a line for each part that was sent. It holds only digests. */
export class Receipts {
  readonly #folder: string;

  /** One URL may serve several tenants, told apart by a header or by the user in the URL. */
  constructor(home: string, endpoint: Endpoint, headers: Readonly<Record<string, string>>) {
    const { search, username } = new URL(endpoint.url);
    const tenant = Object.entries(headers).map(([name, value]) => `${name.toLowerCase()}=${value}`);
    const place = [endpoint.signal, shownUrl(endpoint) + search, ...(username ? [username] : []), ...tenant.sort()];
    this.#folder = join(ownFolder('STATE', home), 'exported', shortSha256(place.join(' '), 16));
  }

  /** Whether any part of the run went there before. */
  has(run: RunIdentity): boolean {
    const sent = new Set(textOf(this.#pathOf(run))?.split('\n'));
    return run.parts.some((part) => sent.has(shortSha256(part, 16)));
  }

  add(run: RunIdentity): void {
    mkdirSync(this.#folder, { recursive: true });
    appendFileSync(this.#pathOf(run), run.parts.map((part) => `${shortSha256(part, 16)}\n`).join(''));
  }

  #pathOf({ sessionId }: RunIdentity): string {
    return join(this.#folder, shortSha256(sessionId, 32));
  }
}
