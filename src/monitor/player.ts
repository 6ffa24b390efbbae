// Plays a recording against the clock, and takes the keys that steer it.
import { InputError } from '../basics/errors.ts';
import { SECOND } from '../basics/figures.ts';
import { clamp } from '../basics/lists.ts';
import type { Channel, Playback, Scene } from './channel.ts';
import type { Frame, Recording } from './recording.ts';

/** Reads a little more at each call: the recording once it is whole, and until then what to show. */
export type Loader = () => Recording | Exclude<Scene, { state: 'ready' }>;

const TICK_MS = 100;
/** A large session's report is dear, so the wait after one is this many times what it took. */
const REST_PER_WORK = 4;
/** A tick later than this means that the process was suspended, and nobody was watching. */
const LATEST_TICK = SECOND;
const SEEK = { share: 1 / 20, least: 2 * SECOND };
const SPEEDS = { slowest: 1 / 8, fastest: 1024 };

export class Player implements Channel {
  scene: Scene = { state: 'loading', name: '', progress: 0 };
  readonly #kind: Playback['kind'];
  readonly #load: Loader;
  #listener: (() => void) | undefined;
  #recording: Recording | undefined;
  #frame: Frame | undefined;
  #position = 0;
  #speed: number;
  #paused = false;
  /** Present while time is passing: since when, and how long the tick was meant to take. */
  #playing: { readonly since: number; readonly delay: number } | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(kind: Playback['kind'], load: Loader, speed = 1) {
    this.#kind = kind;
    this.#load = load;
    this.#speed = speed;
  }

  get now(): number {
    return this.#frame?.now ?? Date.now();
  }

  get playback(): Playback {
    const { length = 0, longestCaption } = this.#recording ?? {};
    return {
      kind: this.#kind,
      position: this.#position,
      length,
      speed: this.#speed,
      paused: this.#paused,
      caption: longestCaption ? { now: this.#frame?.caption ?? '', longest: longestCaption } : undefined,
      togglePause: () => this.#step(() => this.#togglePause()),
      seek: (direction) => this.#step(() => this.#move(direction * Math.max(SEEK.least, length * SEEK.share))),
      changeSpeed: (factor) => this.#step(() => this.#changeSpeed(factor)),
    };
  }

  start(listener: () => void): void {
    this.#listener = listener;
    this.#step();
  }

  stop(): void {
    this.#listener = undefined;
    this.#playing = undefined;
    clearTimeout(this.#timer);
  }

  get #isAtEnd(): boolean {
    return this.#recording !== undefined && this.#position >= this.#recording.length;
  }

  #move(by: number): void {
    this.#position = clamp(this.#position + by, 0, this.#recording?.length ?? 0);
  }

  #togglePause(): void {
    this.#paused = !this.#paused && !this.#isAtEnd;
    if (this.#isAtEnd) this.#position = 0;
  }

  #changeSpeed(factor: number): void {
    const speed = this.#speed;
    this.#speed = clamp(speed * factor, Math.min(speed, SPEEDS.slowest), Math.max(speed, SPEEDS.fastest));
  }

  /** Catches up with the clock, applies what a key asked for, and shows the result. */
  #step(change?: () => void): void {
    if (!this.#listener) return;
    clearTimeout(this.#timer);
    if (this.#playing) {
      const { since, delay } = this.#playing;
      this.#move(Math.min(performance.now() - since, delay + LATEST_TICK) * this.#speed);
    }
    change?.();
    if (!this.#recording && this.scene.state !== 'failed') this.#read();

    const delay = this.#recording ? this.#show(this.#recording) : this.#nextRead();
    if (delay !== undefined) this.#timer = setTimeout(() => this.#step(), delay);
    this.#listener();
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

    const delay = Math.max(TICK_MS, (performance.now() - since) * REST_PER_WORK);
    this.#playing = this.#paused || over ? undefined : { since, delay };
    return this.#playing?.delay;
  }
}
