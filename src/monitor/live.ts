// Follows a target as it grows.
import { join } from 'node:path';
import { InputError } from '../basics/errors.ts';
import { SECOND } from '../basics/figures.ts';
import { isOver } from '../session/status.ts';
import { cacheFolder } from '../sources/cache-files.ts';
import { tilde } from '../sources/client-home.ts';
import type { Feed } from '../sources/feed.ts';
import { statOf } from '../sources/files.ts';
import { transcriptOf } from '../sources/projects.ts';
import { type Client, readRegistry } from '../sources/registry.ts';
import { type FolderTarget, howToNameLogs, type Input, type Target } from '../sources/target.ts';
import { Watcher } from '../sources/watcher.ts';
import { Attachment, type MonitorOptions } from './attachment.ts';
import type { Channel, OthersWaiting, Scene } from './channel.ts';
import { Follower } from './follower.ts';
import { lackInWords, nameOfInput } from './once.ts';
import { Reporter } from './reporter.ts';
import { GATHER_MS, PACES, type Pace, SLICE_MS, sweepGap, updateGap } from './schedule.ts';

/** A session counts as active for this long after its last record. */
const ACTIVE_FOR = 5 * SECOND;
const UNNAMED_FILE = 'the file';

/** What an update has to read. */
interface Changes {
  /** The names of the session's files that changed. Undefined stands for all of them. */
  files: Set<string> | undefined;
  registry: boolean;
  setup: boolean;
}

const noChanges = (): Changes => ({ files: new Set(), registry: false, setup: false });

const isProject = (folder: string) => ['.git', '.claude'].some((name) => statOf(join(folder, name)));

/** A target that can no longer come right. */
class DeadEnd extends InputError {}

export class LiveMonitor implements Channel {
  scene: Scene = { state: 'loading', name: '', progress: 0 };
  readonly #target: Target;
  readonly #options: MonitorOptions;
  readonly #follower: Follower | undefined;
  readonly #watcher = new Watcher((name, watched) => this.#onFileEvent(name, watched));
  #listener: (() => void) | undefined;
  #reporter: Reporter | undefined;
  #clients: readonly Client[] = [];
  /** The watched paths that hold the session's records. The others hold the registry, the set-up or the plan's limits. */
  #recordPaths: ReadonlySet<string> = new Set();
  #pending = noChanges();
  #hasShown = false;
  /** Looked for once, when a folder first turns out to have no session. */
  #logs: { readonly hint: string | undefined } | undefined;
  #revision = 0;
  // These times are on the clock of `performance.now()`.
  #recordAt = -Infinity;
  #updatedAt = -Infinity;
  #lastSweep = { at: -Infinity, cost: 0 };
  #nextUpdate: { readonly at: number; readonly timer: NodeJS.Timeout } | undefined;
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

  get others(): OthersWaiting {
    const shown = this.#reporter?.attachment.feed.sessionId;
    const queue = this.#clients
      .filter(({ alive, status }) => alive && status === 'waiting')
      .filter(({ sessionId }, index, all) => all.findIndex((other) => other.sessionId === sessionId) === index)
      .sort((a, b) => (a.statusUpdatedAt ?? a.updatedAt) - (b.statusUpdatedAt ?? b.updatedAt) || a.pid - b.pid);
    const place = queue.findIndex(({ sessionId }) => sessionId === shown);
    const [first, ...rest] = [...queue.slice(place + 1), ...queue.slice(0, Math.max(place, 0))];
    return { waiting: first ? 1 + rest.length : 0, next: () => first && monitorOf(first, this.#options) };
  }

  start(listener: () => void): void {
    this.#listener = listener;
    this.#poll();
  }

  stop(): void {
    this.#listener = undefined;
    clearTimeout(this.#nextUpdate?.timer);
    clearTimeout(this.#pollTimer);
    this.#nextUpdate = undefined;
    this.#watcher.close();
  }

  get #pace(): Pace {
    if (!this.#watcher.isReliable) return PACES.unwatched;
    const isActive = this.scene.state !== 'ready' || performance.now() - this.#recordAt < ACTIVE_FOR;
    return isActive ? PACES.active : PACES.resting;
  }

  #onFileEvent(name: string, watched: string): void {
    if (watched === this.#options.home.registry) {
      // A change of status may mean that the person is needed, so it never waits for a batch.
      this.#pending.registry = true;
      this.#updateIn(GATHER_MS);
      return;
    }
    if (this.#recordPaths.has(watched)) this.#pending.files?.add(name);
    else this.#pending.setup = true;
    this.#updateSoon();
  }

  /** A lone change is shown at once. Changes that follow it closely are batched. */
  #updateSoon(): void {
    if (this.#nextUpdate) return;
    const gap = updateGap(this.#reporter?.runningSubagents ?? 0);
    this.#updateIn(Math.max(GATHER_MS, this.#updatedAt + gap - performance.now()));
  }

  #updateIn(delay: number): void {
    const at = performance.now() + delay;
    if (!this.#listener || (this.#nextUpdate && this.#nextUpdate.at <= at)) return;
    clearTimeout(this.#nextUpdate?.timer);
    this.#nextUpdate = { at, timer: setTimeout(() => this.#update(), delay) };
  }

  #poll(): void {
    const { at, cost } = this.#lastSweep;
    this.#pending.registry = true;
    if (performance.now() - at >= sweepGap(this.#pace, cost))
      this.#pending = { files: undefined, registry: true, setup: true };
    if (!this.#nextUpdate) this.#update();
    if (this.#listener) this.#pollTimer = setTimeout(() => this.#poll(), this.#pace.poll);
  }

  #update(): void {
    const [changes, before, began] = [this.#pending, this.scene, performance.now()];
    this.#pending = noChanges();
    this.#nextUpdate = undefined;
    this.scene = this.#sceneAfter(changes);

    if (this.scene.state === 'loading') {
      this.#pending.files = undefined;
      this.#updateIn(0);
    } else {
      this.#hasShown ||= this.scene.state !== 'failed';
      this.#refreshWatches(changes.files === undefined || changes.setup);
    }
    // A sweep that found records spent its time on them, which says nothing of the next one's cost.
    const foundRecords = this.#recordAt >= began;
    const cost = foundRecords || before.state === 'loading' ? this.#lastSweep.cost : performance.now() - began;
    if (!changes.files) this.#lastSweep = { at: began, cost };
    if (foundRecords) this.#updatedAt = began;
    this.#listener?.();
  }

  #sceneAfter({ files, registry, setup }: Changes): Scene {
    try {
      if (registry || !this.#reporter) this.#attach();
      return this.#read(files, setup);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const isClosed = this.#reporter?.attachment.feed.pipe?.closed === true;
      const fatal = !this.#hasShown || isClosed || error instanceof DeadEnd;
      return { state: 'failed', message: this.#withoutPaths(error.message), fatal };
    }
  }

  /** Checking the watches costs a stat of each path, so it is done only if `always`, or if the paths have changed. */
  #refreshWatches(always: boolean): void {
    const attachment = this.#reporter?.attachment;
    const [before, paths] = [this.#recordPaths, attachment?.feed.watched ?? []];
    if (!always && paths.length === before.size && paths.every((path) => before.has(path))) return;
    this.#recordPaths = new Set(paths);
    const { home } = this.#options;
    this.#watcher.follow([home.registry, cacheFolder(home.home, 'limits'), ...(attachment?.watched ?? [])]);
  }

  #attach(): void {
    this.#clients = readRegistry(this.#options.home, this.#clients);
    const target = this.#target;
    const input =
      target.kind === 'folder' ? this.#follower?.choose(this.#clients, this.#reporter?.latest?.session) : target;
    if (!input) this.#reporter = undefined;
    else if (input !== this.#reporter?.attachment.feed.input) this.#open(input);
    this.#passClientsOn();
  }

  #passClientsOn(): void {
    this.#reporter?.attachment.setClients(this.#clients);
  }

  #open(input: Input): void {
    const attachment = new Attachment(input, this.#options);
    if (attachment.feed.pipe) attachment.feed.pipe.onData = () => this.#updateSoon();
    this.#reporter = new Reporter(attachment, () => this.#updateSoon());
  }

  #read(changed: ReadonlySet<string> | undefined, setupChanged: boolean): Scene {
    const reporter = this.#reporter;
    if (!reporter) return this.#noSession(this.#target as FolderTarget);
    const { feed } = reporter.attachment;
    const isCurrent = feed.pull(performance.now() + SLICE_MS, changed);
    if (feed.fold.revision !== this.#revision) this.#recordAt = performance.now();
    this.#revision = feed.fold.revision;
    if (!isCurrent) return { state: 'loading', name: this.#nameOf(feed), progress: feed.progress };

    const mayGrow = feed.pipe ? !feed.pipe.closed : feed.lack !== 'foreign';
    const unpicked = !feed.sessionId && this.#options.session && feed.pipe;
    if ((feed.lack || unpicked) && mayGrow) return this.#nothingYet(feed);
    const lack = lackInWords(feed, this.#options.home);
    if (lack) throw new InputError(lack);
    feed.checkSession();

    this.#passClientsOn();
    this.#checkForTrace(reporter.attachment);
    const report = reporter.update(Date.now(), setupChanged);
    reporter.askGitIfDue(Date.now());
    const finished = feed.pipe ? feed.pipe.closed : isOver(report.session.status);
    // The closing figures come from every file, and not only from those that reported a change.
    const wasOver = this.scene.state === 'ready' && this.scene.over;
    if (finished && changed && !wasOver) return this.#read(undefined, false);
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

  #noSession(target: FolderTarget): Scene {
    const { home, redact } = this.#options;
    const folder = redact ? 'this folder' : tilde(target.path, home);
    const places = redact
      ? "Claude Code's own folder"
      : `${tilde(home.registry, home)} and ${tilde(home.projects, home)}`;
    this.#logs ??= { hint: howToNameLogs(target) };
    const logs = this.#logs.hint;
    const naming = logs && redact ? 'It holds logs. Name them, as in: crewtop *.jsonl' : logs;
    // Someone who names a folder of logs means the logs, and would wait for ever. A project may hold one too.
    if (naming && !target.implicit && !this.#hasShown && !isProject(target.path)) {
      throw new DeadEnd(`no Claude Code session found for ${folder}. ${naming}`);
    }
    const notes = [`Looking in ${places}.`, 'Start claude there, and crewtop will attach to it.'];
    return {
      state: 'waiting',
      headline: `Waiting for a Claude Code session in ${folder}`,
      notes: naming ? [...notes, naming] : notes,
    };
  }
}

/** Follows a client through its process, so that `/clear` does not leave the screen behind. */
export function monitorOf(client: Client, options: MonitorOptions): LiveMonitor {
  const { cwd, sessionId } = client;
  const target: Target = cwd ? { kind: 'folder', path: cwd, implicit: false } : { kind: 'session', id: sessionId };
  return new LiveMonitor(target, { ...options, session: undefined }, client);
}
