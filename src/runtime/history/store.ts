// The entries on disk, one file for each session. A file is only ever replaced whole, by a rename, so a writer that is
// killed, runs out of space or races with another leaves the old entry or the new one. No lock is needed.
import { readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { attempt, causeOf } from '../../basics/errors.ts';
import { HOUR } from '../../basics/figures.ts';
import { namesIn, stampAt, stampOf, statOf } from '../sources/files.ts';
import { DRAFT_ENDING, replaceFile } from '../sources/own-files.ts';
import type { Entry } from './entry.ts';
import { type Decoded, decodeEntry, encodeEntry } from './format.ts';

export type Lookup =
  | (Decoded & { readonly fileStamp?: string })
  | { readonly state: 'absent' }
  | { readonly state: 'unreadable'; readonly cause: string };

const [ENTRY, SET_ASIDE] = ['.json', '.damaged'];
/** A draft this old was left by a writer that was killed. */
const ABANDONED_AFTER = HOUR;

export const isStoringOff = ({ CREWTOP_NO_STORE: value = '' }: NodeJS.ProcessEnv): boolean =>
  !/^(0|false|)$/i.test(value);

const isMissing = (error: unknown) => ['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '');

export class SessionStore {
  /** Where entries are written. */
  readonly folder: string;
  /** Where they were written under the home's earlier names. An entry in a folder hides those in the later ones. */
  readonly #earlierFolders: readonly string[];
  /** As last listed: the folder of each entry that lies in an earlier one. */
  readonly #elsewhere = new Map<string, string>();
  #mayWrite: boolean;
  /** Each with the stamp of the file that it was to replace. */
  readonly #unwritten = new Map<string, { readonly entry: Entry; readonly over: string | undefined }>();
  /** The highest format that was met, if it is newer than ours. */
  newerFormat: number | undefined;
  /** Why the latest write failed, if it did. */
  writeFault: string | undefined;

  constructor(folder: string, earlierFolders: readonly string[], mayWrite: boolean) {
    this.folder = folder;
    this.#earlierFolders = earlierFolders;
    this.#mayWrite = mayWrite;
    if (earlierFolders.length > 0) this.list();
  }

  get mayWrite(): boolean {
    return this.#mayWrite;
  }

  pathOf(name: string, ending = ENTRY): string {
    return `${this.#elsewhere.get(name) ?? this.folder}/${name}${ending}`;
  }

  setAsidePathOf(name: string): string {
    return this.pathOf(name, SET_ASIDE);
  }

  /** Changes whenever the entry does. Undefined if there is none. */
  stampOf(name: string): string | undefined {
    return stampAt(this.pathOf(name));
  }

  /** The names of the entries, and of those that were set aside. With a `fault`, there may be any number of them. */
  list(): { names: string[]; setAside: string[]; fault?: string } {
    const endings = new Map<string, string>();
    let fault: string | undefined;
    this.#elsewhere.clear();
    for (const folder of [this.folder, ...this.#earlierFolders]) {
      try {
        const files = readdirSync(folder).filter((file) => file[0] !== '.');
        for (const ending of [ENTRY, SET_ASIDE]) {
          for (const name of files.filter((file) => file.endsWith(ending)).map((file) => basename(file, ending))) {
            if (endings.has(name)) continue;
            endings.set(name, ending);
            if (folder !== this.folder) this.#elsewhere.set(name, folder);
          }
        }
      } catch (error) {
        if (!isMissing(error)) fault = causeOf(error);
      }
    }
    const namesWith = (ending: string) => [...endings.keys()].filter((name) => endings.get(name) === ending);
    return { names: namesWith(ENTRY), setAside: namesWith(SET_ASIDE), fault };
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
      const stamp = stampOf(replaceFile(`${this.folder}/${name}${ENTRY}`, encodeEntry(entry)));
      this.#elsewhere.delete(name);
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
