// What the screen shows of a job. Unlike a log that is only watched, it is over when the job has exited, and no sooner.
import { spentInJob } from '../../analysis/guard/caps.ts';
import type { Job } from '../../analysis/guard/job.ts';
import type { Report } from '../../analysis/report/report.ts';
import { isOver } from '../../analysis/session/status.ts';
import type { Channel, Scene } from '../monitor/channel.ts';

export class JobChannel implements Channel {
  scene: Scene = { state: 'waiting', awaited: { kind: 'job' } };
  #shown: { readonly report: Report; readonly jobUsd: number } | undefined;
  #listener: (() => void) | undefined;

  get now(): number {
    return Date.now();
  }

  start(listener: () => void): void {
    this.#listener = listener;
    listener();
  }

  stop(): void {
    this.#listener = undefined;
  }

  /** Stays with a session while it runs, so that sessions which run side by side do not take turns. */
  show(job: Job): void {
    const shownId = this.#shown?.report.session.id;
    const running = job.sessions.filter(({ session }) => !session.complete && !isOver(session.status));
    const report = running.find(({ session }) => session.id === shownId) ?? running.at(-1) ?? job.sessions.at(-1);
    const jobUsd = spentInJob(job);
    // A new report costs the screen a frame.
    if (report && (report !== this.#shown?.report || jobUsd !== this.#shown.jobUsd)) {
      this.#shown = { report, jobUsd };
      this.scene = { state: 'ready', report: { ...report, jobUsd }, over: false };
    }
    this.#listener?.();
  }
}
