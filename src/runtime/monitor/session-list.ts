// The board of live and recent sessions, over all projects.
import { replacementsFor } from '../../analysis/report/redact.ts';
import { groupBy, maxBy, unique } from '../../basics/lists.ts';
import { replaceText } from '../../basics/private-text.ts';
import { BoardSearch } from '../search/board-search.ts';
import { QUERY_TEXT, type SessionQuery } from '../search/query.ts';
import { MATCH_TEXT } from '../search/search.ts';
import { projectsOf } from '../sources/client-home.ts';
import { everyTranscript } from '../sources/projects.ts';
import type { Client } from '../sources/registry.ts';
import type { MonitorOptions } from './attachment.ts';
import { Board, type SessionScope } from './board.ts';
import { BoardRow } from './board-row.ts';
import type { Channel } from './channel.ts';
import { byUrgency, type Listing } from './listing.ts';
import { LiveMonitor, monitorOf } from './live.ts';

/** Of one core, for listing every project's folder again. */
const SCAN_SHARE = 0.001;

export class SessionList extends Board {
  readonly scope: SessionScope;
  readonly #since: number;
  readonly #search: BoardSearch;
  #newestFirst: BoardRow[] = [];
  /** The sessions that the registry named at the last scan. */
  #registered = '';
  #nextScan = 0;
  /** The rows of which only the file's name is known, the latest written last. */
  #unopened: BoardRow[] = [];
  /** The rows that had a live client at the last scan, or were still going on. */
  #live: BoardRow[] = [];

  constructor(options: MonitorOptions, query: SessionQuery = {}) {
    super({ ...options, session: undefined });
    const shown = replaceText(query, QUERY_TEXT, replacementsFor(options) ?? {});
    this.scope = { kind: 'sessions', places: options.redact ? [] : projectsOf(options), query: shown };
    this.#since = query.since ?? 0;
    this.#search = new BoardSearch(query);
  }

  /** Of the sessions that the query asks for, every live one and the latest others, up to `limit` in all. */
  readOnce(limit: number): Listing[] {
    this.poll();
    const isAskedFor = (row: BoardRow) => {
      if (row.file) this.#search.lookIn(row.file);
      return this.#search.isAskedFor(row.id);
    };
    const live = this.#live.filter(isAskedFor);
    for (const row of live) row.read();
    const recentLive = live.filter((row) => this.#isRecent(row));
    const room = Math.max(0, limit - recentLive.length);
    // A file's time is only the latest that its records can have: after a copy, every file is new.
    const latest: BoardRow[] = [];
    for (const row of this.#newestFirst.filter(({ client }) => !client)) {
      if (room === 0 || row.writtenAt < (latest[room - 1]?.listing.updatedAt ?? this.#since)) break;
      if (!isAskedFor(row)) continue;
      row.readEnds();
      // Only a whole read can tell that a file holds no conversation, and so deserves no place.
      if (!row.listing.cwd) row.read();
      if (!row.isWorthListing || !this.#isRecent(row)) continue;
      latest.splice(latest.findLastIndex(({ listing }) => listing.updatedAt >= row.listing.updatedAt) + 1, 0, row);
    }
    const finished = latest.slice(0, room);
    for (const row of finished) row.read();
    const chosen = [...recentLive, ...finished].filter(({ isWorthListing }) => isWorthListing);
    return chosen.map((row) => this.#listingOf(row)).sort(byUrgency);
  }

  override search(text: string): void {
    if (this.#search.type(text)) this.refreshSoon();
  }

  channelFor(id: string): Channel | undefined {
    const row = this.rows.get(id);
    return row?.client ? monitorOf(row.client, this.options) : row && new LiveMonitor(row.input, this.options);
  }

  protected refresh(clients: readonly Client[]): void {
    const registered = clients
      .map(({ sessionId, alive }) => `${sessionId} ${alive}`)
      .sort()
      .join();
    if (registered !== this.#registered || performance.now() >= this.#nextScan) this.#scan(clients);
    else for (const { sessionId } of clients) this.rows.get(sessionId)?.refreshClients(clients);
    this.#registered = registered;
  }

  /** Rows that have no title yet come last, so that the first titles stay in sight while the rest come in. */
  protected list(): Listing[] {
    const rows = [...this.rows.values()].filter(
      (row) => row.isWorthListing && this.#search.isAskedFor(row.id) && this.#isRecent(row),
    );
    const groups = groupBy(rows, ({ needsEnds, client }) => needsEnds && !client);
    return [false, true].flatMap((isUnknown) =>
      (groups.get(isUnknown) ?? []).map((row) => this.#listingOf(row)).sort(byUrgency),
    );
  }

  /** Reading means every byte, so a finished session is read only once it is in sight and sure to stay there. */
  protected worthReading(inSight: readonly BoardRow[]): BoardRow[] {
    const latestUnknown = this.#unopened.at(-1)?.writtenAt ?? 0;
    const settled = inSight.filter((row) => !row.needsEnds && row.listing.updatedAt >= latestUnknown);
    return unique([...this.#live, ...settled]);
  }

  protected override skimUntil(deadline: number): void {
    this.#searchUntil(deadline);
    // The filter needs every title, in sight or not.
    while (this.#unopened.length > 0 && performance.now() < deadline) this.#unopened.pop()?.readEnds();
  }

  #searchUntil(deadline: number): void {
    if (!this.#search.isActive && this.unsearched === 0) return;
    const rows = this.#newestFirst.filter(({ writtenAt }) => writtenAt >= this.#since);
    const results = () => rows.flatMap(({ id }) => this.#search.resultIn(id) ?? []);
    const progress = () => [this.unsearched, ...results().map(({ foundFor }) => foundFor)].join();
    const before = progress();
    this.unsearched = rows.filter(({ file }) => file && !this.#search.lookIn(file, deadline)).length;
    // A match should not wait its turn for a title.
    for (const row of rows) if (row.needsEnds && this.#search.resultIn(row.id)) row.readEnds();
    if (progress() !== before) this.onRowChange();
  }

  #isRecent({ listing }: BoardRow): boolean {
    return listing.updatedAt >= this.#since;
  }

  #listingOf({ id, listing }: BoardRow): Listing {
    const found = this.#search.resultIn(id);
    if (!found) return listing;
    return { ...listing, ...found, match: replaceText(found.match, MATCH_TEXT, replacementsFor(this.options) ?? {}) };
  }

  #scan(clients: readonly Client[]): void {
    const began = performance.now();
    const files = groupBy(
      everyTranscript(this.options).filter(({ size }) => size > 0),
      ({ id }) => id,
    );
    const ids = new Set([...files.keys(), ...clients.filter(({ alive }) => alive).map(({ sessionId }) => sessionId)]);
    for (const id of this.rows.keys()) if (!ids.has(id) && this.rows.delete(id)) this.onRowChange();
    for (const id of ids) {
      const row = this.rows.get(id) ?? new BoardRow(id, this.options, this.onRowChange);
      // A session that has moved leaves a short file behind.
      row.refreshFile(maxBy(files.get(id) ?? [], ({ size }) => size));
      row.refreshClients(clients);
      this.rows.set(id, row);
    }
    const rows = [...this.rows.values()];
    this.#newestFirst = rows.sort((a, b) => b.writtenAt - a.writtenAt);
    this.#unopened = rows.filter(({ needsEnds }) => needsEnds).reverse();
    this.#live = rows.filter(({ client, isAttached }) => client || isAttached);
    this.#nextScan = began + (performance.now() - began) / SCAN_SHARE;
  }
}
