// A path in a form that `line`'s checkpoint may hold: it can be compared with others, and has none of their text.
import { fingerprint } from '../../basics/plain.ts';

/** The fingerprint of each folder on the way from the root, and last that of the path itself. */
export type PathPrint = readonly number[];

const MAX_DEPTH = 64;

/** On macOS `/tmp` and `/var` are links into `/private`, and records use both spellings. */
export const withoutPrivate = (path: string): string => path.replace(/^\/private(?=\/(tmp|var)\b)/, '');

export function printOf(path: string): PathPrint {
  const prints: number[] = [];
  for (const name of withoutPrivate(path).split('/', MAX_DEPTH)) {
    if (name) prints.push(fingerprint(`${prints.at(-1)}/${name}`));
  }
  return prints;
}

/** A folder is within itself. */
export const isWithin = (path: PathPrint, folder: PathPrint): boolean => path[folder.length - 1] === folder.at(-1);
