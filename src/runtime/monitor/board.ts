// Many sessions or jobs at once. Rows are there at once, and are filled in a slice of time after another.

import type { Report } from '../../analysis/report/report.ts';
import { SECOND } from '../../basics/figures.ts';
import { Poller } from '../poller.ts';
import type { SessionQuery } from '../search/query.ts';
import { type Client, clientsIn } from '../sources/registry.ts';
import { jumpToClient, openWindow } from '../sources/tmux.ts';
import type { MonitorOptions } from './attachment.ts';
import type { BoardRow } from './board-row.ts';
import type { Channel } from './channel.ts';
import type { Listing } from './listing.ts';

/** Work gives way this often, so that keys keep working. */
const ROUND_MS = 60;
const POLL = SECOND;

interface BoardObserver {
  /** Called with each new report of a row. */
  onReport(report: Report, id: string): void;
  /** Called after each round of reading. */
  onRound?(): void;
}

export interface SessionScope {
  readonly kind: 'sessions';
  /** Where transcripts are looked for. Empty under `--redact`. */
  readonly places: readonly string[];
  /** What the command line asked for. Hidden under `--redact`. */
  readonly query?: SessionQuery;
}

export abstract class Board {
  abstract readonly scope: SessionScope | { readonly kind: 'jobs' };
  /** The same array until a row changes. */
  listings: readonly Listing[] = [];
  /** How many sessions a search has still to look in. */
  unsearched = 0;
  protected readonly options: MonitorOptions;
  protected readonly rows = new Map<string, BoardRow>();
  #clients: readonly Client[] = [];
  #inSight: readonly string[] = [];
  #polledAt = -Infinity;
  #isListStale = true;
  #listener: (() => void) | undefined;
  readonly #observers = new Set<BoardObserver>();
  readonly #poller = new Poller(() => this.#round());

  constructor(options: MonitorOptions) {
    this.options = options;
  }

  /** Brings `rows` up to date with the files and the registry. */
  protected abstract refresh(clients: readonly Client[]): void;

  /** The rows in the order in which they are shown. */
  protected abstract list(): Listing[];

  /** The rows to read whole, given those in sight. */
  protected abstract worthReading(inSight: readonly BoardRow[]): BoardRow[];

  /** Goes on with the searches, and gives rows their titles ahead of reading them whole, where the board does so. */
  protected skimUntil(_deadline: number): void {}

  /** Looks for what the person has typed in every transcript, and marks the listings as it finds it. */
  search(_text: string): void {}

  abstract channelFor(id: string): Channel | undefined;

  /** Fills `listings` with every row, and the first titles. */
  load(): void {
    if (this.#untilNextPoll > 0 && this.listings.length > 0) return;
    this.poll();
    this.skimUntil(performance.now() + ROUND_MS / 2);
    this.listings = this.list();
  }

  /** For the view. The listener is called when `listings` has changed. */
  start(listener: () => void): void {
    this.#listener = listener;
    this.load();
    this.#poller.start(0);
  }

  stop(): void {
    this.#listener = undefined;
    this.#inSight = [];
    this.#stopIfUnused();
  }

  /** Keeps the board going whether or not it is on screen, until the function that it returns is called. */
  observe(observer: BoardObserver): () => void {
    this.#observers.add(observer);
    this.#poller.start(0);
    return () => {
      this.#observers.delete(observer);
      this.#stopIfUnused();
    };
  }

  focusOn(ids: readonly string[]): void {
    if (ids.join() === this.#inSight.join()) return;
    this.#inSight = ids;
    this.#poller.runWithin(0);
  }

  /** Selects the tmux pane of the row's client. False if this tmux server does not hold it. */
  jumpTo(id: string): boolean {
    const client = this.rows.get(id)?.client;
    return client !== undefined && jumpToClient(client);
  }

  resumeCommand(id: string): string | undefined {
    return this.rows.get(id)?.resume;
  }

  /** Reopens the row's session in a new tmux window. False if tmux refuses. */
  resumeInWindow(id: string): boolean {
    const command = this.resumeCommand(id);
    return command !== undefined && openWindow(command);
  }

  protected readonly onRowChange = (): void => {
    this.#isListStale = true;
  };

  protected refreshSoon(): void {
    this.#isListStale = true;
    this.#poller.runWithin(0);
  }

  protected poll(): void {
    this.#polledAt = performance.now();
    this.#clients = clientsIn(this.options, this.#clients);
    this.refresh(this.#clients);
  }

  get #untilNextPoll(): number {
    return this.#polledAt + POLL - performance.now();
  }

  #stopIfUnused(): void {
    if (!this.#listener && this.#observers.size === 0) this.#poller.stop();
  }

  #round(): number {
    // A timer may fire a little early.
    if (this.#untilNextPoll < ROUND_MS) this.poll();
    const deadline = performance.now() + ROUND_MS;
    const hasTime = () => performance.now() < deadline;

    // Searches and titles get the first half of each slice, so that one large session cannot hold them up.
    if (this.#listener) this.skimUntil(deadline - ROUND_MS / 2);
    const inSight = this.#inSight.flatMap((id) => this.rows.get(id) ?? []);
    const unread = this.worthReading(inSight).filter((row) => row.needsReading(this.#polledAt));
    // A row that needs many slices must not keep the others from their turn.
    for (const row of unread.sort((a, b) => a.slicesUsed - b.slicesUsed)) {
      const report = hasTime() ? row.read(deadline) : undefined;
      if (report) for (const observer of this.#observers) observer.onReport(report, row.id);
      if (this.#listener) row.lookAround();
    }
    if (this.#listener) this.skimUntil(deadline);

    const hasChanged = this.#isListStale;
    if (hasChanged) this.listings = this.list();
    this.#isListStale = false;
    const isBehind = !hasTime();
    if (hasChanged) this.#listener?.();
    for (const observer of this.#observers) observer.onRound?.();
    return isBehind ? 0 : this.#untilNextPoll;
  }
}
