import { join } from 'node:path';
import { buildReport, type ReportOptions } from '../../analysis/report/build-report.ts';
import type { Report } from '../../analysis/report/report.ts';
import type { Surroundings } from '../../analysis/session/run.ts';
import type { Presence } from '../../analysis/session/status.ts';
import type { SharedFiles } from '../../analysis/work/shared-edits.ts';
import type { CustomPrices } from '../../client/models/prices.ts';
import { MAIN } from '../../client/records/events.ts';
import type { LimitReading, StatusLineInput } from '../../client/records/status-line.ts';
import type { Workspace } from '../../client/settings/workspace.ts';
import { CLIENT_WORKTREES } from '../../client/worktree-paths.ts';
import type { Homes } from '../sources/client-home.ts';
import { namesIn } from '../sources/files.ts';
import { type InputOptions, InputReader } from '../sources/input-reader.ts';
import { keptLimitsOf } from '../sources/kept-limits.ts';
import { type Client, liveClientOf, presenceOf } from '../sources/registry.ts';
import type { Input } from '../sources/target.ts';
import { askGit, type GitView } from '../workspace/git.ts';
import { readSetup, setupPaths } from '../workspace/setup.ts';
import { filesSharedBy } from './shared-files.ts';

export interface MonitorOptions extends ReportOptions, InputOptions, Homes {
  readonly prices?: CustomPrices;
  readonly statusLine?: StatusLineInput;
  /** The job that wrote the log is known to have exited. */
  readonly writerExited?: boolean;
}

/** One input, with what this machine knows around it: its client, its project's set-up and git. */
export class Attachment {
  readonly reader: InputReader;
  readonly #options: MonitorOptions;
  #clients: readonly Client[] = [];
  #setup: Workspace | undefined;
  #git: GitView = {};
  /** What `line` was last given for this client home. */
  keptLimits: readonly LimitReading[] = [];
  sharedFiles: readonly SharedFiles[] = [];

  constructor(input: Input, options: MonitorOptions) {
    this.#options = options;
    this.reader = new InputReader(input, options.home, options);
  }

  get client(): Client | undefined {
    return liveClientOf(this.reader.sessionId, this.#clients);
  }

  get workspace(): Workspace | undefined {
    return this.#setup && { ...this.#setup, ...this.#git };
  }

  get presence(): Presence {
    const isGone = this.reader.pipe?.closed || this.#options.writerExited;
    return isGone ? { kind: 'gone' } : presenceOf(this.reader.sessionId, this.#clients);
  }

  get watched(): string[] {
    const { start } = this.#folders();
    return [...this.reader.watched, ...(start && this.#setup ? setupPaths(start, this.#setup, this.reader.home) : [])];
  }

  get worktreeNames(): string[] {
    return this.#setup ? namesIn(join(this.#setup.root, CLIENT_WORKTREES)) : [];
  }

  setClients(clients: readonly Client[]): void {
    this.#clients = clients;
    this.reader.cwdHint = this.client?.cwd;
  }

  readSetup(): void {
    const { start } = this.#folders();
    this.#setup = start && (this.reader.isLocal || this.client) ? readSetup(start, this.reader.home) : undefined;
    this.keptLimits = this.#setup ? keptLimitsOf(this.reader.home) : [];
  }

  /** Most sessions give git nothing to answer, and then it is not run. */
  needsGit({ subagents }: Report): boolean {
    const setup = this.#setup;
    if (!setup) return false;
    const localRulesAtStake = !setup.trusted && setup.files.some(({ scope }) => scope === 'local');
    return localRulesAtStake || subagents.some(({ isolated }) => isolated) || this.worktreeNames.length > 0;
  }

  async askGit(report: Report): Promise<void> {
    const { current } = this.#folders();
    const elsewhere = report.subagents.flatMap(({ worktreePath }) => worktreePath ?? []);
    this.#git = current && this.needsGit(report) ? await askGit(current, elsewhere) : {};
  }

  /** Reads the project's other live sessions, if this one has edited a file. */
  async findSharedFiles({ session: { startedAt, updatedAt }, work }: Report): Promise<void> {
    const { sessionId: id, files, isLocal } = this.reader;
    const { start: cwd } = this.#folders();
    const own = files && isLocal && cwd && { id, transcript: files.main.role.path, cwd, startedAt, updatedAt };
    this.sharedFiles = own && work.files.length > 0 ? await filesSharedBy(own, this.#clients) : [];
  }

  surroundings(now: number): Surroundings {
    const { reader, presence, workspace, client, keptLimits } = this;
    const { prices, statusLine } = this.#options;
    return { now, presence, client, workspace, prices, statusLine, keptLimits, writtenAt: reader.writtenAt };
  }

  report(now: number): Report {
    const options = { ...this.#options, sharedFiles: this.sharedFiles };
    return buildReport(this.reader.evidence(), this.surroundings(now), options);
  }

  #folders(): { start?: string; current?: string } {
    const { facts, sessionId } = this.reader;
    const extent =
      facts.sessions('transcript').get(sessionId)?.extentOf(MAIN) ??
      facts.sessions('log').get(sessionId)?.extentOf(MAIN);
    const registered = this.client?.cwd;
    return { start: extent?.firstCwd ?? registered, current: extent?.cwd ?? registered };
  }
}
