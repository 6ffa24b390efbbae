import { InputError } from '../basics/errors.ts';
import { MINUTE } from '../basics/figures.ts';
import type { Listing } from '../output/sessions.ts';
import { hide, hideReason } from '../report/redact.ts';
import type { Report } from '../report/report.ts';
import { type Glimpse, glimpse } from '../sources/peek.ts';
import type { TranscriptFile } from '../sources/projects.ts';
import type { Client } from '../sources/registry.ts';
import type { Input } from '../sources/target.ts';
import { Attachment, type MonitorOptions } from './attachment.ts';

const figuresOf = ({ session, main, cost }: Report) => ({
  ...session,
  model: main.model ?? main.requestedModel,
  cost: { usd: cost.totalUsd, basis: cost.basis },
});

/** One session of the list, known in three steps: by its file's name, by a glimpse of its ends, and read whole. */
export class ListedSession {
  readonly id: string;
  file: TranscriptFile | undefined;
  /** The registry's entries for it, living or not. */
  clients: readonly Client[] = [];
  readonly #options: MonitorOptions;
  #glimpse: Glimpse | undefined;
  #figures: ReturnType<typeof figuresOf> | undefined;
  /** Kept while it is being read or may still grow, so that only new bytes are read. */
  #attachment: Attachment | undefined;
  #read = { state: '', at: 0, revision: 0 };
  #builtAt = 0;
  #isBlank = false;

  constructor(id: string, options: MonitorOptions) {
    this.id = id;
    this.#options = options;
  }

  get client(): Client | undefined {
    return this.clients.find(({ alive }) => alive);
  }

  get input(): Input {
    return this.file && !this.client ? { kind: 'file', path: this.file.path } : { kind: 'session', id: this.id };
  }

  /** False for a file that turned out to hold no conversation. */
  get isWorthListing(): boolean {
    return this.client !== undefined || !this.#isBlank || this.#state !== this.#read.state;
  }

  get needsGlimpse(): boolean {
    return this.file !== undefined && !this.#glimpse && !this.#figures;
  }

  get listing(): Listing {
    const { id, client, file } = this;
    const [figures, seen] = [this.#figures, this.#glimpse];
    const status = client?.status ?? figures?.status ?? (client && 'working');
    const listing = {
      id,
      title: figures?.title ?? seen?.title ?? figures?.opening ?? client?.name,
      cwd: figures?.cwd ?? client?.cwd ?? seen?.cwd,
      status,
      waitingFor: status === 'waiting' ? client?.waitingFor : undefined,
      outcome: figures?.outcome,
      model: figures?.model,
      cost: figures?.cost,
      updatedAt: figures?.updatedAt || seen?.updatedAt || file?.writtenAt || (client?.updatedAt ?? 0),
      tmux: client?.tmux,
    };
    if (!this.#options.redact) return listing;
    const { title, cwd, waitingFor, tmux } = listing;
    return {
      ...listing,
      title: hide(title),
      cwd: hide(cwd),
      waitingFor: hideReason(waitingFor),
      tmux: tmux?.replace(/^.*:/, ':'),
    };
  }

  /** A session at work may be growing in its subagents' files alone, which its own file does not show. */
  needsReading(since: number): boolean {
    return this.#state !== this.#read.state || (this.#figures?.status === 'working' && this.#read.at < since);
  }

  glimpse(): void {
    this.#glimpse = this.file && glimpse(this.file.path, this.file.size);
  }

  /** Goes on from where it stopped, until the deadline. */
  read(deadline = Infinity): void {
    this.#attachment ??= new Attachment(this.input, { ...this.#options, session: undefined, redact: false });
    const attachment = this.#attachment;
    try {
      attachment.setClients(this.clients);
      if (attachment.feed.pull(deadline)) this.#takeFigures(attachment);
    } catch (error) {
      // One unreadable file costs the list that row's figures alone.
      if (!(error instanceof InputError)) throw error;
      this.#attachment = undefined;
      this.#read = { state: this.#state, at: Infinity, revision: 0 };
    }
  }

  #takeFigures(attachment: Attachment): void {
    const { fold, lack } = attachment.feed;
    const [before, now] = [this.#read, Date.now()];
    this.#read = { state: this.#state, at: now, revision: fold.revision };
    if (fold.revision === before.revision && this.#state === before.state && now - this.#builtAt < MINUTE) return;
    attachment.readSetup();
    this.#figures = lack ? undefined : figuresOf(attachment.report(now));
    this.#isBlank = !this.#figures?.updatedAt;
    this.#builtAt = now;
    if (!this.client && this.#figures?.status !== 'working') this.#attachment = undefined;
  }

  get #state(): string {
    return [this.file?.size, this.file?.writtenAt, this.clients.map(({ alive, status }) => [alive, status])].join();
  }
}
