// Follows a target as it grows.

import { isOver } from '../../analysis/session/status.ts';
import { InputError } from '../../basics/errors.ts';
import { SECOND } from '../../basics/figures.ts';
import { cacheFolder } from '../sources/cache-files.ts';
import { everyHome } from '../sources/client-home.ts';
import { transcriptOf } from '../sources/projects.ts';
import { type Client, clientsIn, waitingBeside } from '../sources/registry.ts';
import type { Input, Target } from '../sources/target.ts';
import { jumpToClient } from '../sources/tmux.ts';
import { Watcher } from '../sources/watcher.ts';
import { Attachment, type MonitorOptions } from './attachment.ts';
import type { Channel, OthersWaiting, Scene } from './channel.ts';
import { Follower } from './follower.ts';
import { nameOfInput, requireRecords, withoutPaths } from './input-faults.ts';
import { SLICE_MS } from './paces.ts';
import { Reporter } from './reporter.ts';
import { type Changes, Scheduler, type UpdateResult } from './scheduler.ts';
import { noRecordYet, noSessionYet } from './waiting.ts';

/** A read that takes a few slices, as a sweep of many files does, leaves the last report on show. */
const SHOW_LOADING_AFTER = 2 * SECOND;

/** A target that can no longer come right. */
class DeadEnd extends InputError {}

export class LiveMonitor implements Channel {
  scene: Scene = { state: 'loading', name: '', progress: 0 };
  readonly #target: Target;
  readonly #options: MonitorOptions;
  readonly #follower: Follower;
  readonly #scheduler = new Scheduler((changes) => this.#update(changes));
  readonly #watcher = new Watcher((name, watched) => this.#onFileEvent(name, watched));
  readonly #registries: readonly string[];
  #listener: (() => void) | undefined;
  #reporter: Reporter | undefined;
  #clients: readonly Client[] = [];
  /** The watched paths that hold the session's records. The others hold the registry, the set-up or plan limits. */
  #recordPaths: ReadonlySet<string> = new Set();
  /** Made once, since it opens files of the folder. */
  #noSession: Scene | undefined;
  #hasShown = false;
  #shownAt = 0;
  #readingMs = 0;

  /** With a folder for a target, `client` is the process to stay with. */
  constructor(target: Target, options: MonitorOptions, client?: Client) {
    this.#target = target;
    this.#options = options;
    this.#registries = everyHome(options).map(({ registry }) => registry);
    this.#follower = new Follower(target, options, client);
  }

  get now(): number {
    return Date.now();
  }

  get others(): OthersWaiting {
    const others = waitingBeside(this.#reporter?.attachment.reader.sessionId, this.#clients);
    return { waiting: others.length, next: () => others[0] && monitorOf(others[0], this.#options) };
  }

  get jumpToPane(): Channel['jumpToPane'] {
    const client = this.#reporter?.attachment.client;
    return client?.tmux ? () => jumpToClient(client) : undefined;
  }

  start(listener: () => void): void {
    this.#listener = listener;
    this.#scheduler.start();
  }

  stop(): void {
    this.#listener = undefined;
    this.#scheduler.stop();
    this.#watcher.close();
  }

  #onFileEvent(name: string, watched: string): void {
    if (this.#registries.includes(watched)) this.#scheduler.registryChanged();
    else if (this.#recordPaths.has(watched)) this.#scheduler.fileChanged(name);
    else this.#scheduler.setupChanged();
  }

  #update(changes: Changes): UpdateResult {
    const revisionOf = () => this.#reporter?.attachment.reader.facts.revision;
    const revision = revisionOf();
    this.#readingMs = 0;
    const scene = this.#sceneAfter(changes);
    const isBehind = scene.state === 'loading';
    if (!isBehind) {
      this.#hasShown ||= scene.state !== 'failed';
      this.#shownAt = performance.now();
      this.#refreshWatches(changes.setup);
    }
    const hasReportOnShow = this.scene.state === 'ready' && this.scene.report === this.#reporter?.latest;
    if (!isBehind || !hasReportOnShow || performance.now() - this.#shownAt > SHOW_LOADING_AFTER) {
      this.scene = scene;
      this.#listener?.();
    }
    return {
      isBehind,
      isActive: scene.state !== 'ready' || revisionOf() !== revision,
      isWatched: this.#watcher.isReliable,
      runningSubagents: this.#reporter?.runningSubagents ?? 0,
      readingMs: this.#readingMs,
    };
  }

  #sceneAfter({ files, registry, setup }: Changes): Scene {
    try {
      const before = this.#reporter;
      if (registry || !before) this.#attach();
      if (this.#reporter) return this.#read(this.#reporter, this.#reporter === before ? files : undefined, setup);
      if (this.#target.kind === 'folder') this.#noSession ??= noSessionYet(this.#target, this.#options);
      return this.#noSession ?? this.scene;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const reader = this.#reporter?.attachment.reader;
      const fatal = !this.#hasShown || reader?.pipe?.closed === true || error instanceof DeadEnd;
      const message = reader && this.#options.redact ? withoutPaths(error.message, reader) : error.message;
      return { state: 'failed', message, fatal };
    }
  }

  /** Checking the watches costs a stat of each path, so it is done only if `always`, or if the paths have changed. */
  #refreshWatches(always: boolean): void {
    const attachment = this.#reporter?.attachment;
    const [before, paths] = [this.#recordPaths, attachment?.reader.watched ?? []];
    if (!always && paths.length === before.size && paths.every((path) => before.has(path))) return;
    this.#recordPaths = new Set(paths);
    const { home } = this.#options;
    this.#watcher.follow([...this.#registries, cacheFolder(home.home, 'limits'), ...(attachment?.watched ?? [])]);
  }

  #attach(): void {
    this.#clients = clientsIn(this.#options, this.#clients);
    const input = this.#follower.choose(this.#clients, this.#reporter?.latest?.session);
    if (!input) this.#reporter = undefined;
    else if (input !== this.#reporter?.attachment.reader.input) this.#open(input);
    this.#reporter?.attachment.setClients(this.#clients);
  }

  #open(input: Input): void {
    const attachment = new Attachment(input, this.#options);
    const updateSoon = () => this.#scheduler.updateSoon();
    if (attachment.reader.pipe) attachment.reader.pipe.onData = updateSoon;
    this.#reporter = new Reporter(attachment, updateSoon);
  }

  #read(reporter: Reporter, changed: ReadonlySet<string> | undefined, setupChanged: boolean): Scene {
    const { attachment } = reporter;
    const { reader } = attachment;
    const began = performance.now();
    const isCurrent = reader.pull(began + SLICE_MS, changed);
    this.#readingMs += performance.now() - began;
    if (!isCurrent)
      return { state: 'loading', name: nameOfInput(reader, this.#options.redact), progress: reader.progress };

    const mayGrow = reader.pipe ? !reader.pipe.closed : reader.lack !== 'foreign';
    const awaitsNamedSession = !reader.sessionId && this.#options.session && reader.pipe;
    if ((reader.lack || awaitsNamedSession) && mayGrow) return noRecordYet(reader, this.#options);
    requireRecords(reader);

    // A log's client can be told only now that its session is known.
    attachment.setClients(this.#clients);
    this.#checkForTrace(attachment);
    const report = reporter.update(setupChanged);
    reporter.lookAround();
    const finished = reader.pipe ? reader.pipe.closed : isOver(report.session.status);
    // The closing figures come from every file, and not only from those that reported a change.
    const wasOver = this.scene.state === 'ready' && this.scene.over;
    if (finished && changed && !wasOver) return this.#read(reporter, undefined, false);
    return { state: 'ready', report, over: finished && !reporter.isAskingGit };
  }

  /** With no record to grow old, a session whose client has gone would count as working for ever. */
  #checkForTrace({ reader, client }: Attachment): void {
    if (this.#target.kind !== 'session' || client || reader.files) return;
    if (transcriptOf(reader.home, reader.sessionId)) return;
    throw new DeadEnd(`${nameOfInput(reader, this.#options.redact)} has no running client, and left no transcript`);
  }
}

/** Follows a client through its process, so that `/clear` does not leave the screen behind. */
export function monitorOf(client: Client, options: MonitorOptions): LiveMonitor {
  const { cwd, sessionId } = client;
  const target: Target = cwd ? { kind: 'folder', path: cwd, implicit: false } : { kind: 'session', id: sessionId };
  return new LiveMonitor(target, { ...options, session: undefined }, client);
}
