import type { Report } from '../../analysis/report/report.ts';
import { isOver } from '../../analysis/session/status.ts';
import { InputError } from '../../basics/errors.ts';
import { SECOND } from '../../basics/figures.ts';
import type { InputReader } from '../sources/input-reader.ts';
import type { TranscriptFile } from '../sources/projects.ts';
import type { Client } from '../sources/registry.ts';
import { outsideWorktree } from '../sources/repository.ts';
import { resumeCommand } from '../sources/resume-command.ts';
import { homeOfSession } from '../sources/session-home.ts';
import type { Input } from '../sources/target.ts';
import { readTranscriptEnds, type TranscriptEnds } from '../sources/transcript-ends.ts';
import { Attachment, type MonitorOptions } from './attachment.ts';
import { lackInWords } from './input-faults.ts';
import { type Listing, listingOf } from './listing.ts';
import { costOfJob } from './log-sessions.ts';
import { PACES, sweepGap } from './paces.ts';
import { Reporter } from './reporter.ts';
import { type ReadFailure, unreadListingOf } from './unread-listing.ts';

/** A change to the project's settings shows in a row's warnings within this time. */
const REREAD_SETUP_AFTER = 30 * SECOND;

/** One session or job on a board. It is known by its file's name, then by its two ends, then read whole. */
export class BoardRow {
  readonly id: string;
  /** How many slices of time its present read has used up. */
  slicesUsed = 0;
  readonly #options: MonitorOptions;
  /** Called when its listing may have changed. */
  readonly #onChange: () => void;
  /** A job's input and what the person called it. A session's input follows from its file and its client. */
  readonly #job: { readonly input: Input; readonly name: string } | undefined;
  #file: TranscriptFile | undefined;
  #clients: readonly Client[] = [];
  /** The registry's entry that speaks for it, living or not. */
  #entry: Client | undefined;
  #sessionId: string;
  #ends: TranscriptEnds | undefined;
  /** Kept while the session may still grow, so that only new bytes are read. */
  #reporter: Reporter | undefined;
  /** What its last report said, or why there is none. */
  #read: Listing | ReadFailure | undefined;
  #listing: Listing | undefined;
  #hasChanged = true;
  #polledAt = 0;
  #nextSweep = 0;
  #setupReadAt = -Infinity;

  constructor(id: string, options: MonitorOptions, onChange: () => void, job?: { input: Input; name: string }) {
    this.#onChange = onChange;
    this.id = id;
    this.#sessionId = job ? '' : id;
    this.#options = options;
    this.#job = job;
  }

  get client(): Client | undefined {
    return this.#entry?.alive ? this.#entry : undefined;
  }

  get input(): Input {
    if (this.#job) return this.#job.input;
    return this.#file && !this.client ? { kind: 'file', path: this.#file.path } : { kind: 'session', id: this.id };
  }

  /** False for a file that turned out to hold no conversation. */
  get isWorthListing(): boolean {
    const read = this.#read;
    const isBlank = read !== undefined && ('fault' in read || read.updatedAt === 0);
    return this.#job !== undefined || this.client !== undefined || this.#hasChanged || !isBlank;
  }

  get needsEnds(): boolean {
    return !this.#job && this.#file !== undefined && !this.#ends && !this.#read;
  }

  get file(): TranscriptFile | undefined {
    return this.#file;
  }

  /** It holds paths also under `--redact`. Undefined for a job. */
  get resume(): string | undefined {
    if (this.#job) return undefined;
    const { id, client, file } = this;
    const ends = file && (this.#ends ?? readTranscriptEnds(file.path, file.size));
    const home = client?.home ?? homeOfSession(this.#options, id, file?.path);
    return resumeCommand({ id, home, transcript: file?.path, folders: [ends?.cwd, ends?.latestCwd, client?.cwd] });
  }

  /** No record in it can be later than this. */
  get writtenAt(): number {
    return this.#file?.writtenAt ?? 0;
  }

  /** The same object until more is known. */
  get listing(): Listing {
    this.#listing ??= this.#describe();
    return this.#listing;
  }

  /** Whether it is being read, or was still going on when it was last read. */
  get isAttached(): boolean {
    return this.#reporter !== undefined;
  }

  refreshFile(file: TranscriptFile | undefined): void {
    if (file?.size === this.#file?.size && file?.writtenAt === this.#file?.writtenAt) return;
    this.#file = file;
    this.#ends = undefined;
    this.#hasChanged = true;
    this.#forgetListing();
  }

  refreshClients(clients: readonly Client[]): void {
    const before = this.#entry;
    this.#clients = clients;
    this.#entry = clients.find(({ sessionId }) => sessionId === this.#sessionId);
    if (JSON.stringify(this.#entry) === JSON.stringify(before)) return;
    this.#hasChanged = true;
    this.#forgetListing();
  }

  /** A session that goes on is read once in each poll, since it may grow in its subagents' files alone. */
  needsReading(polledAt: number): boolean {
    return this.#hasChanged || (this.#reporter !== undefined && this.#polledAt < polledAt);
  }

  readEnds(): void {
    this.#ends = this.#file && readTranscriptEnds(this.#file.path, this.#file.size);
    this.#forgetListing();
  }

  /** Goes on from where it stopped, until the deadline. Gives the report, if there is a new one. */
  read(deadline = Infinity): Report | undefined {
    try {
      return this.#pull(deadline);
    } catch (error) {
      // One unreadable file costs the board that row's figures alone.
      if (!(error instanceof InputError)) throw error;
      return this.#giveUp(error.message);
    }
  }

  /** For the warnings about worktrees and shared files. Finished sessions go without: a board may hold thousands. */
  lookAround(): void {
    if (this.client) this.#reporter?.lookAround();
  }

  #pull(deadline: number): Report | undefined {
    // What `lookAround` finds is picked up by the next poll.
    this.#reporter ??= new Reporter(new Attachment(this.input, this.#options), () => {});
    const reporter = this.#reporter;
    const { attachment, latest } = reporter;
    const { reader } = attachment;
    attachment.setClients(this.#clients);
    if (!this.#readFiles(reader, deadline)) return undefined;
    const lack = lackInWords(reader);
    if (lack) return this.#giveUp(lack, reader.lack !== 'foreign');
    reader.checkSession();

    const now = performance.now();
    const rereadSetup = now - this.#setupReadAt > REREAD_SETUP_AFTER;
    if (rereadSetup) this.#setupReadAt = now;
    const report = reporter.update(rereadSetup);
    if (report === latest) return undefined;
    if (this.#job) this.#sessionId = reader.sessionId;
    this.#entry = this.#clients.find(({ sessionId }) => sessionId === this.#sessionId);
    const listing = listingOf(report);
    const isPicked = this.#options.session !== undefined;
    this.#read = this.#job ? { ...listing, cost: costOfJob(attachment, report, isPicked) } : listing;
    this.#forgetListing();
    if (isOver(report.session.status)) this.#reporter = undefined;
    return report;
  }

  /** False if the deadline came first. A board has no watches, so subagents' files are swept as often as is cheap. */
  #readFiles(reader: InputReader, deadline: number): boolean {
    const [began, revision] = [performance.now(), reader.facts.revision];
    const sweeps = this.#hasChanged || began >= this.#nextSweep;
    this.#hasChanged = !reader.pull(deadline, sweeps ? undefined : new Set());
    this.slicesUsed = this.#hasChanged ? this.slicesUsed + 1 : 0;
    this.#polledAt = performance.now();
    const pace = this.#reporter?.runningSubagents ? PACES.unwatched : PACES.resting;
    if (sweeps)
      this.#nextSweep = began + sweepGap(pace, reader.facts.revision === revision ? performance.now() - began : 0);
    return !this.#hasChanged;
  }

  #giveUp(fault: string, isUnwritten = false): undefined {
    this.#read = { fault, isUnwritten };
    this.#hasChanged = false;
    this.#forgetListing();
    this.#reporter = undefined;
  }

  #forgetListing(): void {
    this.#listing = undefined;
    this.#onChange();
  }

  #describe(): Listing {
    const { id, client } = this;
    const [read, ends, { redact }] = [this.#read, this.#ends, this.#options];
    const known = read && 'id' in read ? read : unreadListingOf({ ends, client, failure: read }, this.#options);
    return {
      ...known,
      id,
      name: this.#job?.name,
      project: known.cwd && outsideWorktree(known.cwd),
      // The window and the pane are numbers, but tmux's session has a name.
      tmux: redact ? client?.tmux?.replace(/^.*:/, ':') : client?.tmux,
      updatedAt: known.updatedAt || ends?.updatedAt || this.writtenAt || (client?.updatedAt ?? 0),
    };
  }
}
