// Keeps an attachment's report current, building it and asking git only when there is reason to.
import { MINUTE, SECOND } from '../basics/figures.ts';
import type { Report } from '../report/report.ts';
import type { Attachment } from './attachment.ts';

/** Time alone can change a report: soon after the last record, and once more when the run counts as lost. */
const REBUILD = { fresh: 2 * SECOND, working: 30 * SECOND };
const ASK_GIT = { working: 4 * SECOND, resting: MINUTE };

export class Reporter {
  readonly attachment: Attachment;
  readonly #onAnswer: () => void;
  #report: Report | undefined;
  #builtFrom = '';
  #changedAt = 0;
  #asked = { about: '', at: 0 };
  #workspace = '';
  /** The session whose set-up was read. */
  #setupSession = '';
  isAskingGit = false;

  /** `onAnswer` is called when git has answered, which it does off the drawing path. */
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

  update(now: number, setupChanged: boolean): Report {
    const { attachment } = this;
    const { sessionId } = attachment.feed;
    if (setupChanged || sessionId !== this.#setupSession || !attachment.workspace) {
      attachment.readSetup();
      this.#setupSession = sessionId;
      this.#workspace = JSON.stringify(attachment.workspace);
    }
    const { feed, presence, client } = attachment;
    const builtFrom = JSON.stringify([feed.fold.revision, presence, client?.name, client?.cwd]) + this.#workspace;
    if (builtFrom !== this.#builtFrom) this.#changedAt = now;
    const settled = this.#report?.session.status === 'working' ? REBUILD.working : Infinity;
    const lifetime = now - this.#changedAt < 10 * SECOND ? REBUILD.fresh : settled;
    if (!this.#report || builtFrom !== this.#builtFrom || now - this.#report.now > lifetime) {
      this.#report = attachment.report(now);
      this.#builtFrom = builtFrom;
    }
    this.#askGit(this.#report, now);
    return this.#report;
  }

  #askGit(report: Report, now: number): void {
    const { attachment } = this;
    const isolated = report.subagents.filter((agent) => agent.isolated).map(({ id, status }) => id + status);
    const { id, complete } = report.session;
    const about = [id, attachment.worktreeNames, isolated, report.changes.length, complete].join();
    const interval = report.session.status === 'working' ? ASK_GIT.working : ASK_GIT.resting;
    if (this.isAskingGit || (about === this.#asked.about && now - this.#asked.at < interval)) return;
    if (!attachment.needsGit(report) && !attachment.workspace?.git && !attachment.workspace?.gitFault) return;

    this.#asked = { about, at: now };
    this.isAskingGit = true;
    attachment.askGit(report).then(() => {
      this.isAskingGit = false;
      this.#workspace = JSON.stringify(attachment.workspace);
      this.#onAnswer();
    });
  }
}
