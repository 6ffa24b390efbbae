// A session on disk: its main transcript, and the subagent files that appear beside it.
import { basename, dirname, join } from 'node:path';
import { sum, unique } from '../../basics/lists.ts';
import { isBefore } from '../../basics/version.ts';
import { readMeta } from '../../client/records/background-tasks.ts';
import { type Emit, MAIN, type Thread } from '../../client/records/events.ts';
import type { FileRole } from '../../client/records/reader.ts';
import { jsonOf, namesIn, stampAt, stampOf, statOf } from './files.ts';
import { copiedRowsOf } from './forks.ts';
import { DEEPEST_FOLDER, isSafeInPath } from './projects.ts';
import { FileTail, type SavedTail, type TailResult } from './tail.ts';
import { readTranscriptEnds } from './transcript-ends.ts';

export interface SavedFiles {
  /** The main transcript first. */
  readonly tails: readonly SavedTail[];
  readonly metas: readonly (readonly [path: string, stamp: string])[];
  readonly namedIdSeen: boolean;
}

/** Saved files to go on from. Those that are not in `reopened` are taken as they were, and never looked at. */
interface Resumption extends SavedFiles {
  readonly reopened: ReadonlySet<string>;
}

interface Opening extends Pick<FileRole, 'stretchRecords' | 'depth'> {
  readonly from?: Resumption;
}

const AGENT_FILE = /^agent-(.+)\.(jsonl|meta\.json)$/;
/** Early 2.1 clients moved subagents' files from beside the transcript into a folder of their own. */
const LAST_FLAT_LAYOUT = '2.1.30';

export const hasFlatLayout = (version: string | undefined): boolean => !version || isBefore(version, LAST_FLAT_LAYOUT);

export class TranscriptFiles {
  readonly main: FileTail;
  /** Other project folders that hold a part of this session, as they do after it has moved. */
  elsewhere: readonly string[] = [];
  /** The names of its agent files in the flat layout, if the caller knows them. Otherwise each is opened to tell. */
  flatFiles: readonly string[] | undefined;
  readonly #emit: Emit;
  readonly #tails = new Map<string, FileTail>();
  /** Several folders may hold a file of one name. */
  readonly #tailsByName = new Map<string, FileTail[]>();
  readonly #frozen = new Map<string, SavedTail>();
  readonly #metas: Map<string, string>;
  readonly #metasFound = new Set<string>();
  /** Flat agent files that belong to other sessions. */
  readonly #strangers = new Set<string>();
  readonly #cut = new Map<string, Thread>();
  #behind = new Set<FileTail>();
  /** The folders of subagents' files, each with its stamp when it was last listed. */
  #folders = new Map<string, string | undefined>();
  #namedIdSeen: boolean;
  #knowsCopies = false;

  constructor(path: string, emit: Emit, { from, stretchRecords, depth }: Opening = {}) {
    const namedId = basename(path, '.jsonl');
    const [savedMain, ...savedAgents] = from?.tails ?? [];
    this.#emit = emit;
    this.#metas = new Map(from?.metas);
    this.#namedIdSeen = from?.namedIdSeen ?? false;
    const watchId: Emit = (origin, sessionId, event) => {
      this.#namedIdSeen ||= sessionId === namedId;
      emit(origin, sessionId, event);
    };
    this.main = new FileTail({ path, stretchRecords, depth }, watchId, savedMain?.resumePoint);
    for (const saved of savedAgents) {
      const { role, resumePoint, isCut } = saved;
      if (from?.reopened.has(role.path)) this.#follow(new FileTail(role, emit, resumePoint));
      else this.#frozen.set(role.path, saved);
      if (isCut && role.agentId) this.#cut.set(role.path, role.agentId);
    }
  }

  /** A fork opens with its parent's rows, and a copied file may have any name. */
  get sessionId(): string {
    const hasOnlySubagents = this.#lacksMain || (!this.main.reader.state.sessionId && this.elsewhere.length > 0);
    const isNamed = this.#namedIdSeen || hasOnlySubagents;
    return isNamed ? basename(this.main.role.path, '.jsonl') : this.main.reader.state.sessionId;
  }

  /** The paths in which a change would show. */
  get watched(): string[] {
    const folders = [...this.#folders].flatMap(([folder, stamp]) => (stamp ? folder : []));
    return [this.#lacksMain ? dirname(this.main.role.path) : this.main.role.path, ...folders];
  }

  get bytesRead(): number {
    return sum(this.#everyTail, ({ offset }) => offset) + sum(this.#frozen.values(), ({ size }) => size);
  }

  get progress(): number {
    return sum(this.#everyTail, ({ offset }) => offset) / (sum(this.#everyTail, ({ size }) => size) || 1);
  }

  /** The threads whose files stop in the middle of a line. */
  get cutThreads(): Thread[] {
    return [...(this.main.isCut ? [MAIN] : []), ...this.#cut.values()];
  }

  /** Whether a meta file that was saved is no longer there. */
  get hasLostMeta(): boolean {
    return [...this.#metas.keys()].some((path) => !this.#metasFound.has(path));
  }

  /** A client may write its subagents' files and none for the main thread. */
  get #lacksMain(): boolean {
    return this.main.writtenAt === 0;
  }

  get #everyTail(): FileTail[] {
    return [this.main, ...this.#tails.values()];
  }

  /**
   * Reads what is new. With the names of the files that have `changed`, it looks only at those, at the main transcript,
   * and at whether a folder has a new file. Without them it looks at every file.
   */
  read(deadline: number, changed?: ReadonlySet<string>): TailResult {
    const main = this.readMain(deadline);
    if (main !== 'current' && !(main === 'missing' && this.#lacksMain)) return main;
    if (changed && this.#folders.size > 0) this.#lookAt(changed);
    else if (this.#behind.size === 0 || this.#folders.size === 0) {
      this.#discover(true);
      this.#behind = new Set(this.#tails.values());
    }

    for (const tail of this.#behind) {
      const result = tail.read(deadline);
      if (result === 'rewritten' || result === 'behind') return result;
      const { path, agentId } = tail.role;
      if (tail.isCut && agentId) this.#cut.set(path, agentId);
      else this.#cut.delete(path);
      this.#behind.delete(tail);
      if (this.#behind.size > 0 && deadline !== Infinity && performance.now() > deadline) return 'behind';
    }
    return main;
  }

  readMain(deadline: number): TailResult {
    const { reader, role } = this.main;
    const copied = this.#knowsCopies || reader.state.copies.hasOwnReply ? undefined : copiedRowsOf(role.path);
    for (const [uuid, source] of copied ?? []) reader.copies.known.set(uuid, source);
    this.#knowsCopies ||= copied !== undefined;
    return this.main.read(deadline);
  }

  save(): SavedFiles | undefined {
    const tails = [...this.#everyTail.map((tail) => tail.save()), ...this.#frozen.values()];
    if (!tails.every((tail) => tail !== undefined)) return undefined;
    return { tails, metas: [...this.#metas], namedIdSeen: this.#namedIdSeen };
  }

  #lookAt(changed: ReadonlySet<string>): void {
    const hasNewFile = [...this.#folders].some(([folder, stamp]) => stampOfFolder(folder) !== stamp);
    if (hasNewFile || this.#isFlat) this.#discover(false);
    for (const name of changed) {
      for (const tail of this.#tailsByName.get(name) ?? []) this.#behind.add(tail);
      if (name.endsWith('.meta.json')) for (const folder of this.#folders.keys()) this.#adopt(folder, name, true);
    }
    // The flat layout's folder is the whole project's, and is not watched.
    if (this.#isFlat) for (const tail of this.#tails.values()) this.#behind.add(tail);
  }

  get #isFlat(): boolean {
    return !this.#lacksMain && hasFlatLayout(this.main.reader.state.version);
  }

  #discover(rereadMetas: boolean): void {
    const { sessionId } = this;
    if (!isSafeInPath(sessionId)) return;
    const { path } = this.main.role;
    const beside = dirname(path);
    const own = [
      path.replace(/\.[^./]*$/, ''),
      ...[beside, ...this.elsewhere].map((folder) => join(folder, sessionId)),
    ];
    this.#folders = new Map();
    for (const folder of unique(own)) this.#search(join(folder, 'subagents'), 0, rereadMetas);
    if (!this.#isFlat) return;

    for (const name of this.flatFiles ?? namesIn(beside)) {
      const file = join(beside, name);
      if (!AGENT_FILE.test(name) || file === path || this.#knows(file) || this.#strangers.has(file)) continue;
      const owner = this.flatFiles ? sessionId : readTranscriptEnds(file).sessionId;
      if (owner === sessionId) this.#adopt(beside, name, rereadMetas);
      else if (owner) this.#strangers.add(file);
    }
  }

  #search(folder: string, depth: number, rereadMetas: boolean): void {
    const stamp = stampOfFolder(folder);
    this.#folders.set(folder, stamp);
    for (const name of stamp ? namesIn(folder) : []) {
      if (name.includes('.')) this.#adopt(folder, name, rereadMetas);
      else if (depth < DEEPEST_FOLDER) this.#search(`${folder}/${name}`, depth + 1, rereadMetas);
    }
  }

  #knows(path: string): boolean {
    return this.#tails.has(path) || this.#frozen.has(path);
  }

  #adopt(folder: string, name: string, rereadMeta: boolean): void {
    const path = `${folder}/${name}`;
    if (this.#knows(path)) return;
    const [, agentId, extension] = AGENT_FILE.exec(name) ?? [];
    const journal = name === 'journal.jsonl';
    if (journal || extension === 'jsonl') {
      const { stretchRecords, depth } = this.main.role;
      const { startCwd } = this.main.reader.state;
      const role = { path, sessionId: this.sessionId, agentId, journal, startCwd, stretchRecords, depth };
      this.#follow(new FileTail(role, this.#emit));
    } else if (agentId && (rereadMeta || !this.#metas.has(path))) this.#readMeta(path, agentId, folder);
  }

  #follow(tail: FileTail): void {
    const name = basename(tail.role.path);
    this.#tails.set(tail.role.path, tail);
    this.#tailsByName.set(name, [...(this.#tailsByName.get(name) ?? []), tail]);
    this.#behind.add(tail);
  }

  #readMeta(path: string, agentId: string, folder: string): void {
    const stamp = stampAt(path);
    if (!stamp) return;
    this.#metasFound.add(path);
    if (this.#metas.get(path) === stamp) return;
    const note = readMeta(jsonOf(path), agentId, /\/(wf_[^/]+)$/.exec(folder)?.[1]);
    if (!note) return;
    this.#metas.set(path, stamp);
    this.#emit('transcript', this.sessionId, note);
  }
}

function stampOfFolder(folder: string): string | undefined {
  const stats = statOf(folder);
  return stats?.isDirectory() ? stampOf(stats) : undefined;
}
