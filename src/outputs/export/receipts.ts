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

const fileNameOf = ({ sessionId }: RunIdentity) => shortSha256(sessionId, 32);

/** What one endpoint has had: a file for each session, with a line for each part that was sent. It holds only digests. */
export class Receipts {
  readonly #folder: string;
  /** Receipts that name no tenant, as the first release wrote them. They stand for every tenant of the URL. */
  readonly #folderOfUrl: string;

  /** One URL may serve several tenants, told apart by a header or by the user in the URL. */
  constructor(home: string, endpoint: Endpoint, headers: Readonly<Record<string, string>>) {
    const { search, username } = new URL(endpoint.url);
    const place = `${endpoint.signal} ${shownUrl(endpoint)}${search}`;
    const tenant = Object.entries(headers).map(([name, value]) => `${name.toLowerCase()}=${value}`);
    const folderOf = (key: string) => join(ownFolder('STATE', home), 'exported', shortSha256(key, 16));
    this.#folder = folderOf(JSON.stringify([place, username, ...tenant.sort()]));
    this.#folderOfUrl = folderOf(place);
  }

  /** Whether any part of the run went there before. */
  has(run: RunIdentity): boolean {
    const files = [this.#folder, this.#folderOfUrl].map((folder) => textOf(join(folder, fileNameOf(run))));
    const sent = new Set(files.flatMap((text) => text?.split('\n') ?? []));
    return run.parts.some((part) => sent.has(shortSha256(part, 16)));
  }

  add(run: RunIdentity): void {
    mkdirSync(this.#folder, { recursive: true });
    appendFileSync(join(this.#folder, fileNameOf(run)), run.parts.map((part) => `${shortSha256(part, 16)}\n`).join(''));
  }
}
