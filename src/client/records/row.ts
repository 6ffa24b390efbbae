import { labelOfEnds } from '../../basics/excerpt.ts';
import type { Event, Excerpt, Mark, MarkDetail, Origin, Place, Source, Stretch } from './events.ts';

/**
 * How much of a call is read. `counts`: only what costs and statuses rest on. `inputs`: also what it was given.
 * `effects`: also its checks and risks, which takes parsing shell commands and their output.
 */
export type Depth = 'counts' | 'inputs' | 'effects';

/** A call whose result has not come yet and will be read. No other result is decoded. */
export interface Awaited {
  readonly callId: string;
  readonly wanted: 'signs' | 'signs-and-git' | 'patch';
  readonly echoPrints: readonly number[];
}

/** What every reader is told about the record in its hands. */
export interface Row extends Place {
  readonly origin: Origin;
  readonly stretch: Stretch;
  /** The record's uuid, or failing that its place. */
  readonly id: string;
  readonly opensThread: boolean;
  /** Where the session began. */
  readonly startCwd?: string;
  /** The checkout that this thread works in. */
  readonly cwd?: string;
  /** Where relative paths start from. It follows the agent's `cd`, except in a log. */
  readonly workingDir?: string;
  readonly version?: string;
  readonly branch?: string;
  readonly source: Source;
  readonly depth: Depth;
  readonly awaited: Awaited[];
}

export type RowReader = (record: unknown, row: Row) => Event[];

export type Position = Place & { readonly stretch?: Stretch };

/** Its spread is slow, so the usual call and answer, which come by the thousand, are written out instead. */
export const factOf = <Kind extends Event['kind'], const Fields extends object>(
  kind: Kind,
  id: string,
  { thread, at, seq, stretch }: Position,
  fields: Fields,
) => ({ kind, id, thread, at, seq, stretch, ...fields });

export const markOf = (row: Row, detail: MarkDetail, id = row.id): Mark =>
  factOf('mark', `${detail.type}:${id}`, row, detail);

export const excerptOf = ({ source }: Row, text: string | null | undefined): Excerpt | undefined => {
  const ends = text && labelOfEnds(text);
  return ends ? { text: ends, source } : undefined;
};

const YEAR_10000 = 253_402_300_800_000;

export const isPlausibleTime = (at: number): boolean => at > 0 && at < YEAR_10000;

/** An epoch time comes in seconds, milliseconds, microseconds or nanoseconds, and only its size tells which. */
export function epochMs(time: number | null | undefined): number | undefined {
  if (!time) return undefined;
  const at = Math.round(time < 1e11 ? time * 1e3 : time < 1e14 ? time : time < 1e17 ? time / 1e3 : time / 1e6);
  return isPlausibleTime(at) ? at : undefined;
}
