// The screen's side of history: it runs the background thread when there is work for it, and passes on what it says.
import type { Worker } from 'node:worker_threads';
import type { Report } from '../../analysis/report/report.ts';
import { causeOf } from '../../basics/errors.ts';
import { MINUTE, markedDollars, SECOND } from '../../basics/figures.ts';
import type { MonitorOptions } from '../monitor/attachment.ts';
import type { Channel, Scene } from '../monitor/channel.ts';
import { LiveMonitor } from '../monitor/live.ts';
import type { BackgroundOrder, ThreadMessage, ThreadRequest, Updated } from './background-thread.ts';
import { figuresOf } from './entry.ts';
import type { History, HistoryQuery } from './history.ts';
import type { ReadProgress } from './home-history.ts';
import { isUpdateDue, type LastUpdate, LOOK_EVERY } from './schedule.ts';
import { startThread } from './thread.ts';
import { type Today, todayOf } from './today.ts';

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

const inWords = (today: Today | undefined) => today && `${markedDollars(today.usd, today.basis)} ${today.sessions}`;

/** By then the first frames have been drawn. */
const STARTS_AFTER = SECOND / 2;
/** The thread ends between updates, unless the view has used it within this time. */
const KEPT_FOR_VIEW = MINUTE;

export class BackgroundHistory implements HistorySource {
  readonly #options: MonitorOptions;
  readonly #listeners = new Set<() => void>();
  readonly #waiting = new Map<number, (history: History) => void>();
  /** When each update that is under way was ordered. */
  readonly #ordered: number[] = [];
  #thread: Worker | undefined;
  #timer: NodeJS.Timeout | undefined;
  #asked = 0;
  #viewedAt = 0;
  #last: (Updated & LastUpdate) | undefined;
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
    this.#lookAfter(STARTS_AFTER);
  }

  /** Tells it what the screen shows of a live channel. */
  watch(scene: Scene | undefined): void {
    const before = this.#watched;
    this.#scene = scene;
    if (this.#watched !== before) this.#publish(this.#state);
  }

  update(): void {
    this.#viewedAt = Date.now();
    this.#orderUpdate();
  }

  ask(query: HistoryQuery): Promise<History> {
    const id = ++this.#asked;
    this.#viewedAt = Date.now();
    const thread = this.#thread ?? this.#orderUpdate();
    thread.postMessage({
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
    clearTimeout(this.#timer);
    this.#endThread();
  }

  get #watched(): Report | undefined {
    return this.#scene?.state === 'ready' ? this.#scene.report : undefined;
  }

  #lookAfter(milliseconds: number): void {
    this.#timer = setTimeout(() => {
      if (this.#state.fault) return;
      // Once the screen has read its session, the thread need not.
      if (this.#scene?.state === 'loading') return this.#lookAfter(STARTS_AFTER);
      if (this.#ordered.length === 0 && (!this.#last || isUpdateDue(this.#last, Date.now()))) this.#orderUpdate();
      this.#endThreadIfIdle();
      this.#lookAfter(LOOK_EVERY);
    }, milliseconds).unref();
  }

  #orderUpdate(): Worker {
    const { home, prices } = this.#options;
    const order: BackgroundOrder = { kind: 'background', home, prices };
    this.#thread ??= startThread(order)
      .on('message', (notice: ThreadMessage) => this.#hear(notice))
      .on('error', (error) => {
        this.#last = undefined;
        this.#publish({ revision: 0, fault: causeOf(error) });
      });
    const report = this.#watched;
    const watched = report?.inputKind === 'transcript' && !report.redacted ? figuresOf(report) : undefined;
    this.#ordered.push(Date.now());
    this.#thread.postMessage({ type: 'update', watched } satisfies ThreadRequest);
    return this.#thread;
  }

  #hear(notice: ThreadMessage): void {
    const { revision } = this.#state;
    if (notice.type === 'progress') this.#publish({ revision, progress: notice.progress });
    if (notice.type === 'updated') {
      const at = this.#ordered.shift() ?? 0;
      // The first update reads what later ones need not, so it says nothing of their cost.
      this.#last = { ...notice, at, tookMs: this.#last ? Date.now() - at : 0 };
      this.#publish({ revision: revision + 1 });
      this.#endThreadIfIdle();
    }
    if (notice.type === 'answer') {
      this.#waiting.get(notice.id)?.(notice.history);
      this.#waiting.delete(notice.id);
    }
  }

  #endThreadIfIdle(): void {
    const isBusy = this.#ordered.length > 0 || this.#waiting.size > 0 || Date.now() - this.#viewedAt < KEPT_FOR_VIEW;
    if (!isBusy && this.#last?.isAllStored) this.#endThread();
  }

  #endThread(): void {
    void this.#thread?.terminate();
    this.#thread = undefined;
  }

  #publish(state: HistoryState): void {
    const today = this.#last && todayOf(this.#last.snapshot, this.#watched);
    const isTodayNew = inWords(today) !== inWords(this.#today);
    if (!isTodayNew && state === this.#state) return;
    this.#state = state;
    if (isTodayNew) this.#today = today;
    for (const listener of this.#listeners) listener();
  }
}
