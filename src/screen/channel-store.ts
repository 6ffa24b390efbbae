// Turns a channel into an external store for React. Ink lays out the whole screen for each render, so a new snapshot is
// made only when the picture would differ.

import type { Report } from '../analysis/report/report.ts';
import { MINUTE, SECOND } from '../basics/figures.ts';
import type { Channel, Scene } from '../runtime/monitor/channel.ts';

export interface ChannelSnapshot {
  readonly channel: Channel;
  readonly scene: Scene;
  readonly now: number;
}

/** Called for each channel that is attached. What it returns is called for each of that channel's updates. */
type ChannelObserver = (channel: Channel) => () => void;

const COUNTS_SECONDS_FOR = 10 * SECOND;
const COARSE_STEP = 5 * SECOND;

/** With many subagents an update comes sooner than this, and moves the clocks, so a tick would be a wasted frame. */
const SHORTEST_TICK = 700;

/** How long until the clocks on the screen next move. They count in coarser steps as they grow. */
function untilNextTick(now: number, { session, subagents }: Report): number {
  const age = Math.max(0, now - (session.statusSince ?? session.updatedAt));
  const isBusy = session.status === 'working' || subagents.some(({ status }) => status === 'running');
  const step = age < COUNTS_SECONDS_FOR ? SECOND : isBusy || age < MINUTE ? COARSE_STEP : MINUTE;
  return Math.max(SHORTEST_TICK, step - (age % step));
}

/** All that the screen shows of a channel, but for the time. */
function contentOf({ scene, playback, others }: Channel): unknown[] {
  return [
    scene.state === 'ready' ? scene.report : JSON.stringify(scene),
    others?.waiting,
    playback && [Math.floor(playback.position / SECOND), playback.position >= playback.length].join(),
    playback?.paused,
    playback?.speed,
    playback?.caption?.now,
  ];
}

export class ChannelStore {
  readonly #observe: ChannelObserver | undefined;
  readonly #listeners = new Set<() => void>();
  #channel: Channel | undefined;
  #snapshot: ChannelSnapshot | undefined;
  #content: unknown[] = [];
  #tick: NodeJS.Timeout | undefined;

  constructor(observe?: ChannelObserver) {
    this.#observe = observe;
  }

  readonly getSnapshot = (): ChannelSnapshot | undefined => this.#snapshot;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /** Starts the channel, and stops the one before it. */
  attach(channel: Channel): void {
    this.stop();
    this.#channel = channel;
    const onUpdate = this.#observe?.(channel);
    channel.start(() => {
      onUpdate?.();
      if (contentOf(channel).some((part, index) => part !== this.#content[index])) this.#publish(channel);
    });
    this.#publish(channel);
  }

  stop(): void {
    clearTimeout(this.#tick);
    this.#channel?.stop();
  }

  #publish(channel: Channel): void {
    const { scene, now, playback } = channel;
    this.#snapshot = { channel, scene, now };
    this.#content = contentOf(channel);
    clearTimeout(this.#tick);
    if (scene.state === 'ready' && !playback) {
      this.#tick = setTimeout(() => this.#publish(channel), untilNextTick(now, scene.report)).unref();
    }
    for (const listener of this.#listeners) listener();
  }
}
