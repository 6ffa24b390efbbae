// Reads that may find nothing: the client creates, moves and removes its files at any time.
import { closeSync, constants, openSync, readdirSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { attempt } from '../../basics/errors.ts';
import { decode } from '../../client/parsing/schema.ts';

export const statOf = (path: string): Stats | undefined => attempt(() => statSync(path, { throwIfNoEntry: false }));

export const namesIn = (folder: string): string[] => (statOf(folder) && attempt(() => readdirSync(folder))) ?? [];

/** Opens a regular file and nothing else: a named pipe would block for ever, and a device may never end. */
export function withFile<T>(path: string, use: (file: number) => T): T {
  const stats = statSync(path);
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
  attempt(() => decode(withFile(path, (file) => readFileSync(file))));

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
