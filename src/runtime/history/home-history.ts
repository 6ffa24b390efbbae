// Every session of a client home, those that the client has deleted included: the store, brought up to date.
import { sum } from '../../basics/lists.ts';
import { statOf } from '../sources/files.ts';
import { type Entry, type SessionFigures, updated } from './entry.ts';
import { FORMAT } from './format.ts';
import type { HistoryProblem, Spending } from './history.ts';
import { countAll } from './pool.ts';
import type { Priced, PricedCache } from './priced-cache.ts';
import type { EntryPricer } from './pricer.ts';
import { type Counted, entryOfWatched, READER } from './read-entry.ts';
import { fullestOfEach, type SessionSpending } from './spending.ts';
import type { Lookup, SessionStore } from './store.ts';
import { type ListedTranscript, listTranscripts } from './transcript-list.ts';

export interface ReadProgress {
  readonly sessions: number;
  readonly sessionsDone: number;
  /** Of the bytes, from 0 to 1. */
  readonly share: number;
}

export interface UpdateOptions {
  readonly mostThreads?: number;
  /** A session that has just been read by other means, and so is not read again. */
  readonly watched?: SessionFigures;
  readonly onProgress?: (progress: ReadProgress) => void;
}

export class HomeHistory {
  readonly #projects: string;
  readonly #store: SessionStore;
  readonly #pricer: EntryPricer;
  readonly #cache: PricedCache;
  /** By transcript name. An update prices only what is not here, or has changed. */
  readonly #known: Map<string, Priced>;
  #pricedCount = 0;
  #problems: HistoryProblem[] = [];

  /** `projects` is the client's folder of transcripts. */
  constructor(projects: string, store: SessionStore, pricer: EntryPricer, cache: PricedCache) {
    this.#projects = projects;
    this.#store = store;
    this.#pricer = pricer;
    this.#cache = cache;
    this.#known = cache.load((name) => store.stampOf(name));
  }

  get isAllStored(): boolean {
    return this.#store.mayWrite && !this.#store.writeFault;
  }

  /** Reads the transcripts that have changed since they were stored, and no others. */
  async update(options: UpdateOptions = {}): Promise<Spending> {
    const store = this.#store;
    const { unreadable, ...listed } = listTranscripts(this.#projects);
    const transcripts = listed.transcripts.filter(({ name, lacksMain }) => !lacksMain || !this.#hadMain(name));
    const paths = new Map(transcripts.map(({ name, path }) => [name, path]));
    this.#pricedCount = 0;
    this.#problems = unreadable.map(({ path, cause }) => ({
      message: `a folder of transcripts cannot be read: ${cause}`,
      path,
      hidesUntil: Infinity,
    }));
    store.retryWrites();

    // Every entry is read before any is written, so that a store of a newer format is left untouched.
    const changed = new Map<ListedTranscript, Lookup>();
    for (const transcript of transcripts) {
      const { name, stamp } = transcript;
      if (this.#known.get(name)?.stamp === stamp) continue;
      const stored = store.read(name);
      if (stored.state === 'sound' && this.#trueOf(stored.entry) === stamp)
        this.#keep(name, stored.entry, stored.fileStamp);
      else changed.set(transcript, stored);
    }
    this.#readDeleted((name) => !paths.has(name) && !this.#known.has(name));
    if (options.watched) this.#takeWatched(options.watched, changed);
    if (changed.size > 0) await this.#recount(changed, options);
    if (store.mayWrite) this.#cache.offer(this.#known, this.#pricedCount);

    const sessions: SessionSpending[] = [];
    this.#known.forEach(({ spending }, name) => {
      sessions.push(paths.has(name) ? { ...spending, path: paths.get(name) } : spending);
    });
    return {
      sessions: fullestOfEach(sessions),
      problems: [...this.#problems, ...problemsOf(store)],
      hasCustomPrices: this.#pricer.isCustom,
    };
  }

  /** Subagents' files that outlast their transcript hold less than its entry does. */
  #hadMain(name: string): boolean {
    const stored = this.#store.read(name);
    if (stored.state === 'absent')
      return this.#known.has(name) || statOf(this.#store.setAsidePathOf(name)) !== undefined;
    return stored.state !== 'sound' || !stored.entry.books.gaps.some(({ kind }) => kind === 'no-main-file');
  }

  /** The stamp of the files that the entry still stands for. Empty if they must be read again in any case. */
  #trueOf(entry: Entry): string {
    return entry.reader === READER && this.#pricer.canPriceExactly(entry) ? entry.stamp : '';
  }

  #keep(name: string, entry: Entry, fileStamp: string | undefined, stamp = this.#trueOf(entry)): void {
    this.#known.set(name, { stamp, fileStamp, spending: this.#pricer.price(entry) });
    this.#pricedCount++;
  }

  /** Takes in the stored sessions that have no transcript, and names those that are lost. */
  #readDeleted(isWanted: (name: string) => boolean): void {
    const store = this.#store;
    const { names, setAside, fault } = store.list();
    if (fault) {
      this.#problems.push({ message: `the store cannot be read: ${fault}`, path: store.folder, hidesUntil: Infinity });
    }
    const damaged: string[] = [];
    for (const name of names.filter(isWanted)) {
      const stored = store.read(name);
      if (stored.state === 'sound') this.#keep(name, stored.entry, stored.fileStamp);
      if (stored.state === 'damaged') damaged.push(name);
      if (stored.state === 'newer') this.#lose(name, 'is in a newer format', store.pathOf(name));
      if (stored.state === 'unreadable') this.#lose(name, `cannot be read: ${stored.cause}`, store.pathOf(name));
    }
    for (const name of new Set([...damaged, ...setAside.filter(isWanted)])) {
      const path = damaged.includes(name) ? store.setAside(name) : store.setAsidePathOf(name);
      this.#lose(name, 'is damaged. Delete that file to accept the loss', path);
    }
  }

  /** An entry holds nothing that happened after its file was last written. */
  #lose(name: string, why: string, path: string): void {
    const message = `session ${name} is left out: its transcript is gone, and its stored entry ${why}`;
    this.#problems.push({ message, path, hidesUntil: statOf(path)?.mtimeMs ?? Infinity });
  }

  #takeWatched(watched: SessionFigures, changed: Map<ListedTranscript, Lookup>): void {
    const [transcript, stored] = [...changed].find(([{ name }]) => name === watched.id) ?? [];
    // The screen may be showing an old copy of the transcript.
    if (!transcript || !stored || (stored.state === 'sound' && stored.entry.lastAt > watched.lastAt)) return;
    this.#settle(transcript, stored, entryOfWatched(watched, transcript, this.#pricer.thresholds));
    changed.delete(transcript);
  }

  async #recount(
    changed: ReadonlyMap<ListedTranscript, Lookup>,
    { mostThreads, onProgress }: UpdateOptions,
  ): Promise<void> {
    const bytes = sum(changed.keys(), (transcript) => transcript.bytes) || 1;
    let [sessionsDone, bytesDone] = [0, 0];
    const take = (transcript: ListedTranscript, counted: Counted) => {
      this.#settle(transcript, changed.get(transcript) as Lookup, counted);
      bytesDone += transcript.bytes;
      onProgress?.({ sessions: changed.size, sessionsDone: ++sessionsDone, share: bytesDone / bytes });
    };
    await countAll([...changed.keys()], this.#pricer.thresholds, take, mostThreads);
    this.#store.clearAbandonedDrafts();
  }

  /** Decides between what was stored and what the transcript says now. */
  #settle({ name, path }: ListedTranscript, stored: Lookup, counted: Counted): void {
    const before = stored.state === 'sound' ? stored.entry : undefined;
    if ('fault' in counted) {
      if (before) this.#keep(name, before, undefined, '');
      const message = `the transcript of session ${name} cannot be read: ${counted.fault}`;
      const stats = statOf(path);
      // The client may just have deleted it, and then what was stored is all that there is.
      if (stats || !before) this.#problems.push({ message, path, hidesUntil: stats?.mtimeMs ?? Infinity });
      return;
    }
    const entry = before ? updated(before, counted) : counted;
    // What cannot be read may be of a newer format, or hold more than the transcript does.
    if (stored.state === 'unreadable') {
      this.#problems.push({ message: `an entry cannot be read: ${stored.cause}`, path: this.#store.pathOf(name) });
    }
    this.#keep(name, entry, stored.state === 'unreadable' ? undefined : this.#store.write(name, entry), entry.stamp);
  }
}

function problemsOf({ newerFormat, writeFault, folder: path }: SessionStore): HistoryProblem[] {
  if (newerFormat) {
    const message = `a newer crewtop wrote the store in format ${newerFormat}, and this one knows format ${FORMAT}. It is left untouched, and nothing new is stored until you upgrade`;
    return [{ message, path }];
  }
  return writeFault ? [{ message: `the latest figures could not be stored: ${writeFault}`, path }] : [];
}
