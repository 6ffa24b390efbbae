// What a screen is shown, whether the run is live or played back.
import type { Report } from '../../analysis/report/report.ts';

/** Why there is no run to show yet. Under `--redact` it holds no path. */
export type AwaitedInput =
  /** `logs` is the shell pattern for the logs that the folder holds, if it holds any. */
  | { readonly kind: 'session'; readonly folder?: string; readonly places: readonly string[]; readonly logs?: string }
  | { readonly kind: 'file' | 'record' | 'end'; readonly name: string }
  /** The first record of a job that crewtop started. */
  | { readonly kind: 'job' };

export type Scene =
  | { readonly state: 'waiting'; readonly awaited: AwaitedInput }
  | { readonly state: 'loading'; readonly name: string; readonly progress: number }
  /** `fatal`: the target was wrong from the start, or can no longer come right. */
  | { readonly state: 'failed'; readonly message: string; readonly fatal: boolean }
  /** `over`: the run has finished, and everything about it has been read. */
  | { readonly state: 'ready'; readonly report: Report; readonly over: boolean };

export interface PlaybackControls {
  readonly kind: 'demo' | 'replay';
  /** In milliseconds of playing time, in which idle gaps are short. */
  readonly position: number;
  readonly length: number;
  readonly speed: number;
  readonly paused: boolean;
  /** What to look at now, and the longest of the captions, so that room can be kept for it. */
  readonly caption?: { readonly now: string; readonly longest: string };
  togglePause(): void;
  seek(direction: 1 | -1): void;
  /** To the next or the previous event, such as a prompt or a failure. */
  jump(direction: 1 | -1): void;
  changeSpeed(factor: number): void;
}

/** The other live sessions that wait for you. */
export interface OthersWaiting {
  readonly waiting: number;
  /** The one that has waited longest, or else the one after this session in that order. */
  next(): Channel | undefined;
}

export interface Channel {
  readonly scene: Scene;
  /** The time on the run's own clock. */
  readonly now: number;
  readonly playback?: PlaybackControls;
  /** Absent in a demo and a replay. */
  readonly others?: OthersWaiting;
  /** Selects its client's tmux pane, and says whether this server holds it. Absent unless a live client is in tmux. */
  readonly jumpToPane?: () => boolean;
  /** Calls the listener whenever the scene or the time may have moved on. */
  start(listener: () => void): void;
  stop(): void;
}
