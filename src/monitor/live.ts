// Follows a target as it grows.
import { InputError } from '../basics/errors.ts';
import { SECOND } from '../basics/figures.ts';
import { tilde } from '../sources/client-home.ts';
import type { Feed } from '../sources/feed.ts';
import { transcriptOf } from '../sources/projects.ts';
import { type Client, readRegistry } from '../sources/registry.ts';
import type { Input, Target } from '../sources/target.ts';
import { Watcher } from '../sources/watcher.ts';
import { Attachment, type MonitorOptions } from './attachment.ts';
import type { Channel, Scene } from './channel.ts';
import { Follower } from './follower.ts';
import { lackInWords, nameOfInput } from './once.ts';
import { cpuMs, Pacer } from './pacer.ts';
import { Reporter } from './reporter.ts';

/** Reading gives way this often, so that keys and the progress bar keep working. */
const SLICE_MS = 25;
/** A poll finds what no watch can: a new folder, a dead process, a lost event. `share` is of the CPU. */
const POLLS = {
  unwatched: { every: 200, share: 0.03 },
  active: { every: 500, share: 0.005 },
  resting: { every: 2 * SECOND, share: 0.001 },
};
const ACTIVE_FOR = 5 * SECOND;
const SLOWEST_POLL = 15 * SECOND;
/** Among the names of changed files, one that no file can have. */
const EVERYTHING = '/';
const UNNAMED_FILE = 'the file';

/** A target that can no longer come right. */
class DeadEnd extends InputError {}

export class LiveMonitor implements Channel {
  scene: Scene = { state: 'loading', name: '', progress: 0 };
  readonly #target: Target;
  readonly #options: MonitorOptions;
  readonly #follower: Follower | undefined;
  readonly #watcher = new Watcher((name) => this.#wake(name));
  readonly #pacer = new Pacer();
  #listener: (() => void) | undefined;
  #reporter: Reporter | undefined;
  #clients: readonly Client[] = [];
  #changed = new Set<string>();
  #activeAt = 0;
  #lastPollCost = 0;
  #hasShown = false;
  #isResting = false;
  #wakeTimer: NodeJS.Timeout | undefined;
  #pollTimer: NodeJS.Timeout | undefined;

  /** With a folder for a target, `client` is the process to stay with. */
  constructor(target: Target, options: MonitorOptions, client?: Client) {
    this.#target = target;
    this.#options = options;
    this.#follower = target.kind === 'folder' ? new Follower(target, options.home, client) : undefined;
  }

  get now(): number {
    return Date.now();
  }

  start(listener: () => void): void {
    this.#listener = listener;
    this.#poll();
  }

  stop(): void {
    this.#listener = undefined;
    clearTimeout(this.#wakeTimer);
    clearTimeout(this.#pollTimer);
    this.#watcher.close();
  }

  #wake(name?: string): void {
    if (name) this.#changed.add(name);
    this.#activeAt = Date.now();
    if (!this.#listener || this.#wakeTimer || this.scene.state === 'loading') return;
    const running = this.#reporter?.latest?.subagents.filter(({ status }) => status === 'running');
    this.#wakeTimer = setTimeout(() => {
      const changed = this.#changed;
      this.#changed = new Set();
      this.#wakeTimer = undefined;
      this.#update(changed);
      if (this.scene.state === 'loading' || this.#isResting) this.#schedulePoll(0);
      this.#listener?.();
    }, this.#pacer.delay(running?.length));
  }

  #poll(): void {
    const began = cpuMs();
    const before = this.scene;
    // A wake-up is on its way, and is being held back on purpose.
    const withheld = this.#wakeTimer !== undefined && before.state === 'ready';
    if (withheld) this.#changed.add(EVERYTHING);
    else this.#update();
    if (before.state === 'loading') this.#pacer.forgive();
    // One dear poll, as when memory is being collected, says nothing of the next.
    const cost = before.state === 'loading' ? 0 : cpuMs() - began;
    this.#schedulePoll(Math.min(cost, this.#lastPollCost));
    this.#lastPollCost = cost;
    if (!withheld) this.#listener?.();
  }

  #schedulePoll(cost: number): void {
    const { scene } = this;
    const isActive = scene.state !== 'ready' || Date.now() - this.#activeAt < ACTIVE_FOR;
    const { every, share } = POLLS[!this.#watcher.isReliable ? 'unwatched' : isActive ? 'active' : 'resting'];
    const ticks = scene.state === 'ready' && scene.report.session.status === 'working';
    const delay = Math.min(Math.max(ticks ? Math.min(every, SECOND) : every, cost / share), SLOWEST_POLL);
    this.#isResting = !isActive;
    clearTimeout(this.#pollTimer);
    this.#pollTimer = setTimeout(() => this.#poll(), scene.state === 'loading' ? 0 : delay);
  }

  /** Without `changed`, it looks at everything. */
  #update(changed?: ReadonlySet<string>): void {
    const onlyRecords = changed !== undefined && [...changed].every((name) => name.endsWith('.jsonl'));
    try {
      if (!onlyRecords || !this.#reporter) this.#attach();
      this.scene = this.#read(changed?.has(EVERYTHING) ? undefined : changed, changed !== undefined && !onlyRecords);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const isClosed = this.#reporter?.attachment.feed.pipe?.closed === true;
      const fatal = !this.#hasShown || isClosed || error instanceof DeadEnd;
      this.scene = { state: 'failed', message: this.#withoutPaths(error.message), fatal };
    }
    if (this.scene.state === 'loading') return;
    this.#hasShown ||= this.scene.state !== 'failed';
    if (!onlyRecords)
      this.#watcher.follow([this.#options.home.registry, ...(this.#reporter?.attachment.watched ?? [])]);
  }

  #attach(): void {
    this.#clients = readRegistry(this.#options.home, this.#clients);
    const target = this.#target;
    const input =
      target.kind === 'folder' ? this.#follower?.choose(this.#clients, this.#reporter?.latest?.session) : target;
    if (!input) this.#reporter = undefined;
    else if (input !== this.#reporter?.attachment.feed.input) this.#open(input);
    this.#tellOfClients();
  }

  #tellOfClients(): void {
    this.#reporter?.attachment.setClients(this.#follower?.corrected(this.#clients) ?? this.#clients);
  }

  #open(input: Input): void {
    const attachment = new Attachment(input, this.#options);
    if (attachment.feed.pipe) attachment.feed.pipe.onData = () => this.#wake();
    this.#reporter = new Reporter(attachment, () => this.#wake());
  }

  /** `touched`: a file that may belong to the set-up has changed. */
  #read(changed: ReadonlySet<string> | undefined, touched: boolean): Scene {
    const reporter = this.#reporter;
    if (!reporter) return this.#noSession();
    const { feed } = reporter.attachment;
    const revision = feed.fold.revision;
    const isCurrent = feed.pull(performance.now() + SLICE_MS, changed);
    if (feed.fold.revision !== revision) this.#activeAt = Date.now();
    if (!isCurrent) return { state: 'loading', name: this.#nameOf(feed), progress: feed.progress };

    const mayGrow = feed.pipe ? !feed.pipe.closed : feed.lack !== 'foreign';
    const unpicked = !feed.sessionId && this.#options.session && feed.pipe;
    if ((feed.lack || unpicked) && mayGrow) return this.#nothingYet(feed);
    const lack = lackInWords(feed, this.#options.home);
    if (lack) throw new InputError(lack);
    feed.checkSession();

    this.#tellOfClients();
    this.#checkForTrace(reporter.attachment);
    const report = reporter.update(Date.now(), touched);
    const finished = feed.pipe ? feed.pipe.closed : ['ended', 'lost'].includes(report.session.status);
    // The last word must rest on every file, and not only on those that woke us.
    if (finished && changed) return this.#read(undefined, false);
    return { state: 'ready', report, over: finished && !reporter.isAskingGit };
  }

  /** With no record to grow old, a session whose client has gone would count as working for ever. */
  #checkForTrace({ feed, client }: Attachment): void {
    if (this.#target.kind !== 'session' || client || feed.files) return;
    if (transcriptOf(this.#options.home, feed.sessionId)) return;
    throw new DeadEnd(`${this.#nameOf(feed)} has no running client, and left no transcript`);
  }

  #nameOf({ input }: Feed): string {
    return this.#options.redact && input.kind === 'file' ? UNNAMED_FILE : nameOfInput(input, this.#options.home);
  }

  #withoutPaths(message: string): string {
    const feed = this.#reporter?.attachment.feed;
    if (!this.#options.redact || !feed) return message;
    return [feed.input.kind === 'file' ? feed.input.path : undefined, feed.files?.main.role.path]
      .flatMap((path) => (path ? [path, tilde(path, this.#options.home)] : []))
      .reduce((text, path) => text.replaceAll(path, UNNAMED_FILE), message);
  }

  #nothingYet(feed: Feed): Scene {
    const note = feed.lack === 'missing' ? 'It does not exist yet.' : 'No record has come yet.';
    const hint = 'A job writes its log as it goes with --output-format stream-json --verbose.';
    return { state: 'waiting', headline: `Waiting for ${this.#nameOf(feed)}`, notes: [note, hint] };
  }

  #noSession(): Scene {
    const { home, redact } = this.#options;
    const folder = this.#target.kind === 'folder' && !redact ? tilde(this.#target.path, home) : 'this folder';
    const places = redact
      ? "Claude Code's own folder"
      : `${tilde(home.registry, home)} and ${tilde(home.projects, home)}`;
    return {
      state: 'waiting',
      headline: `Waiting for a Claude Code session in ${folder}`,
      notes: [`Looking in ${places}.`, 'Start claude there, and crewtop will attach to it.'],
    };
  }
}
