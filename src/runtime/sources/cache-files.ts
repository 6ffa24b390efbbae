// Files that are only a cache: whatever goes wrong here, crewtop does without them.
import { join } from 'node:path';
import { attempt } from '../../basics/errors.ts';
import { ownFolder, replaceFile } from './own-files.ts';

export const cacheFolder = (home: string, name: string, env = process.env): string =>
  join(ownFolder('CACHE', home, env), name);

export const replaceCacheFile = (path: string, content: string): void => void attempt(() => replaceFile(path, content));
