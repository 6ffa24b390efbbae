// Which session a folder means, as clients start, clear, resume and exit.
import { isBefore } from '../basics/version.ts';
import type { Report } from '../report/report.ts';
import type { ClientHome } from '../sources/client-home.ts';
import { transcriptOf, transcriptsOfProject } from '../sources/projects.ts';
import type { Client } from '../sources/registry.ts';
import { clientsFor, type FolderTarget, type Input } from '../sources/target.ts';

/** Earlier clients kept the old session's id in the registry after `/clear`. */
const REGISTERS_CLEAR = '2.1.205';

export class Follower {
  readonly #folder: FolderTarget;
  readonly #home: ClientHome;
  #input: Input | undefined;
  #client: Pick<Client, 'pid' | 'sessionId'> | undefined;
  #lastAliveAt = 0;
  /** The processes that ran beside ours. Only one that starts after it has gone may take its place. */
  #neighbours = new Set<number>();
  /** The sessions that those processes have had. Their transcripts are no sign of a new client. */
  readonly #neighboursSessions = new Set<string>();
  /** The session that our client has cleared to, while its registry entry names the old one. */
  #clearedTo: string | undefined;
  #passedOver = '';
  #hasSearched = false;

  constructor(folder: FolderTarget, home: ClientHome, client?: Client) {
    this.#folder = folder;
    this.#home = home;
    if (client) this.#adopt(client);
  }

  /** The same object for as long as the answer stands. `shown` is the session on screen. */
  choose(clients: readonly Client[], shown: Report['session'] | undefined): Input | undefined {
    const live = clients.filter(({ alive }) => alive);
    const client = live.find(({ pid }) => pid === this.#client?.pid) ?? this.#newcomer(live);
    if (!client && this.#leftNoTrace(shown)) this.#input = undefined;
    for (const other of live) if (other !== client) this.#neighboursSessions.add(other.sessionId);
    if (client) {
      this.#lastAliveAt = Date.now();
      this.#neighbours = new Set(live.map(({ pid }) => pid));
      if (client.pid !== this.#client?.pid || client.sessionId !== this.#client.sessionId) this.#adopt(client);
      else if (shown?.updatedAt && isBefore(client.version, REGISTERS_CLEAR)) {
        this.#clearedTo = this.#moveOn(shown.updatedAt) ?? this.#clearedTo;
      }
    } else if (!this.#input) {
      this.#findRecorded();
    } else if (shown?.status === 'ended' || shown?.status === 'lost') {
      this.#moveOn(Math.max(shown.updatedAt, this.#lastAliveAt));
    }
    return this.#input;
  }

  /** The clients, with ours in the session that it is really in. */
  corrected(clients: readonly Client[]): readonly Client[] {
    const sessionId = this.#clearedTo;
    if (!sessionId) return clients;
    return clients.map((client) => (client.pid === this.#client?.pid ? { ...client, sessionId } : client));
  }

  /** A client that is opened and closed without a prompt writes no transcript. */
  #leftNoTrace(shown: Report['session'] | undefined): boolean {
    return this.#input?.kind === 'session' && !shown?.updatedAt && !transcriptOf(this.#home, this.#input.id);
  }

  #adopt({ pid, sessionId }: Client): void {
    this.#client = { pid, sessionId };
    this.#clearedTo = undefined;
    if (this.#input?.kind !== 'session' || this.#input.id !== sessionId)
      this.#input = { kind: 'session', id: sessionId };
  }

  #newcomer(live: readonly Client[]): Client | undefined {
    const candidates = live.filter(({ pid }) => !this.#neighbours.has(pid));
    // Choosing runs tmux, so the same candidates are not weighed twice.
    const signature = candidates.map(({ pid, cwd, tmux }) => [pid, cwd, tmux]).join();
    if (signature === this.#passedOver) return undefined;
    this.#passedOver = signature;
    return clientsFor(this.#folder, this.#home, candidates)[0];
  }

  #findRecorded(): void {
    const newest = transcriptsOfProject(this.#home, this.#folder.path, { thorough: !this.#hasSearched }).find(
      ({ id }) => !this.#client || !this.#neighboursSessions.has(id),
    );
    this.#hasSearched = true;
    if (newest) this.#input = { kind: 'file', path: newest.path };
  }

  /** For a client that the registry says nothing of, a new transcript is the only sign. Returns its id. */
  #moveOn(since: number): string | undefined {
    const next = transcriptsOfProject(this.#home, this.#folder.path, { since }).find(
      ({ id, startedAt }) => startedAt > since && !this.#neighboursSessions.has(id),
    );
    if (next && (this.#input?.kind !== 'file' || this.#input.path !== next.path)) {
      this.#input = { kind: 'file', path: next.path };
    }
    return next?.id;
  }
}
