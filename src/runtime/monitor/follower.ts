// Which session a target means, as clients start, clear, resume, go to the background and exit.

import type { Report } from '../../analysis/report/report.ts';
import { isOver } from '../../analysis/session/status.ts';
import { followToJob } from '../sources/background.ts';
import type { Homes } from '../sources/client-home.ts';
import { fullestTranscriptOf, transcriptsOfProject } from '../sources/projects.ts';
import { type Client, liveClientOf } from '../sources/registry.ts';
import { clientsFor, type FolderTarget, type Input, type Target } from '../sources/target.ts';

type Shown = Report['session'] | undefined;

export class Follower {
  readonly #target: Target;
  readonly #homes: Homes;
  #input: Input | undefined;
  #client: Client | undefined;
  /** On the wall clock, to compare with the times of records. */
  #lastAliveAt = 0;
  /** The entries of the processes that ran beside ours. Only one that starts after it has gone may take its place. */
  #neighbours = new Set<string>();
  /** The sessions that those processes have had. Their transcripts are no sign of a new client. */
  readonly #neighboursSessions = new Set<string>();
  /** The clients that were last considered as newcomers. */
  #lastCandidates = '';
  /** How things stood when a background job was last looked for. */
  #lastJobSearch = '';
  #hasSearched = false;

  /** With a folder for a target, `client` is the process to stay with. */
  constructor(target: Target, homes: Homes, client?: Client) {
    this.#target = target;
    this.#homes = homes;
    if (target.kind !== 'folder') this.#input = target;
    else if (client) this.#adopt(client);
  }

  /** The same object for as long as the answer stands. `shown` is the session on screen. */
  choose(clients: readonly Client[], shown: Shown): Input | undefined {
    const target = this.#target;
    const live = clients.filter(({ alive }) => alive);
    if (target.kind === 'file' || target.kind === 'pipe' || this.#turnToJob(live, shown)) return this.#input;
    if (target.kind === 'folder') this.#followFolder(target, live, shown);
    return this.#input;
  }

  /** True if the session on screen has been sent to the background. */
  #turnToJob(live: readonly Client[], shown: Shown): boolean {
    // The search looks in every project's folder, so it is made only when something has changed.
    const state = [shown?.id, shown?.updatedAt, ...live.map(({ sessionId }) => sessionId)].join();
    if (!shown?.id || state === this.#lastJobSearch) return false;
    this.#lastJobSearch = state;
    const job = followToJob(shown.id, this.#homes, live);
    if (job.id === shown.id) return false;
    this.#input = job;
    this.#client = liveClientOf(job.id, live) ?? this.#client;
    return true;
  }

  #followFolder(folder: FolderTarget, live: readonly Client[], shown: Shown): void {
    const client = live.find(({ entryPath }) => entryPath === this.#client?.entryPath) ?? this.#newcomer(folder, live);
    if (!client && this.#leftNoTrace(shown)) this.#input = undefined;
    for (const other of live) if (other !== client) this.#neighboursSessions.add(other.sessionId);
    if (client) {
      this.#lastAliveAt = Date.now();
      this.#neighbours = new Set(live.map(({ entryPath }) => entryPath));
      this.#adopt(client);
    } else if (!this.#input) {
      this.#findRecorded(folder);
    } else if (shown && isOver(shown.status)) {
      this.#moveOn(folder, Math.max(shown.updatedAt, this.#lastAliveAt));
    }
  }

  /** A client that is opened and closed without a prompt writes no transcript. */
  #leftNoTrace(shown: Shown): boolean {
    const input = this.#input;
    return input?.kind === 'session' && !shown?.updatedAt && !fullestTranscriptOf(this.#homes, input.id);
  }

  #adopt(client: Client): void {
    this.#client = client;
    const isShown = this.#input?.kind === 'session' && this.#input.id === client.sessionId;
    if (!isShown) this.#input = { kind: 'session', id: client.sessionId };
  }

  #newcomer(folder: FolderTarget, live: readonly Client[]): Client | undefined {
    const candidates = live.filter(({ entryPath }) => !this.#neighbours.has(entryPath));
    // Choosing runs tmux, so the same candidates are not considered twice.
    const signature = candidates.map(({ entryPath, cwd, tmux }) => [entryPath, cwd, tmux]).join();
    if (signature === this.#lastCandidates) return undefined;
    this.#lastCandidates = signature;
    return clientsFor(folder, candidates)[0];
  }

  #findRecorded({ path }: FolderTarget): void {
    const newest = transcriptsOfProject(this.#homes, path, { thorough: !this.#hasSearched }).find(
      ({ id }) => !this.#client || !this.#neighboursSessions.has(id),
    );
    this.#hasSearched = true;
    if (newest) this.#input = { kind: 'file', path: newest.path };
  }

  /** For a client that the registry says nothing of, a new transcript is the only sign. */
  #moveOn({ path }: FolderTarget, since: number): void {
    const next = transcriptsOfProject(this.#homes, path, { since }).find(
      ({ id, startedAt }) => startedAt > since && !this.#neighboursSessions.has(id),
    );
    if (next && (this.#input?.kind !== 'file' || this.#input.path !== next.path)) {
      this.#input = { kind: 'file', path: next.path };
    }
  }
}
