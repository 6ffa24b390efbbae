// Brings everything that an input leads to into one set of facts: a log, its transcript, and their subagents.
import { dirname, join } from 'node:path';
import type { RunPeriod } from '../../analysis/session/join.ts';
import { type Evidence, SessionFacts } from '../../analysis/session/session-facts.ts';
import type { Facts } from '../../analysis/summaries/facts.ts';
import { InputError } from '../../basics/errors.ts';
import { SECOND, some } from '../../basics/figures.ts';
import { unique } from '../../basics/lists.ts';
import { MAIN, type Origin } from '../../client/records/events.ts';
import type { FileRole } from '../../client/records/reader.ts';
import type { ClientHome, Homes } from './client-home.ts';
import { kindOfFile } from './file-kind.ts';
import { statOf } from './files.ts';
import { PipeTail } from './pipe.ts';
import { folderName, isSafeInPath, projectFolders, transcriptOf } from './projects.ts';
import { homeOfSession } from './session-home.ts';
import { FileTail } from './tail.ts';
import type { Input } from './target.ts';
import { TranscriptFiles } from './transcript-files.ts';

export interface InputOptions extends Pick<FileRole, 'stretchRecords'>, Pick<Homes, 'otherHomes'> {
  /** An id or a prefix, to pick one of a log's sessions. */
  readonly session?: string;
  /** Picks one run of a transcript. */
  readonly period?: RunPeriod;
  /** Opens a transcript in place of the reader, as from a checkpoint. One that is joined to a log is always read whole. */
  readonly open?: (path: string, facts: SessionFacts) => TranscriptFiles;
}

/** Why an input has nothing to show. */
type Lack = 'missing' | 'unwritten' | 'foreign';

/** A search of every project folder is too slow to make at each wake-up. */
const SEARCH_INTERVAL = 5 * SECOND;

export class InputReader {
  readonly facts = new SessionFacts();
  readonly input: Input;
  readonly pipe: PipeTail | undefined;
  readonly #homes: Homes;
  #home: ClientHome;
  readonly #options: InputOptions;
  #log: FileTail | undefined;
  #disk: TranscriptFiles | undefined;
  #lack: Lack | undefined = 'missing';
  #searched = { id: '', at: -Infinity };
  #isLocal = false;
  #picked: string | undefined;
  /** The client's working folder, if its registry entry gives it. It says where a transcript will appear. */
  cwdHint: string | undefined;

  constructor(input: Input, home: ClientHome, options: InputOptions = {}) {
    this.input = input;
    this.#homes = { home, otherHomes: options.otherHomes };
    this.#home = home;
    this.#options = options;
    this.pipe = input.kind === 'pipe' ? new PipeTail(input.stream, this.facts.add) : undefined;
  }

  /** The client home that holds its session. */
  get home(): ClientHome {
    return this.#home;
  }

  get origin(): Origin {
    return this.#logTail?.reader.state.origin ?? 'transcript';
  }

  get sessionId(): string {
    if (this.input.kind === 'session') return this.#disk?.sessionId || this.input.id;
    if (this.#picked !== undefined) return this.#picked;
    const wanted = this.#options.session;
    if (!wanted) return this.#logTail?.reader.state.sessionId ?? this.#disk?.sessionId ?? '';
    const ids = [...this.facts.sessions(this.origin).keys()].filter((id) => id.startsWith(wanted));
    return ids.length === 1 ? (ids[0] ?? '') : '';
  }

  /** The sessions of a log, in the order in which they began. Empty for any other input. */
  get sessionsInLog(): string[] {
    // Under `--continue`, the SessionStart hooks are logged under an id that nothing else ever uses.
    const hasRun = ({ byKind: { reply, total, mark } }: Facts) =>
      reply.size + total.size > 0 || [...mark.values()].some(({ type }) => type === 'request' || type === 'damage');
    return [...this.facts.sessions('log')].flatMap(([id, facts]) => (id === this.sessionId || hasRun(facts) ? id : []));
  }

  get lack(): Lack | undefined {
    if (this.input.kind === 'session') return undefined;
    if (!this.pipe) return this.#lack;
    if (this.pipe.reader.state.origin) return undefined;
    const begun = this.pipe.reader.state.held.length > 0;
    return this.pipe.closed && this.pipe.hasContent && !begun ? 'foreign' : 'unwritten';
  }

  /** Whether the client on this machine wrote this session. Only then do this machine's settings say anything of it. */
  get isLocal(): boolean {
    return this.#isLocal;
  }

  get files(): TranscriptFiles | undefined {
    return this.#disk;
  }

  get writtenAt(): number | undefined {
    return (this.#logTail ?? this.#disk?.main)?.writtenAt;
  }

  get progress(): number {
    const log = this.#log;
    return log && log.offset < log.size ? log.offset / log.size : (this.#disk?.progress ?? 0);
  }

  get watched(): string[] {
    const own =
      this.input.kind === 'file' ? [this.#lack === 'missing' ? dirname(this.input.path) : this.input.path] : [];
    const expected = this.#expectedPath();
    return [...own, ...(this.#disk?.watched ?? (expected ? [dirname(expected)] : []))];
  }

  /** Reads what is new. Returns false if the deadline came before the end. */
  pull(deadline = Infinity, changed?: ReadonlySet<string>): boolean {
    if (this.pipe?.fault) throw new InputError(`cannot read the piped input: ${this.pipe.fault}`);
    if (this.input.kind === 'file' && !this.#pullFile(this.input.path, deadline)) return false;
    this.#locate();
    const disk = this.#disk;
    const result = disk?.read(deadline, changed);
    if (disk?.main.fault && !this.#logTail)
      throw new InputError(`cannot read ${disk.main.role.path}: ${disk.main.fault}`);
    if (result === 'rewritten') {
      this.#drop('transcript');
      this.#open(disk?.main.role.path);
      return this.pull(deadline);
    }
    // Only now is the session's id known, and with it the places that may hold more of it.
    const searchedForOther = disk !== undefined && this.#searched.id !== this.sessionId;
    if (result === 'missing' && disk && this.#relocate(disk)) return this.pull(deadline);
    return result !== 'behind' && (searchedForOther ? this.pull(deadline) : true);
  }

  /** Turns to one of `sessionsInLog`, or without an id back to the default. The next pull joins its transcript. */
  pick(sessionId: string | undefined): void {
    this.#picked = sessionId;
  }

  evidence(): Evidence {
    const evidence = this.facts.evidence(this.sessionId, this.origin, this.#options.period);
    const isLastOfLog = this.#log?.isCut && this.#log.reader.state.sessionId === this.sessionId;
    const onDisk = evidence.inputKind === 'transcript' || (evidence.inputKind === 'joined' && !evidence.superseded);
    return {
      ...evidence,
      isEmpty: this.lack !== undefined,
      cutThreads: unique([...(isLastOfLog ? [MAIN] : []), ...((onDisk && this.#disk?.cutThreads) || [])]),
    };
  }

  /** Says why `--session` picked nothing. */
  checkSession(): void {
    const wanted = this.#options.session;
    if (!wanted || this.lack || this.sessionId.startsWith(wanted)) return;
    const ids = [...this.facts.sessions(this.origin).keys()];
    const matches = ids.filter((id) => id.startsWith(wanted)).length;
    throw new InputError(
      `--session ${wanted} matches ${matches > 1 ? 'several' : 'none'} of the sessions here: ${some(ids, 5)}`,
    );
  }

  /** The log, from a pipe or a file. Undefined where the input is a transcript or a session. */
  get #logTail(): PipeTail | FileTail | undefined {
    return this.pipe ?? this.#log;
  }

  #pullFile(path: string, deadline: number): boolean {
    if (this.#lack) {
      const kind = statOf(path) ? kindOfFile(path) : 'missing';
      this.#lack = kind === 'log' || kind === 'transcript' ? undefined : kind;
      if (kind === 'log') this.#log = new FileTail({ path }, this.facts.add);
      if (kind === 'transcript') this.#open(path);
    }
    const disk = this.#disk?.main.role.path === path ? this.#disk : undefined;
    const entry = this.#log ?? disk?.main;
    const result = this.#log ? this.#log.read(deadline) : disk?.readMain(deadline);
    if (entry?.fault) throw new InputError(`cannot read ${path}: ${entry.fault}`);
    if (result !== 'rewritten') return result !== 'behind';
    this.#drop('log');
    this.#drop('transcript');
    this.#lack = 'missing';
    return this.#pullFile(path, deadline);
  }

  #expectedPath(): string | undefined {
    const id = this.sessionId;
    const cwd = this.cwdHint ?? this.#logTail?.reader.state.cwd;
    return cwd && isSafeInPath(id) ? join(this.#home.projects, folderName(cwd), `${id}.jsonl`) : undefined;
  }

  /** Finds the session's transcript on this machine, and the other folders that hold parts of it. */
  #locate(): void {
    const id = this.sessionId;
    const isNew = id !== this.#searched.id;
    const joins = this.input.kind === 'session' || this.origin === 'log';
    if (isNew && this.origin === 'log') this.#drop('transcript');
    const expected = joins && !this.#disk ? this.#expectedPath() : undefined;
    if (!isNew && performance.now() - this.#searched.at < SEARCH_INTERVAL && !(expected && statOf(expected))) return;

    this.#searched = { id, at: performance.now() };
    this.#home = homeOfSession(this.#homes, id, this.#disk?.main.role.path);
    const found = transcriptOf(this.#home, id);
    this.#isLocal = found !== undefined || (this.#isLocal && !isNew);
    if (joins && !this.#disk) this.#open(found?.path ?? this.#unwrittenTranscript(id));
    if (found && this.#disk?.main.role.path === found.path) {
      this.#disk.elsewhere = projectFolders(this.#home).filter((folder) => statOf(join(folder, id)));
    }
  }

  /** Where the transcript would be, of a session that has only its subagents' files so far. */
  #unwrittenTranscript(id: string): string | undefined {
    if (this.input.kind !== 'session' || !isSafeInPath(id)) return undefined;
    const folder = projectFolders(this.#home).find((path) => statOf(join(path, id, 'subagents')));
    return folder && join(folder, `${id}.jsonl`);
  }

  #relocate(disk: TranscriptFiles): boolean {
    const { path } = disk.main.role;
    const found = path.startsWith(this.#home.projects) ? transcriptOf(this.#home, disk.sessionId) : undefined;
    if (!found || found.path === path) return false;
    this.#drop('transcript');
    this.#open(found.path);
    return true;
  }

  #open(path: string | undefined): void {
    const open = this.#logTail ? undefined : this.#options.open;
    this.#disk = path
      ? (open?.(path, this.facts) ?? new TranscriptFiles(path, this.facts.add, this.#options))
      : undefined;
  }

  #drop(origin: Origin): void {
    if (origin === 'log') this.#log = undefined;
    else this.#disk = undefined;
    this.#searched = { id: '', at: -Infinity };
    this.facts.forget(origin);
  }
}
