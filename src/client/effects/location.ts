// Paths in a form that `line`'s checkpoint may hold: they can be compared, and have none of their text.
import { fingerprint } from '../../basics/plain.ts';
import { worktreeAround } from '../worktree-paths.ts';
import { withoutPrivate } from './paths.ts';

/** The fingerprint of each folder on the way from the root, and last that of the path itself. */
export type PathPrint = readonly number[];

export interface Location {
  readonly path: PathPrint;
  /** The worktree that the path's own name shows it to be in. */
  readonly worktree?: PathPrint;
}

const MAX_DEPTH = 64;

export function printOf(path: string): PathPrint {
  const prints: number[] = [];
  for (const name of withoutPrivate(path).split('/', MAX_DEPTH)) {
    if (name) prints.push(fingerprint(`${prints.at(-1)}/${name}`));
  }
  return prints;
}

export function locationOf(path: string): Location {
  const worktree = worktreeAround(path);
  return { path: printOf(path), worktree: worktree === undefined ? undefined : printOf(worktree) };
}

/** A folder is within itself. */
export const isWithin = (path: PathPrint, folder: PathPrint): boolean => path[folder.length - 1] === folder.at(-1);
