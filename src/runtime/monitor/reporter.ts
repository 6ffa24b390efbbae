// Keeps an attachment's report current. A new report costs the screen a frame, so one is built only for a reason.

import type { Report } from '../../analysis/report/report.ts';
import { MINUTE, SECOND } from '../../basics/figures.ts';
import type { Attachment } from './attachment.ts';

/** Time alone can end a working run, or show it to be lost. */
const REBUILD_WORKING_AFTER = 30 * SECOND;
/** A worktree counts as left behind only once the client has had time to remove it. */
const REBUILD_WORKTREES_AFTER = 10 * SECOND;
/** Any call may have changed files, and so may the person's editor while the session rests. */
const ASK_GIT_AFTER = { records: 4 * SECOND, nothing: MINUTE };
const READ_NEIGHBOURS_EVERY = 4 * SECOND;

export class Reporter {
  readonly attachment: Attachment;
  isAskingGit = false;
  readonly #onAnswer: () => void;
  #report: Report | undefined;
  /** All that the report was built from. Each part is the same value for as long as it has not changed. */
  #builtFrom: readonly unknown[] = [];
  #rebuildAt = Infinity;
  /** The session whose set-up was read. */
  #setupSession = '';
  #lastAsked = { about: '', revision: 0, at: 0 };
  #readNeighboursAt = 0;

  /** Git and other sessions are read off the drawing path. `onAnswer` is called when there is news of them. */
  constructor(attachment: Attachment, onAnswer: () => void) {
    this.attachment = attachment;
    this.#onAnswer = onAnswer;
  }

  get latest(): Report | undefined {
    return this.#report;
  }

  get runningSubagents(): number {
    return this.#report?.subagents.filter(({ status }) => status === 'running').length ?? 0;
  }

  /** The same object for as long as nothing has changed. */
  update(rereadSetup: boolean): Report {
    const { attachment } = this;
    const now = performance.now();
    const { sessionId, facts } = attachment.reader;
    if (rereadSetup || sessionId !== this.#setupSession || !attachment.workspace) {
      attachment.readSetup();
      this.#setupSession = sessionId;
    }
    const { presence, client, keptLimits, sharedFiles, workspace = {} } = attachment;
    const builtFrom = [
      facts.revision,
      JSON.stringify([presence, keptLimits, sharedFiles]),
      client?.name,
      client?.cwd,
      ...Object.values(workspace),
    ];
    const hasChanged =
      builtFrom.length !== this.#builtFrom.length || builtFrom.some((part, index) => part !== this.#builtFrom[index]);
    if (this.#report && !hasChanged && now < this.#rebuildAt) return this.#report;

    const report = attachment.report(Date.now());
    [this.#report, this.#builtFrom] = [report, builtFrom];
    if (hasChanged && report.worktrees.length > 0) this.#rebuildAt = now + REBUILD_WORKTREES_AFTER;
    else this.#rebuildAt = report.session.status === 'working' ? now + REBUILD_WORKING_AFTER : Infinity;
    return report;
  }

  /** Asks git, and reads the project's other sessions, where either is due. */
  lookAround(): void {
    this.askGitIfDue();
    if (this.#report && performance.now() >= this.#readNeighboursAt) this.#readNeighbours(this.#report);
  }

  async #readNeighbours(report: Report): Promise<void> {
    const { attachment } = this;
    const before = attachment.sharedFiles.length;
    this.#readNeighboursAt = Infinity;
    await attachment.findSharedFiles(report);
    this.#readNeighboursAt = performance.now() + READ_NEIGHBOURS_EVERY;
    if (attachment.sharedFiles.length !== before) this.#onAnswer();
  }

  askGitIfDue(): void {
    const [{ attachment }, report, now] = [this, this.#report, performance.now()];
    if (!report || this.isAskingGit) return;
    const { git, gitFault } = attachment.workspace ?? {};
    if (!git && !gitFault && !attachment.needsGit(report)) return;

    const isolated = report.subagents.filter((agent) => agent.isolated).map(({ id, status }) => id + status);
    const { id, complete } = report.session;
    const about = [id, attachment.worktreeNames, isolated, report.changes.length, complete].join();
    const { revision } = attachment.reader.facts;
    const interval = revision === this.#lastAsked.revision ? ASK_GIT_AFTER.nothing : ASK_GIT_AFTER.records;
    if (about === this.#lastAsked.about && now - this.#lastAsked.at < interval) return;

    this.#lastAsked = { about, revision, at: now };
    this.isAskingGit = true;
    attachment.askGit(report).then(() => {
      this.isAskingGit = false;
      this.#onAnswer();
    });
  }
}
