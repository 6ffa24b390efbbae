// Live and recent sessions over all projects. The list comes from file names at once, and is filled in afterwards.
import { SECOND } from '../basics/figures.ts';
import { groupBy, maxBy } from '../basics/lists.ts';
import { byUrgency, type Listing } from '../output/sessions.ts';
import { tilde } from '../sources/client-home.ts';
import { projectFolders, transcriptsIn } from '../sources/projects.ts';
import { type Client, readRegistry } from '../sources/registry.ts';
import type { MonitorOptions } from './attachment.ts';
import type { Channel } from './channel.ts';
import { ListedSession } from './listed-session.ts';
import { LiveMonitor } from './live.ts';

/** Work gives way this often, so that keys keep working. */
const SLICE_MS = 40;
const POLL = SECOND;
/** Of one core, for listing every folder again. */
const SCAN_SHARE = 0.002;

const listingsOf = (sessions: readonly ListedSession[]): Listing[] =>
  sessions.flatMap((session) => (session.isWorthListing ? session.listing : [])).sort(byUrgency);

export class SessionList {
  /** The most urgent first. */
  listings: readonly Listing[] = [];
  readonly #options: MonitorOptions;
  readonly #sessions = new Map<string, ListedSession>();
  #clients: readonly Client[] = [];
  #inSight: readonly string[] = [];
  #polledAt = 0;
  #nextScan = 0;
  #listener: (() => void) | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(options: MonitorOptions) {
    this.#options = options;
  }

  /** Where it looks, in words. */
  get place(): string {
    const { home, redact } = this.#options;
    return redact ? "Claude Code's own folder" : tilde(home.projects, home);
  }

  /** Every live session and the latest others, up to `limit` in all, each read whole. */
  readOnce(limit: number): Listing[] {
    this.#poll();
    const latest = this.#list().flatMap(({ id }) => this.#sessions.get(id) ?? []);
    const chosen = latest.filter(({ client }, index) => client || index < limit);
    for (const session of chosen) session.read();
    return listingsOf(chosen);
  }

  start(listener: () => void): void {
    this.#listener = listener;
    this.#poll();
    this.listings = this.#list();
    this.#schedule(0);
  }

  stop(): void {
    this.#listener = undefined;
    clearTimeout(this.#timer);
  }

  /** Only the sessions in sight are read whole, since that means every byte of them. */
  focusOn(ids: readonly string[]): void {
    if (ids.join() === this.#inSight.join()) return;
    this.#inSight = ids;
    this.#schedule(0);
  }

  /** A live session is followed through its process, so that `/clear` does not leave the screen behind. */
  channelFor(id: string): Channel | undefined {
    const session = this.#sessions.get(id);
    const options = { ...this.#options, session: undefined };
    const client = session?.client;
    if (client?.cwd) return new LiveMonitor({ kind: 'folder', path: client.cwd, implicit: false }, options, client);
    return session && new LiveMonitor(session.input, options);
  }

  #schedule(delay: number): void {
    clearTimeout(this.#timer);
    if (this.#listener) this.#timer = setTimeout(() => this.#step(), delay);
  }

  #step(): void {
    if (Date.now() - this.#polledAt >= POLL) this.#poll();
    const deadline = performance.now() + SLICE_MS;
    const inSight = this.#inSight.flatMap((id) => this.#sessions.get(id) ?? []);
    const all = [...this.#sessions.values()];
    const isUnread = (session: ListedSession) => session.needsReading(this.#polledAt);
    const chores = [
      ...inSight.filter(({ needsGlimpse }) => needsGlimpse).map((session) => () => session.glimpse()),
      ...inSight.filter(isUnread).map((session) => () => session.read(deadline)),
      // The filter needs every title, in sight or not.
      ...all.filter(({ needsGlimpse }) => needsGlimpse).map((session) => () => session.glimpse()),
    ];
    for (const chore of chores) if (performance.now() < deadline) chore();
    this.listings = this.#list();
    this.#schedule(performance.now() < deadline ? POLL : 0);
    this.#listener?.();
  }

  #poll(): void {
    const { home } = this.#options;
    this.#polledAt = Date.now();
    const before = this.#clients;
    this.#clients = readRegistry(home, before);
    const hasNews = JSON.stringify(this.#clients) !== JSON.stringify(before);
    if (hasNews || this.#polledAt >= this.#nextScan) this.#scan();
  }

  #scan(): void {
    const began = performance.now();
    const files = groupBy(
      projectFolders(this.#options.home).flatMap((folder) => transcriptsIn(folder).filter(({ size }) => size > 0)),
      ({ id }) => id,
    );
    const clients = groupBy(this.#clients, ({ sessionId }) => sessionId);
    const ids = new Set([
      ...files.keys(),
      ...this.#clients.filter(({ alive }) => alive).map(({ sessionId }) => sessionId),
    ]);
    for (const id of this.#sessions.keys()) if (!ids.has(id)) this.#sessions.delete(id);
    for (const id of ids) {
      const session = this.#sessions.get(id) ?? new ListedSession(id, this.#options);
      // A session that has moved leaves a short file behind.
      session.file = maxBy(files.get(id) ?? [], ({ size }) => size);
      session.clients = clients.get(id) ?? [];
      this.#sessions.set(id, session);
    }
    this.#nextScan = Date.now() + (performance.now() - began) / SCAN_SHARE;
  }

  #list(): Listing[] {
    return listingsOf([...this.#sessions.values()]);
  }
}
