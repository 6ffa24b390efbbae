// The screen's side of history: it starts the upkeep thread, and passes on what that says.
import type { Worker } from 'node:worker_threads';
import { causeOf } from '../basics/errors.ts';
import { markedDollars } from '../basics/figures.ts';
import type { MonitorOptions } from '../monitor/attachment.ts';
import type { Channel } from '../monitor/channel.ts';
import { LiveMonitor } from '../monitor/live.ts';
import type { Report } from '../report/report.ts';
import type { Progress } from './archive.ts';
import type { History, Query } from './history.ts';
import { startThread } from './thread.ts';
import { type DaySnapshot, type Today, todayOf } from './today.ts';
import type { Notice, Request } from './upkeep.ts';

export interface KeeperState {
  /** Grows with each update of the store, after which answers may differ. */
  readonly revision: number;
  /** Of a long update that is under way. */
  readonly progress?: Progress;
  /** Why the thread has stopped. */
  readonly fault?: string;
}

/** What the history view needs. */
export interface HistorySource {
  subscribe(listener: () => void): () => void;
  getState(): KeeperState;
  /** Brings the store up to date now, and not at the next turn. */
  update(): void;
  ask(query: Query): Promise<History>;
  channelFor(sessionId: string, path: string): Channel;
}

const inWords = (today: Today | undefined) => today && `${markedDollars(today.usd, today.basis)} ${today.sessions}`;

export class HistoryKeeper implements HistorySource {
  readonly #options: MonitorOptions;
  readonly #listeners = new Set<() => void>();
  readonly #waiting = new Map<number, (history: History) => void>();
  #thread: Worker | undefined;
  #start: NodeJS.Timeout | undefined;
  #asked = 0;
  #state: KeeperState = { revision: 0 };
  #snapshot: DaySnapshot | undefined;
  #watched: Report | undefined;
  #today: Today | undefined;

  constructor(options: MonitorOptions) {
    this.#options = options;
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  readonly getState = (): KeeperState => this.#state;
  /** The same object until the figure, as it is shown, changes. */
  readonly getToday = (): Today | undefined => this.#today;

  /** Without this, nothing is read or written until history is asked for. */
  startAfter(milliseconds: number): void {
    this.#start = setTimeout(() => this.#running(), milliseconds).unref();
  }

  /** Tells it of the session on the screen. */
  watch(report: Report | undefined): void {
    if (report === this.#watched) return;
    this.#watched = report;
    this.#publish(this.#state);
  }

  update(): void {
    if (this.#thread) this.#send({ type: 'update' });
    else this.#running();
  }

  ask(query: Query): Promise<History> {
    const id = ++this.#asked;
    this.#send({ type: 'query', id, query: { ...query, redact: this.#options.redact } });
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  channelFor(sessionId: string, path: string): Channel {
    const isNamedById = path.endsWith(`/${sessionId}.jsonl`);
    const options = { ...this.#options, session: undefined };
    return new LiveMonitor(isNamedById ? { kind: 'session', id: sessionId } : { kind: 'file', path }, options);
  }

  /** An update that is cut short loses nothing: the next one reads the rest. */
  close(): void {
    clearTimeout(this.#start);
    void this.#thread?.terminate();
  }

  #send(request: Request): void {
    this.#running().postMessage(request);
  }

  #running(): Worker {
    const { home, prices } = this.#options;
    this.#thread ??= startThread({ kind: 'upkeep', home, prices })
      .on('message', (notice: Notice) => this.#hear(notice))
      .on('error', (error) => {
        this.#snapshot = undefined;
        this.#publish({ revision: this.#state.revision, fault: causeOf(error) });
      });
    return this.#thread;
  }

  #hear(notice: Notice): void {
    const { revision } = this.#state;
    if (notice.type === 'progress') this.#publish({ revision, progress: notice.progress });
    if (notice.type === 'updated') {
      this.#snapshot = notice.snapshot;
      this.#publish({ revision: revision + 1 });
    }
    if (notice.type === 'answer') {
      this.#waiting.get(notice.id)?.(notice.history);
      this.#waiting.delete(notice.id);
    }
  }

  #publish(state: KeeperState): void {
    const today = this.#snapshot && todayOf(this.#snapshot, this.#watched);
    const isTodayNew = inWords(today) !== inWords(this.#today);
    if (!isTodayNew && state === this.#state) return;
    this.#state = state;
    if (isTodayNew) this.#today = today;
    for (const listener of this.#listeners) listener();
  }
}
