// The screen's side of history: it runs the background thread when there is work for it, and passes on what it says.
import type { Worker } from 'node:worker_threads';
import type { Report } from '../../analysis/report/report.ts';
import { causeOf } from '../../basics/errors.ts';
import { MINUTE, markedDollars, SECOND } from '../../basics/figures.ts';
import type { MonitorOptions } from '../monitor/attachment.ts';
import type { Channel, Scene } from '../monitor/channel.ts';
import { LiveMonitor } from '../monitor/live.ts';
import { Poller } from '../poller.ts';
import { spareAddressSpace } from './address-space.ts';
import type { BackgroundOrder, ThreadMessage, ThreadRequest, Updated } from './background-thread.ts';
import type { History, HistoryQuery } from './history.ts';
import type { ReadProgress } from './home-history.ts';
import { isUpdateDue, type LastUpdate, LOOK_EVERY } from './schedule.ts';
import { startThread } from './thread.ts';
import { type Today, todayOf, withReport } from './today.ts';

export interface HistoryState {
  /** Grows with each update of the store, after which answers may differ. */
  readonly revision: number;
  /** Of a long update that is under way. */
  readonly progress?: ReadProgress;
  /** Why the thread has stopped. */
  readonly fault?: string;
}

/** What the history view needs. */
export interface HistorySource {
  subscribe(listener: () => void): () => void;
  getState(): HistoryState;
  /** Brings the store up to date now, and not at the next turn. */
  update(): void;
  ask(query: HistoryQuery): Promise<History>;
  channelFor(sessionId: string, path: string): Channel;
}

const unknownToday = (storeFault: string): Today => ({ usd: 0, basis: 'floor', sessions: 0, storeFault });

const inWords = (today: Today | undefined) =>
  today && `${markedDollars(today.usd, today.basis)} ${today.sessions} ${today.storeFault}`;

/** By then the first frames have been drawn. */
const STARTS_AFTER = SECOND / 2;
/** The thread ends between updates, unless the view has used it within this time. */
const KEPT_FOR_VIEW = MINUTE;
const THREAD_RESERVES_MB = 1024;

export class BackgroundHistory implements HistorySource {
  readonly #options: MonitorOptions;
  readonly #listeners = new Set<() => void>();
  readonly #waiting = new Map<number, (history: History) => void>();
  /** When each update that is under way was ordered. */
  readonly #ordered: number[] = [];
  #thread: Worker | undefined;
  readonly #poller = new Poller(() => this.#look());
  #asked = 0;
  #viewedAt = -Infinity;
  #last: (Updated & LastUpdate & { readonly at: number }) | undefined;
  #scene: Scene | undefined;
  #state: HistoryState = { revision: 0 };
  #today: Today | undefined;

  constructor(options: MonitorOptions) {
    this.#options = options;
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  readonly getState = (): HistoryState => this.#state;
  /** The same object until the figure, as it is shown, changes. */
  readonly getToday = (): Today | undefined => this.#today;

  /** Keeps the store up to date from now on. Without this, nothing is read or written until the view asks. */
  start(): void {
    this.#poller.start(STARTS_AFTER);
  }

  /** Tells it what the screen shows of a live channel. */
  watch(scene: Scene | undefined): void {
    const before = this.#shown;
    this.#scene = scene;
    if (this.#shown !== before) this.#publish(this.#state);
  }

  update(): void {
    this.#viewedAt = performance.now();
    this.#orderUpdate();
  }

  ask(query: HistoryQuery): Promise<History> {
    const id = ++this.#asked;
    this.#viewedAt = performance.now();
    const thread = this.#thread ?? this.#orderUpdate();
    thread?.postMessage({
      type: 'query',
      id,
      query: { ...query, redact: this.#options.redact },
    } satisfies ThreadRequest);
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  channelFor(sessionId: string, path: string): Channel {
    const isNamedById = path.endsWith(`/${sessionId}.jsonl`);
    const options = { ...this.#options, session: undefined };
    return new LiveMonitor(isNamedById ? { kind: 'session', id: sessionId } : { kind: 'file', path }, options);
  }

  /** An update that is cut short loses nothing: the next one reads the rest. */
  close(): void {
    this.#poller.stop();
    this.#endThread();
  }

  get #shown(): Report | undefined {
    return this.#scene?.state === 'ready' ? this.#scene.report : undefined;
  }

  #look(): number | undefined {
    if (this.#state.fault) return undefined;
    // The session on the screen is read first.
    if (this.#scene?.state === 'loading') return STARTS_AFTER;
    const last = this.#last;
    const isDue = !last || isUpdateDue(last, performance.now() - last.at, Date.now());
    if (isDue && this.#ordered.length === 0) this.#orderUpdate();
    this.#endThreadIfIdle();
    return LOOK_EVERY;
  }

  /** Undefined if no thread can be started. */
  #orderUpdate(): Worker | undefined {
    if (!this.#thread && spareAddressSpace() < THREAD_RESERVES_MB) {
      this.#fail('ulimit -v leaves no room for its thread. Run crewtop history');
      return undefined;
    }
    const { home, otherHomes, prices } = this.#options;
    const order: BackgroundOrder = { kind: 'background', home, otherHomes, prices };
    this.#thread ??= startThread(order)
      .on('message', (message: ThreadMessage) => this.#hear(message))
      .on('error', (error) => this.#fail(causeOf(error)));
    this.#ordered.push(performance.now());
    this.#thread.postMessage({ type: 'update', shownId: this.#shown?.session.id } satisfies ThreadRequest);
    return this.#thread;
  }

  #hear(message: ThreadMessage): void {
    const { revision } = this.#state;
    if (message.type === 'progress') this.#publish({ revision, progress: message.progress });
    if (message.type === 'updated') {
      const at = this.#ordered.shift() ?? 0;
      // The first update reads what later ones need not, so it says nothing of their cost.
      this.#last = {
        ...message,
        at,
        day: message.snapshot.day,
        tookMs: this.#last ? performance.now() - at : 0,
      };
      this.#publish({ revision: revision + 1 });
      this.#endThreadIfIdle();
    }
    if (message.type === 'answer') {
      this.#waiting.get(message.id)?.(message.history);
      this.#waiting.delete(message.id);
    }
  }

  #fail(fault: string): void {
    this.#last = undefined;
    this.#publish({ revision: 0, fault });
  }

  #endThreadIfIdle(): void {
    const isBusy =
      this.#ordered.length > 0 || this.#waiting.size > 0 || performance.now() - this.#viewedAt < KEPT_FOR_VIEW;
    if (!isBusy && this.#last?.isAllStored) this.#endThread();
  }

  #endThread(): void {
    void this.#thread?.terminate();
    this.#thread = undefined;
  }

  /** The store trails the session on the screen, and the day's total must not be less than the figure beside it. */
  #todayNow(): Today | undefined {
    const [snapshot, shown] = [this.#last?.snapshot, this.#shown];
    return snapshot && todayOf(shown ? withReport(snapshot, shown) : snapshot);
  }

  #publish(state: HistoryState): void {
    const today = state.fault ? unknownToday(`history has stopped: ${state.fault}`) : this.#todayNow();
    const isTodayNew = inWords(today) !== inWords(this.#today);
    if (!isTodayNew && state === this.#state) return;
    this.#state = state;
    if (isTodayNew) this.#today = today;
    for (const listener of this.#listeners) listener();
  }
}
