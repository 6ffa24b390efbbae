// Every session of a client home, those that the client has deleted included: the store, brought up to date.
import { groupBy, sum } from '../../basics/lists.ts';
import { fingerprint } from '../../basics/plain.ts';
import { statOf } from '../sources/files.ts';
import type { Entry } from './entry.ts';
import { FORMAT } from './format.ts';
import type { HistoryProblem, Spending } from './history.ts';
import { readAll } from './pool.ts';
import type { Priced, PricedCache } from './priced-cache.ts';
import type { EntryPricer } from './pricer.ts';
import { READER, type ReadResult, type ReadTask, readEntry } from './read-entry.ts';
import type { SessionSpending } from './spending.ts';
import type { SessionStore } from './store.ts';
import { type ListedTranscript, listTranscripts } from './transcript-list.ts';

export interface ReadProgress {
  readonly sessions: number;
  readonly sessionsDone: number;
  /** Of the bytes, from 0 to 1. */
  readonly share: number;
}

export interface UpdateOptions {
  readonly mostThreads?: number;
  readonly onProgress?: (progress: ReadProgress) => void;
}

interface Task extends ReadTask {
  /** What cannot be read may be of a newer format, or hold more than the transcript does, so it is never replaced. */
  readonly isEntryUnreadable?: boolean;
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
  async update(options: UpdateOptions = {}): Promise<Pick<Spending, 'sessions' | 'problems'>> {
    const store = this.#store;
    const { transcripts, unreadable } = listTranscripts(this.#projects);
    this.#pricedCount = 0;
    this.#problems = unreadable.map(({ path, cause }) => ({
      message: `a folder of transcripts cannot be read: ${cause}`,
      path,
      hidesUntil: Infinity,
    }));
    store.retryWrites();

    // Every entry is read before any is written, so that a store of a newer format is left untouched.
    const paths = new Map(transcripts.flatMap(({ name, path, lacksMain }) => (lacksMain ? [] : [[name, path]])));
    const tasks = transcripts.flatMap((transcript) => this.#taskFor(transcript) ?? []);
    this.#takeInDeleted((name) => !paths.has(name) && !this.#known.has(name));
    if (tasks.length > 0) await this.#read(tasks, paths, options);
    if (store.mayWrite) this.#cache.offer(this.#known, this.#pricedCount);

    const sessions: SessionSpending[] = [];
    this.#known.forEach(({ spending }, name) => {
      sessions.push(paths.has(name) ? { ...spending, path: paths.get(name) } : spending);
    });
    return { sessions, problems: [...this.#problems, ...problemsOf(store)] };
  }

  /** Undefined if the transcript need not be read. */
  #taskFor(transcript: ListedTranscript): Task | undefined {
    const { name, stamp, lacksMain } = transcript;
    if (this.#known.get(name)?.stamp === stamp) return undefined;
    const found = this.#store.read(name);
    if (found.state === 'sound') {
      if (this.#validStampOf(found.entry) !== stamp) return { transcript, stored: found.entry };
      this.#keep(name, found.entry, found.fileStamp);
      return undefined;
    }
    // Subagents' files that outlast their transcript cannot rebuild its entry.
    if (lacksMain && (found.state !== 'absent' || statOf(this.#store.setAsidePathOf(name)))) return undefined;
    if (found.state !== 'unreadable') return { transcript, stored: undefined };
    this.#problems.push({ message: `an entry cannot be read: ${found.cause}`, path: this.#store.pathOf(name) });
    return { transcript, stored: undefined, isEntryUnreadable: true };
  }

  /** The stamp of the files that the entry was read from. Empty if they must be read again in any case. */
  #validStampOf(entry: Entry): string {
    return entry.reader === READER && this.#pricer.canPriceExactly(entry) ? entry.stamp : '';
  }

  #keep(name: string, entry: Entry, fileStamp: string | undefined, stamp = this.#validStampOf(entry)): void {
    this.#known.set(name, { stamp, fileStamp, opening: entry.opening, spending: this.#pricer.price(entry) });
    this.#pricedCount++;
  }

  /** Takes in the stored sessions that have no transcript, and names those that are lost. */
  #takeInDeleted(isWanted: (name: string) => boolean): void {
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
      if (stored.state === 'newer') this.#noteLoss(name, 'is in a newer format', store.pathOf(name));
      if (stored.state === 'unreadable') this.#noteLoss(name, `cannot be read: ${stored.cause}`, store.pathOf(name));
    }
    for (const name of new Set([...damaged, ...setAside.filter(isWanted)])) {
      const path = damaged.includes(name) ? store.setAside(name) : store.setAsidePathOf(name);
      this.#noteLoss(name, 'is damaged. Delete that file to accept the loss', path);
    }
  }

  /** An entry holds nothing that happened after its file was last written. */
  #noteLoss(name: string, why: string, path: string): void {
    const message = `session ${name} is left out: its transcript is gone, and its stored entry ${why}`;
    this.#problems.push({ message, path, hidesUntil: statOf(path)?.mtimeMs ?? Infinity });
  }

  /** `paths` has the sessions whose transcripts exist. */
  async #read(tasks: readonly Task[], paths: ReadonlyMap<string, string>, options: UpdateOptions): Promise<void> {
    const { thresholds } = this.#pricer;
    const bytes = sum(tasks, ({ transcript }) => transcript.bytes) || 1;
    const namesByOpening = groupBy(this.#known.keys(), (name) => this.#known.get(name)?.opening);
    const relativesOf = ({ id, opening }: Entry) =>
      (opening ? (namesByOpening.get(opening) ?? []) : []).filter((name) => this.#known.get(name)?.spending.id !== id);
    const forks: [Task, Entry][] = [];
    let [sessionsDone, bytesDone] = [0, 0];
    const take = (task: Task, result: ReadResult) => {
      if ('fault' in result) this.#noteFault(task, result.fault);
      else if (relativesOf(result).length > 0) forks.push([task, result]);
      else this.#save(task, result);
      bytesDone += task.transcript.bytes;
      options.onProgress?.({ sessions: tasks.length, sessionsDone: ++sessionsDone, share: bytesDone / bytes });
    };
    await readAll(tasks, thresholds, take, options.mostThreads);

    // A parent may have lost its rows in this very update, so those go first that have lost any.
    for (const [task, entry] of forks.sort(([, a], [, b]) => b.keptQuarters.length - a.keptQuarters.length)) {
      const countedElsewhere = this.#onlyInStore(relativesOf(entry), paths, task.stored);
      const result = entry.seen?.some((print) => countedElsewhere.has(print))
        ? readEntry({ ...task, countedElsewhere }, thresholds)
        : entry;
      if ('fault' in result) this.#noteFault(task, result.fault);
      else this.#save(task, result);
    }
    this.#store.clearAbandonedDrafts();
  }

  /** What these sessions count that their transcripts may no longer show. What `own` counts already stays its own. */
  #onlyInStore(names: readonly string[], paths: ReadonlyMap<string, string>, own: Entry | undefined): Set<number> {
    const prints = new Set<number>();
    for (const name of names) {
      const found = this.#store.read(name);
      if (found.state !== 'sound' || (paths.has(name) && found.entry.keptQuarters.length === 0)) continue;
      for (const print of found.entry.seen ?? []) prints.add(print);
    }
    for (const print of own?.seen ?? []) prints.delete(print);
    return prints;
  }

  #noteFault({ transcript: { name, path }, stored }: Task, fault: string): void {
    if (stored) this.#keep(name, stored, undefined, '');
    const message = `the transcript of session ${name} cannot be read: ${fault}`;
    const stats = statOf(path);
    // The client may just have deleted it, and then what was stored is all that there is.
    if (stats || !stored) this.#problems.push({ message, path, hidesUntil: stats?.mtimeMs ?? Infinity });
  }

  #save({ transcript: { name }, stored, isEntryUnreadable }: Task, entry: Entry): void {
    const put = (as: string, saved: Entry) =>
      this.#keep(as, saved, isEntryUnreadable ? undefined : this.#store.write(as, saved), saved.stamp);
    // The file now holds another session, and the earlier one is as good as deleted.
    if (stored && stored.id !== entry.id) put(`${name}.${fingerprint(stored.id).toString(16)}`, stored);
    put(name, entry);
  }
}

function problemsOf({ newerFormat, writeFault, folder: path }: SessionStore): HistoryProblem[] {
  if (newerFormat) {
    const message = `a newer crewtop wrote the store in format ${newerFormat}, and this one knows format ${FORMAT}. It is left untouched, and nothing new is stored until you upgrade`;
    return [{ message, path, stopsStoring: true }];
  }
  return writeFault
    ? [{ message: `the latest figures could not be stored: ${writeFault}`, path, stopsStoring: true }]
    : [];
}
