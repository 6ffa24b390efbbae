// What is shown of a job. Unlike a log that is only watched, it is over when the job has exited, and no sooner.

import type { Report } from '../../analysis/report/report.ts';
import type { MonitorOptions } from '../monitor/attachment.ts';
import type { Channel, Scene } from '../monitor/channel.ts';
import { LiveMonitor } from '../monitor/live.ts';

const NO_RECORD_YET: Scene = { state: 'waiting', awaited: { kind: 'job' } };

export class JobChannel implements Channel {
  scene = NO_RECORD_YET;
  readonly #monitor: LiveMonitor;
  readonly #onScene: (scene: Scene) => void;
  #listener: (() => void) | undefined;

  /** `onScene` hears every scene, also while nothing shows the channel. */
  constructor(path: string, options: MonitorOptions, onScene: (scene: Scene) => void) {
    this.#onScene = onScene;
    this.#monitor = new LiveMonitor({ kind: 'file', path }, options);
    onScene(this.scene);
    this.#monitor.start(() => {
      const { scene } = this.#monitor;
      if (scene.state === 'ready') this.#show({ ...scene, over: false });
      // Other output may come before the first record.
      else this.#show(scene.state === 'loading' ? scene : NO_RECORD_YET);
    });
  }

  get now(): number {
    return this.#monitor.now;
  }

  start(listener: () => void): void {
    this.#listener = listener;
    listener();
  }

  stop(): void {
    this.#listener = undefined;
  }

  stopFollowing(): void {
    this.#monitor.stop();
  }

  /** Shows the report of the job as it ended. */
  finish(report: Report): void {
    this.#show({ state: 'ready', report, over: true });
  }

  #show(scene: Scene): void {
    this.scene = scene;
    this.#onScene(scene);
    this.#listener?.();
  }
}
