// Checkpoints on disk. They are only a cache: whatever goes wrong here, the session is read from its start.
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { attempt } from '../basics/errors.ts';
import { DAY } from '../basics/figures.ts';
import { fingerprint } from '../basics/plain.ts';
import { namesIn, statOf } from '../sources/files.ts';

const KEPT_FOR = 7 * DAY;

export function checkpointFolder(home: string, { XDG_CACHE_HOME: cache = '' } = process.env): string {
  return join(isAbsolute(cache) ? cache : join(home, '.cache'), 'crewtop/line');
}

const pathOf = (folder: string, name: string) => join(folder, `${fingerprint(name).toString(16)}.checkpoint`);

/** The first line of the file. A file that is damaged, or was written under another name or build, has another. */
function sealOf(name: string, body: Uint8Array): string {
  // Loaded late: a short session has no checkpoint.
  const { crc32 } = process.getBuiltinModule('node:zlib');
  return JSON.stringify([process.env.CREWTOP_BUILD, name, crc32(body)]);
}

export function load<Content>(folder: string, name: string): Content | undefined {
  const path = pathOf(folder, name);
  const bytes = statOf(path)?.isFile() ? attempt(() => readFileSync(path)) : undefined;
  if (!bytes) return undefined;
  const end = bytes.indexOf('\n');
  const body = bytes.subarray(end + 1);
  return bytes.toString('utf8', 0, end) === sealOf(name, body) ? JSON.parse(body.toString()) : undefined;
}

export function store(folder: string, name: string, content: object): void {
  const path = pathOf(folder, name);
  const body = Buffer.from(JSON.stringify(content));
  // Another run sees the old file or the new one, and never half of either.
  const draft = `${path}.${process.pid}`;
  attempt(() => {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    if (!statOf(path)) clearOld(folder);
    writeFileSync(draft, `${sealOf(name, body)}\n${body}`, { mode: 0o600 });
    renameSync(draft, path);
  });
}

function clearOld(folder: string): void {
  for (const name of namesIn(folder)) {
    const path = join(folder, name);
    const age = Date.now() - (statOf(path)?.mtimeMs ?? 0);
    if (name.includes('.checkpoint') && age > KEPT_FOR) rmSync(path, { force: true });
  }
}
