// The board of live and recent sessions, over all projects.
import { groupBy, maxBy, unique } from '../../basics/lists.ts';
import { everyHome, projectsOf } from '../sources/client-home.ts';
import { projectFolders, transcriptsIn } from '../sources/projects.ts';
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
  /** The sessions that the registry named at the last scan. */
  #registered = '';
  #nextScan = 0;
  /** The rows of which only the file's name is known, the latest written last. */
  #unopened: BoardRow[] = [];
  /** The rows that had a live client at the last scan, or were still going on. */
  #live: BoardRow[] = [];

  constructor(options: MonitorOptions) {
    super({ ...options, session: undefined });
    this.scope = { kind: 'sessions', places: options.redact ? [] : projectsOf(options) };
  }

  /** Every live session and the latest others, up to `limit` in all, each read whole. */
  readOnce(limit: number): Listing[] {
    this.poll();
    const live = this.#live;
    const room = Math.max(0, limit - live.length);
    // A file's time is only the latest that its records can have: after a copy, every file is new.
    const latest: BoardRow[] = [];
    for (const row of this.#unopened.toReversed().filter(({ client }) => !client)) {
      if (room === 0 || row.writtenAt < (latest[room - 1]?.listing.updatedAt ?? 0)) break;
      row.readEnds();
      latest.splice(latest.findLastIndex(({ listing }) => listing.updatedAt >= row.listing.updatedAt) + 1, 0, row);
    }
    const chosen = [...live, ...latest.slice(0, room)];
    for (const row of chosen) row.read();
    return chosen.flatMap((row) => (row.isWorthListing ? row.listing : [])).sort(byUrgency);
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
    const rows = [...this.rows.values()].filter(({ isWorthListing }) => isWorthListing);
    const groups = groupBy(rows, ({ needsEnds, client }) => needsEnds && !client);
    return [false, true].flatMap((isUnknown) =>
      (groups.get(isUnknown) ?? []).map(({ listing }) => listing).sort(byUrgency),
    );
  }

  /** Reading means every byte, so a finished session is read only once it is in sight and sure to stay there. */
  protected worthReading(inSight: readonly BoardRow[]): BoardRow[] {
    const latestUnknown = this.#unopened.at(-1)?.writtenAt ?? 0;
    const settled = inSight.filter((row) => !row.needsEnds && row.listing.updatedAt >= latestUnknown);
    return unique([...this.#live, ...settled]);
  }

  /** The filter needs every title, in sight or not. */
  protected override openUntil(deadline: number): void {
    while (this.#unopened.length > 0 && performance.now() < deadline) this.#unopened.pop()?.readEnds();
  }

  #scan(clients: readonly Client[]): void {
    const began = performance.now();
    const files = groupBy(
      everyHome(this.options)
        .flatMap(projectFolders)
        .flatMap((folder) => transcriptsIn(folder).filter(({ size }) => size > 0)),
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
    this.#unopened = rows.filter(({ needsEnds }) => needsEnds).sort((a, b) => a.writtenAt - b.writtenAt);
    this.#live = rows.filter(({ client, isAttached }) => client || isAttached);
    this.#nextScan = began + (performance.now() - began) / SCAN_SHARE;
  }
}
