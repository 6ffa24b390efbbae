// Plays a recording against the clock, and takes the keys that steer it.
import { InputError } from '../../basics/errors.ts';
import { SECOND } from '../../basics/figures.ts';
import { clamp } from '../../basics/lists.ts';
import { Poller } from '../poller.ts';
import type { Channel, PlaybackControls, Scene } from './channel.ts';
import type { RecordedMoment, Recording } from './recording.ts';

/** Reads a little more at each call: the recording once it is whole, and until then what to show. */
export type Loader = () => Recording | Exclude<Scene, { state: 'ready' }>;

const TICK_MS = 100;
/** A large session's report is slow to build, so the wait after one is this many times what it took. */
const REST_PER_WORK = 4;
/** A tick later than this means that the process was suspended, and nobody was watching. */
const LATEST_TICK = SECOND;
const SEEK = { share: 1 / 20, least: 2 * SECOND };
const SPEEDS = { slowest: 1 / 8, fastest: 1024 };

export class Player implements Channel {
  scene: Scene = { state: 'loading', name: '', progress: 0 };
  readonly #kind: PlaybackControls['kind'];
  readonly #load: Loader;
  #listener: (() => void) | undefined;
  #recording: Recording | undefined;
  #frame: RecordedMoment | undefined;
  #position = 0;
  #speed: number;
  #paused = false;
  /** Present while time is passing: since when, and how long the tick was meant to take. */
  #playing: { readonly since: number; readonly delay: number } | undefined;
  /** Keys that came while a frame was being built are all taken in before the next one is. */
  #restUntil = 0;
  readonly #poller = new Poller(() => this.#step());

  constructor(kind: PlaybackControls['kind'], load: Loader, speed = 1) {
    this.#kind = kind;
    this.#load = load;
    this.#speed = speed;
  }

  get now(): number {
    return this.#frame?.now ?? Date.now();
  }

  get playback(): PlaybackControls {
    const { length = 0, longestCaption } = this.#recording ?? {};
    return {
      kind: this.#kind,
      position: this.#position,
      length,
      speed: this.#speed,
      paused: this.#paused,
      caption: longestCaption ? { now: this.#frame?.caption ?? '', longest: longestCaption } : undefined,
      togglePause: () => this.#steer(() => this.#togglePause()),
      seek: (direction) => this.#steer(() => this.#move(direction * Math.max(SEEK.least, length * SEEK.share))),
      jump: (direction) => this.#steer(() => this.#jump(direction)),
      changeSpeed: (factor) => this.#steer(() => this.#changeSpeed(factor)),
    };
  }

  start(listener: () => void): void {
    this.#listener = listener;
    this.#poller.start();
  }

  stop(): void {
    this.#listener = undefined;
    this.#playing = undefined;
    this.#poller.stop();
  }

  /** For filming: shows this position as if it were playing, and stays there. */
  holdAt(position: number): void {
    this.#position = position;
    if (this.#recording) this.#show(this.#recording);
    this.#playing = undefined;
    this.#poller.stop();
    this.#listener?.();
  }

  get #isAtEnd(): boolean {
    return this.#recording !== undefined && this.#position >= this.#recording.length;
  }

  #move(by: number): void {
    this.#position = clamp(this.#position + by, 0, this.#recording?.length ?? 0);
  }

  /** It pauses there, so that the event can be looked at, and so that the next jump back does not land on it again. */
  #jump(direction: 1 | -1): void {
    const recording = this.#recording;
    if (!recording) return;
    const events = recording.eventPositions();
    const [next, previous] = [events.find((at) => at > this.#position), events.findLast((at) => at < this.#position)];
    this.#position = direction === 1 ? (next ?? recording.length) : (previous ?? 0);
    this.#paused = true;
  }

  #togglePause(): void {
    this.#paused = !this.#paused && !this.#isAtEnd;
    if (this.#isAtEnd) this.#position = 0;
  }

  #changeSpeed(factor: number): void {
    const speed = this.#speed;
    this.#speed = clamp(speed * factor, Math.min(speed, SPEEDS.slowest), Math.max(speed, SPEEDS.fastest));
  }

  #catchUpWithClock(): void {
    if (!this.#playing) return;
    const { since, delay } = this.#playing;
    this.#move(Math.min(performance.now() - since, delay + LATEST_TICK) * this.#speed);
    this.#playing = undefined;
  }

  /** Applies a key at once, and leaves the frame to a timer, so that a burst of keys costs one frame. */
  #steer(change: () => void): void {
    if (!this.#listener) return;
    this.#catchUpWithClock();
    change();
    this.#poller.start(this.#restUntil - performance.now());
  }

  #step(): number | undefined {
    this.#catchUpWithClock();
    if (!this.#recording && this.scene.state !== 'failed') this.#read();

    const delay = this.#recording ? this.#show(this.#recording) : this.#nextRead();
    this.#listener?.();
    return delay;
  }

  #read(): void {
    try {
      const loaded = this.#load();
      if ('state' in loaded) this.scene = loaded;
      else this.#recording = loaded;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.scene = { state: 'failed', message: error.message, fatal: true };
    }
  }

  #nextRead(): number | undefined {
    return this.scene.state === 'loading' ? 0 : this.scene.state === 'waiting' ? TICK_MS : undefined;
  }

  /** Returns the wait until the next frame. A player at rest has none, and so no timer. */
  #show(recording: Recording): number | undefined {
    const since = performance.now();
    this.#frame = recording.frameAt(this.#position);
    const { scene } = this;
    const [{ report }, over] = [this.#frame, this.#isAtEnd];
    if (scene.state !== 'ready' || scene.report !== report || scene.over !== over)
      this.scene = { state: 'ready', report, over };

    const took = performance.now() - since;
    const delay = Math.max(TICK_MS, took * REST_PER_WORK);
    this.#restUntil = performance.now() + took;
    this.#playing = this.#paused || over ? undefined : { since, delay };
    return this.#playing?.delay;
  }
}
