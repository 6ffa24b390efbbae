// Reads that may find nothing: the client creates, moves and removes its files at any time.
import { readdirSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { attempt } from '../basics/errors.ts';
import { decode } from '../formats/schema.ts';

export const statOf = (path: string): Stats | undefined => attempt(() => statSync(path, { throwIfNoEntry: false }));

export const namesIn = (folder: string): string[] => (statOf(folder) && attempt(() => readdirSync(folder))) ?? [];

export const textOf = (path: string): string | undefined => attempt(() => decode(readFileSync(path)));

export const jsonOf = (path: string): unknown => attempt(() => JSON.parse(decode(readFileSync(path))));

export const realPath = (path: string): string => attempt(() => realpathSync.native(path)) ?? resolve(path);

/** Changes whenever the file does. */
export const stampOf = ({ ino, size, mtimeMs }: Stats): string => `${ino}:${size}:${mtimeMs}`;
