// Cache files that hold for one build alone. Whatever goes wrong here, their content is worked out again.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { attempt } from '../../basics/errors.ts';
import { DAY } from '../../basics/figures.ts';
import { fingerprint } from '../../basics/plain.ts';
import { replaceCacheFile } from '../sources/cache-files.ts';
import { namesIn, statOf } from '../sources/files.ts';

const KEPT_FOR = 7 * DAY;

const pathOf = (folder: string, name: string) => join(folder, `${fingerprint(name).toString(16)}.checkpoint`);

/** The first line of the file. A file that is damaged, or was written under another name or build, has another. */
const sealOf = (name: string, body: Uint8Array | string) =>
  JSON.stringify([process.env.CREWTOP_BUILD, name, crc32(body)]);

export function loadSealed<Content>(folder: string, name: string): Content | undefined {
  const path = pathOf(folder, name);
  const bytes = statOf(path)?.isFile() ? attempt(() => readFileSync(path)) : undefined;
  if (!bytes) return undefined;
  const end = bytes.indexOf('\n');
  const body = bytes.subarray(end + 1);
  return bytes.toString('utf8', 0, end) === sealOf(name, body) ? JSON.parse(body.toString()) : undefined;
}

export function saveSealed(folder: string, name: string, body: string): void {
  const path = pathOf(folder, name);
  if (!statOf(path)) attempt(() => clearOld(folder));
  replaceCacheFile(path, `${sealOf(name, body)}\n${body}`);
}

function clearOld(folder: string): void {
  for (const name of namesIn(folder)) {
    const path = join(folder, name);
    const age = Date.now() - (statOf(path)?.mtimeMs ?? 0);
    if (age > KEPT_FOR) rmSync(path, { force: true });
  }
}
