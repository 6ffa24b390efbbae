// Which session a folder means, as clients start, clear, resume and exit.

import type { Report } from '../../analysis/report/report.ts';
import { InputError } from '../../basics/errors.ts';
import type { ClientHome } from '../sources/client-home.ts';
import { transcriptOf, transcriptsOfProject } from '../sources/projects.ts';
import type { Client } from '../sources/registry.ts';
import { clientsFor, type FolderTarget, type Input, noSessionInWords, parseTarget } from '../sources/target.ts';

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
  /** The clients that were last considered as newcomers. */
  #lastCandidates = '';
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
    } else if (!this.#input) {
      this.#findRecorded();
    } else if (shown?.status === 'ended' || shown?.status === 'lost') {
      this.#moveOn(Math.max(shown.updatedAt, this.#lastAliveAt));
    }
    return this.#input;
  }

  /** A client that is opened and closed without a prompt writes no transcript. */
  #leftNoTrace(shown: Report['session'] | undefined): boolean {
    return this.#input?.kind === 'session' && !shown?.updatedAt && !transcriptOf(this.#home, this.#input.id);
  }

  #adopt({ pid, sessionId }: Client): void {
    this.#client = { pid, sessionId };
    if (this.#input?.kind !== 'session' || this.#input.id !== sessionId)
      this.#input = { kind: 'session', id: sessionId };
  }

  #newcomer(live: readonly Client[]): Client | undefined {
    const candidates = live.filter(({ pid }) => !this.#neighbours.has(pid));
    // Choosing runs tmux, so the same candidates are not considered twice.
    const signature = candidates.map(({ pid, cwd, tmux }) => [pid, cwd, tmux]).join();
    if (signature === this.#lastCandidates) return undefined;
    this.#lastCandidates = signature;
    return clientsFor(this.#folder, this.#home, candidates)[0];
  }

  #findRecorded(): void {
    const newest = transcriptsOfProject(this.#home, this.#folder.path, { thorough: !this.#hasSearched }).find(
      ({ id }) => !this.#client || !this.#neighboursSessions.has(id),
    );
    this.#hasSearched = true;
    if (newest) this.#input = { kind: 'file', path: newest.path };
  }

  /** For a client that the registry says nothing of, a new transcript is the only sign. */
  #moveOn(since: number): void {
    const next = transcriptsOfProject(this.#home, this.#folder.path, { since }).find(
      ({ id, startedAt }) => startedAt > since && !this.#neighboursSessions.has(id),
    );
    if (next && (this.#input?.kind !== 'file' || this.#input.path !== next.path)) {
      this.#input = { kind: 'file', path: next.path };
    }
  }
}

/** What a target means at this moment. */
export function inputOf(named: string, home: ClientHome, clients: readonly Client[]): Input {
  const target = parseTarget(named, home, clients);
  if (target.kind !== 'folder') return target;
  const input = new Follower(target, home).choose(clients, undefined);
  if (!input) throw new InputError(noSessionInWords(target, home));
  return input;
}
