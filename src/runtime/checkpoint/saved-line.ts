// A finished line, with all that it was made from: the files that were looked at, the live processes, and a span of time.
import { type Stats, statSync } from 'node:fs';
import { attempt } from '../../basics/errors.ts';
import { isAlive } from '../sources/processes.ts';

/** A file's path, and unless it was missing its inode, its size and the time of its last change of any kind. */
type FileState = readonly [path: string, inode?: number, size?: number, changedAt?: number];

export interface SavedLine {
  readonly text: string;
  /** Stands for the environment and the status line's input. */
  readonly given: number;
  readonly from: number;
  readonly until: number;
  readonly processes: readonly { readonly pid: number; readonly procStart?: string }[];
  readonly files: readonly FileState[];
}

/** Undefined if one of them is a pipe or a device, whose state says nothing of what it will give. */
export function statesOfFiles(files: ReadonlyMap<string, Stats | undefined>): FileState[] | undefined {
  if ([...files.values()].some((stats) => stats && !stats.isFile() && !stats.isDirectory())) return undefined;
  const states = [...files].map(
    ([path, stats]): FileState => (stats ? [path, stats.ino, stats.size, stats.ctimeMs] : [path]),
  );
  // What changed last is likeliest to change next, and the check stops at the first change.
  return states.sort((a, b) => (b[3] ?? 0) - (a[3] ?? 0));
}

function isUnchanged(state: FileState): boolean {
  const stats = attempt(() => statSync(state[0], { throwIfNoEntry: false }));
  return stats?.ino === state[1] && stats?.size === state[2] && stats?.ctimeMs === state[3];
}

export const stillHolds = (saved: SavedLine, given: number, now: number): boolean =>
  saved.given === given &&
  saved.from <= now &&
  now < saved.until &&
  saved.files.every(isUnchanged) &&
  saved.processes.every(({ pid, procStart }) => isAlive(pid, procStart));
