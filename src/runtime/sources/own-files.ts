// Where crewtop keeps files of its own, and how it writes one.
import { mkdirSync, renameSync, rmSync, type Stats, statSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { attempt } from '../../basics/errors.ts';

const XDG_DEFAULTS = { CACHE: '.cache', CONFIG: '.config', DATA: '.local/share', STATE: '.local/state' };

/** crewtop's folder of this kind. The XDG specification says to ignore a variable that is no absolute path. */
export function ownFolder(kind: keyof typeof XDG_DEFAULTS, home: string, env = process.env): string {
  const chosen = env[`XDG_${kind}_HOME`] ?? '';
  return join(isAbsolute(chosen) ? chosen : join(home, XDG_DEFAULTS[kind]), 'crewtop');
}

/** How the name ends of a file that is still being written, or whose writer was killed. */
export const DRAFT_ENDING = '.tmp';

/** Another process sees the old file or the new one, and never half of either. Returns the new file's stats. */
export function replaceFile(path: string, content: string | Uint8Array, mode = 0o600): Stats {
  // Containers that share the folder may have the same process id.
  const draft = join(dirname(path), `${process.pid}-${Math.random().toString(36).slice(2)}${DRAFT_ENDING}`);
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(draft, content, { mode, flag: 'wx' });
    const stats = statSync(draft);
    renameSync(draft, path);
    return stats;
  } catch (error) {
    attempt(() => rmSync(draft, { force: true }));
    throw error;
  }
}
