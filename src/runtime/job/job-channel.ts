// What the screen shows of a job. Unlike a log that is only watched, it is over when the job has exited, and no sooner.
import type { Job } from '../../analysis/guard/job.ts';
import { isOver } from '../../analysis/session/status.ts';
import type { Channel, Scene } from '../monitor/channel.ts';

export class JobChannel implements Channel {
  scene: Scene = { state: 'waiting', awaited: { kind: 'job' } };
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
  show({ sessions }: Job): void {
    const shownId = this.scene.state === 'ready' ? this.scene.report.session.id : undefined;
    const running = sessions.filter(({ session }) => !session.complete && !isOver(session.status));
    const report = running.find(({ session }) => session.id === shownId) ?? running.at(-1) ?? sessions.at(-1);
    if (report) this.scene = { state: 'ready', report, over: false };
    this.#listener?.();
  }
}
