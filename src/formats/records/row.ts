import type { Event, Mark, MarkDetail, Origin, Place, Source, Thread } from '../events.ts';

/** What every reader is told about the record in its hands. */
export interface Row extends Place {
  readonly origin: Origin;
  readonly thread: Thread;
  /** The record's uuid, or failing that its place. */
  readonly id: string;
  readonly opensThread: boolean;
  readonly cwd?: string;
  readonly version?: string;
  readonly source: Source;
}

export type RowReader = (record: unknown, row: Row) => Event[];

export const factOf = <Kind extends Event['kind']>(kind: Kind, id: string, { thread, at, seq }: Row) => ({
  kind,
  id,
  thread,
  at,
  seq,
});

export const markOf = (row: Row, detail: MarkDetail, id = row.id): Mark => ({
  ...factOf('mark', `${detail.type}:${id}`, row),
  ...detail,
});

/** The client gives some times in seconds and some in milliseconds. */
export const epochMs = (time: number | null | undefined): number | undefined =>
  time ? (time < 1e11 ? time * 1000 : time) : undefined;
