// Reads that may find nothing: the client creates, moves and removes its files at any time.
import { closeSync, constants, openSync, readdirSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { attempt } from '../../basics/errors.ts';

let lookedAt: Map<string, Stats | undefined> | undefined;

/** From now on, each path is noted as it was when first looked at. Every read here begins with such a look. */
export function noteFilesLookedAt(earlier = new Map<string, Stats | undefined>()): void {
  lookedAt = earlier;
}

export const filesLookedAt = (): ReadonlyMap<string, Stats | undefined> => lookedAt ?? new Map();

export function statOf(path: string): Stats | undefined {
  const stats = attempt(() => statSync(path, { throwIfNoEntry: false }));
  if (lookedAt?.has(path) === false) lookedAt.set(path, stats);
  return stats;
}

export const namesIn = (folder: string): string[] => (statOf(folder) && attempt(() => readdirSync(folder))) ?? [];

/** Opens a regular file and nothing else: a named pipe would block for ever, and a device may never end. */
export function withFile<T>(path: string, use: (file: number) => T): T {
  const stats = statOf(path) ?? statSync(path);
  if (!stats.isFile()) {
    const code = stats.isDirectory() ? 'EISDIR' : 'EINVAL';
    throw Object.assign(new Error('it is not a regular file'), { code, syscall: 'open' });
  }
  const file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    return use(file);
  } finally {
    closeSync(file);
  }
}

export const textOf = (path: string): string | undefined =>
  attempt(() => new TextDecoder().decode(withFile(path, (file) => readFileSync(file))));

export const jsonOf = (path: string): unknown => attempt(() => JSON.parse(textOf(path) ?? ''));

export const isDevice = (stats: Stats): boolean => stats.isCharacterDevice() || stats.isBlockDevice();

export const realPath = (path: string): string => attempt(() => realpathSync.native(path)) ?? resolve(path);

/** Changes whenever the file does. */
export const stampOf = ({ ino, size, mtimeMs }: Stats): string => `${ino}:${size}:${mtimeMs}`;

/** Undefined where there is no such file. */
export function stampAt(path: string): string | undefined {
  const stats = statOf(path);
  return stats && stampOf(stats);
}
