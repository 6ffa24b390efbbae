// A session on disk: its main transcript, and the subagent files that appear beside it.
import { basename, dirname, join } from 'node:path';
import { sum, unique } from '../basics/lists.ts';
import { isBefore } from '../basics/version.ts';
import type { Emit } from '../formats/events.ts';
import { readMeta } from '../formats/records/tasks.ts';
import { jsonOf, namesIn, stampOf, statOf } from './files.ts';
import { glimpse } from './peek.ts';
import { FileTail, type SavedTail, type TailResult } from './tail.ts';

export interface SavedFiles {
  readonly tails: readonly SavedTail[];
  readonly metas: readonly (readonly [path: string, stamp: string])[];
  readonly namedIdSeen: boolean;
}

const AGENT_FILE = /^agent-(.+)\.(jsonl|meta\.json)$/;
const DEEPEST_FOLDER = 4;
/** Early 2.1 clients moved subagents' files from beside the transcript into a folder of their own. */
const LAST_FLAT_LAYOUT = '2.1.30';

export class TranscriptFiles {
  readonly main: FileTail;
  readonly #emit: Emit;
  readonly #tails = new Map<string, FileTail>();
  readonly #metas: Map<string, string>;
  /** Flat agent files that belong to other sessions. */
  readonly #strangers = new Set<string>();
  #behind = new Set<FileTail>();
  #folders: string[] = [];
  #hasDiscovered = false;
  #namedIdSeen: boolean;
  /** Files that were saved, and have not been found again. */
  readonly #unconfirmed: Set<string>;
  /** Other project folders that hold a part of this session, as they do after it has moved. */
  elsewhere: readonly string[] = [];

  constructor(path: string, emit: Emit, saved?: SavedFiles) {
    const namedId = basename(path, '.jsonl');
    this.#emit = emit;
    this.#metas = new Map(saved?.metas);
    this.#namedIdSeen = saved?.namedIdSeen ?? false;
    const [savedMain, ...savedAgents] = saved?.tails ?? [];
    this.#unconfirmed = new Set([...this.#metas.keys(), ...savedAgents.map(({ role }) => role.path)]);
    const watchId: Emit = (origin, sessionId, event) => {
      this.#namedIdSeen ||= sessionId === namedId;
      emit(origin, sessionId, event);
    };
    this.main = new FileTail({ path }, watchId, savedMain);
    for (const tail of savedAgents) this.#tails.set(tail.role.path, new FileTail(tail.role, emit, tail));
  }

  /** A fork opens with its parent's rows, and a copied file may have any name. */
  get sessionId(): string {
    return this.#namedIdSeen ? basename(this.main.role.path, '.jsonl') : this.main.reader.state.sessionId;
  }

  /** The paths in which a change would show. */
  get watched(): string[] {
    return [this.main.role.path, ...this.#folders];
  }

  get bytesRead(): number {
    return sum(this.#everyTail, ({ offset }) => offset);
  }

  get progress(): number {
    return this.bytesRead / (sum(this.#everyTail, ({ size }) => size) || 1);
  }

  /** Whether every file that has been read is still there, and can still be read. */
  get isWhole(): boolean {
    return this.#unconfirmed.size === 0 && this.#everyTail.every(({ isMissing, fault }) => !isMissing && !fault);
  }

  get #everyTail(): FileTail[] {
    return [this.main, ...this.#tails.values()];
  }

  /** Reads what is new. Where the files that changed are all known to it, it looks at no others. */
  read(deadline: number, changed?: ReadonlySet<string>): TailResult {
    const main = this.main.read(deadline);
    if (main !== 'current') return main;
    const known = this.#everyTail.filter(({ role }) => changed?.has(basename(role.path)));
    if (this.#hasDiscovered && known.length > 0 && known.length === changed?.size) {
      for (const tail of known) this.#behind.add(tail);
    } else if (this.#behind.size === 0) {
      this.#discover();
      this.#behind = new Set(this.#tails.values());
    }

    for (const tail of this.#behind) {
      const result = tail.read(deadline);
      if (result === 'rewritten' || result === 'behind') return result;
      this.#behind.delete(tail);
      if (this.#behind.size > 0 && deadline !== Infinity && performance.now() > deadline) return 'behind';
    }
    return 'current';
  }

  save(): SavedFiles | undefined {
    const tails = this.#everyTail.map((tail) => tail.save());
    if (!tails.every((tail) => tail !== undefined)) return undefined;
    return { tails, metas: [...this.#metas], namedIdSeen: this.#namedIdSeen };
  }

  #discover(): void {
    const { sessionId } = this;
    if (!/^[\w-]+$/.test(sessionId)) return;
    const { path } = this.main.role;
    const beside = dirname(path);
    const own = [
      path.replace(/\.[^./]*$/, ''),
      ...[beside, ...this.elsewhere].map((folder) => join(folder, sessionId)),
    ];
    this.#folders = [];
    this.#hasDiscovered = true;
    for (const folder of unique(own)) this.#search(join(folder, 'subagents'), 0);

    const { version } = this.main.reader.state;
    if (version && !isBefore(version, LAST_FLAT_LAYOUT)) return;
    for (const name of namesIn(beside)) {
      const file = join(beside, name);
      this.#unconfirmed.delete(file);
      if (!AGENT_FILE.test(name) || file === path || this.#tails.has(file) || this.#strangers.has(file)) continue;
      const owner = glimpse(file).sessionId;
      if (owner === sessionId) this.#adopt(beside, name);
      else if (owner) this.#strangers.add(file);
    }
  }

  #search(folder: string, depth: number): void {
    if (!statOf(folder)?.isDirectory()) return;
    this.#folders.push(folder);
    for (const name of namesIn(folder)) {
      if (name.includes('.')) this.#adopt(folder, name);
      else if (depth < DEEPEST_FOLDER) this.#search(`${folder}/${name}`, depth + 1);
    }
  }

  #adopt(folder: string, name: string): void {
    const path = `${folder}/${name}`;
    if (this.#tails.has(path)) return void this.#unconfirmed.delete(path);
    const { sessionId } = this;
    const [, agentId, extension] = AGENT_FILE.exec(name) ?? [];
    const journal = name === 'journal.jsonl';
    if (journal || extension === 'jsonl')
      this.#tails.set(path, new FileTail({ path, sessionId, agentId, journal }, this.#emit));
    else if (agentId) this.#readMeta(path, agentId, /\/(wf_[^/]+)$/.exec(folder)?.[1]);
  }

  #readMeta(path: string, agentId: string, workflow: string | undefined): void {
    const stats = statOf(path);
    if (!stats) return;
    if (this.#metas.get(path) !== stampOf(stats)) {
      const note = readMeta(jsonOf(path), agentId, workflow);
      if (!note) return;
      this.#metas.set(path, stampOf(stats));
      this.#emit('transcript', this.sessionId, note);
    }
    this.#unconfirmed.delete(path);
  }
}
