// The entries on disk, one file for each session. A file is only ever replaced whole, by a rename, so a writer that is
// killed, runs out of space or races with another leaves the old entry or the new one. No lock is needed.
import { readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { attempt, causeOf } from '../../basics/errors.ts';
import { HOUR } from '../../basics/figures.ts';
import { fingerprint } from '../../basics/plain.ts';
import type { ClientHome } from '../sources/client-home.ts';
import { namesIn, realPath, stampOf, statOf } from '../sources/files.ts';
import { DRAFT_ENDING, ownFolder, replaceFile } from '../sources/own-files.ts';
import { folderName } from '../sources/projects.ts';
import type { Entry } from './entry.ts';
import { type Decoded, decodeEntry, encodeEntry } from './format.ts';

export type Lookup =
  | (Decoded & { readonly fileStamp?: string })
  | { readonly state: 'absent' }
  | { readonly state: 'unreadable'; readonly cause: string };

const [ENTRY, SET_ASIDE] = ['.json', '.damaged'];
/** A draft this old was left by a writer that was killed. */
const ABANDONED_AFTER = HOUR;

/** Each client home has a folder of its own, whose name stays the same if the home is deleted or becomes a link. */
export function storeFolder({ home, config }: ClientHome, env: NodeJS.ProcessEnv): string {
  const path = join(realPath(dirname(config)), basename(config));
  const name = `${folderName(path).replace(/^-+/, '')}-${fingerprint(path).toString(16)}`;
  return join(ownFolder('DATA', home, env), 'history', name);
}

export const isStoringOff = ({ CREWTOP_NO_STORE: value = '' }: NodeJS.ProcessEnv): boolean =>
  !/^(0|false|)$/i.test(value);

const isMissing = (error: unknown) => ['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '');

export class SessionStore {
  readonly folder: string;
  #mayWrite: boolean;
  /** Each with the stamp of the file that it was to replace. */
  readonly #unwritten = new Map<string, { readonly entry: Entry; readonly over: string | undefined }>();
  /** The highest format that was met, if it is newer than ours. */
  newerFormat: number | undefined;
  /** Why the latest write failed, if it did. */
  writeFault: string | undefined;

  constructor(folder: string, mayWrite: boolean) {
    this.folder = folder;
    this.#mayWrite = mayWrite;
  }

  get mayWrite(): boolean {
    return this.#mayWrite;
  }

  pathOf(name: string): string {
    return `${this.folder}/${name}${ENTRY}`;
  }

  setAsidePathOf(name: string): string {
    return `${this.folder}/${name}${SET_ASIDE}`;
  }

  /** Changes whenever the entry does. Undefined if there is none. */
  stampOf(name: string): string | undefined {
    const stats = statOf(this.pathOf(name));
    return stats && stampOf(stats);
  }

  /** The names of the entries, and of those that were set aside. With a `fault`, there may be any number of them. */
  list(): { names: string[]; setAside: string[]; fault?: string } {
    try {
      const files = readdirSync(this.folder);
      const ending = (suffix: string) =>
        files.filter((file) => file.endsWith(suffix) && file[0] !== '.').map((file) => file.slice(0, -suffix.length));
      return { names: ending(ENTRY), setAside: ending(SET_ASIDE) };
    } catch (error) {
      return { names: [], setAside: [], fault: isMissing(error) ? undefined : causeOf(error) };
    }
  }

  /** Once it has met a newer format, the store writes nothing more. */
  read(name: string): Lookup {
    const fileStamp = this.stampOf(name);
    let text: string;
    try {
      text = readFileSync(this.pathOf(name), 'utf8');
    } catch (error) {
      return isMissing(error) ? { state: 'absent' } : { state: 'unreadable', cause: causeOf(error) };
    }
    const stored = decodeEntry(text);
    if (stored.state === 'newer') {
      this.newerFormat = Math.max(stored.format, this.newerFormat ?? 0);
      this.#mayWrite = false;
    }
    return { fileStamp, ...stored };
  }

  /** Returns the stamp of the file, if it was written. If that failed, `retryWrites` tries again. */
  write(name: string, entry: Entry): string | undefined {
    if (!this.#mayWrite) return undefined;
    try {
      const stamp = stampOf(replaceFile(this.pathOf(name), encodeEntry(entry)));
      this.#unwritten.delete(name);
      return stamp;
    } catch (error) {
      this.writeFault = causeOf(error);
      this.#unwritten.set(name, { entry, over: this.stampOf(name) });
      return undefined;
    }
  }

  /** Leaves alone an entry that another process has written in the meantime. */
  retryWrites(): void {
    this.writeFault = undefined;
    for (const [name, { entry, over }] of this.#unwritten) {
      if (this.stampOf(name) === over) this.write(name, entry);
      else this.#unwritten.delete(name);
    }
  }

  /** Keeps a damaged entry's bytes under another name. Returns where they now are. */
  setAside(name: string): string {
    const [from, to] = [this.pathOf(name), this.setAsidePathOf(name)];
    if (this.#mayWrite) attempt(() => renameSync(from, to));
    return statOf(from) ? from : to;
  }

  clearAbandonedDrafts(): void {
    if (!this.#mayWrite) return;
    for (const name of namesIn(this.folder).filter((file) => file.endsWith(DRAFT_ENDING))) {
      const path = `${this.folder}/${name}`;
      if (Date.now() - (statOf(path)?.mtimeMs ?? 0) > ABANDONED_AFTER) attempt(() => rmSync(path));
    }
  }
}
