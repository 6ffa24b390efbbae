// The files that `line` keeps. They are only a cache: whatever goes wrong here, crewtop does without them.
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { attempt } from '../../basics/errors.ts';

export function cacheFolder(home: string, name: string, { XDG_CACHE_HOME: cache = '' } = process.env): string {
  return join(isAbsolute(cache) ? cache : join(home, '.cache'), 'crewtop', name);
}

/** Another process sees the old file or the new one, and never half of either. */
export function replaceCacheFile(path: string, content: string): void {
  const draft = `${path}.${process.pid}`;
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(draft, content, { mode: 0o600 });
    renameSync(draft, path);
  } catch {
    attempt(() => rmSync(draft, { force: true }));
  }
}
