// The user's settings: the one file of the client's that crewtop ever writes.
import { isUtf8 } from 'node:buffer';
import { accessSync, chmodSync, constants, readFileSync, readlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { attempt, causeOf, InputError } from '../../basics/errors.ts';
import { decode } from '../../client/parsing/schema.ts';
import { readSettings } from '../../client/settings/settings.ts';
import { type ClientHome, tilde } from '../../runtime/sources/client-home.ts';
import { realPath, statOf } from '../../runtime/sources/files.ts';
import { replaceFile } from '../../runtime/sources/own-files.ts';

/** As many as Linux follows. */
const MOST_LINKS = 40;

/** Where a chain of links ends, whether or not a file is there yet. */
function targetOf(path: string, links = 0): string {
  const link = links < MOST_LINKS ? attempt(() => readlinkSync(path)) : undefined;
  return link === undefined ? path : targetOf(resolve(realPath(dirname(path)), link), links + 1);
}

export class UserSettingsFile {
  /** As the user would type it. */
  readonly name: string;
  readonly #path: string;

  constructor(home: ClientHome) {
    const path = join(home.config, 'settings.json');
    this.name = tilde(path, home);
    this.#path = targetOf(path);
  }

  /** Its text, which is empty if there is no file. One that does not parse is refused. */
  read(): string {
    const bytes = this.#bytes();
    // In a managed file a wrong value is no fault, which leaves only the faults of syntax.
    const read = readSettings(decode(bytes), { managed: true });
    const fault = isUtf8(bytes) ? 'fault' in read && read.fault : 'it is not UTF-8';
    if (fault) throw new InputError(`${this.name} does not parse, so it was left as it is: ${fault}`);
    return bytes.toString();
  }

  write(text: string): void {
    const mode = statOf(this.#path)?.mode;
    try {
      // Replacing a file needs no leave to write it, but a file that is read-only is meant to stay.
      if (mode !== undefined) accessSync(this.#path, constants.W_OK);
      replaceFile(this.#path, text);
      if (mode !== undefined) chmodSync(this.#path, mode);
    } catch (error) {
      throw new InputError(`cannot write ${this.name}: ${causeOf(error)}`);
    }
  }

  #bytes(): Buffer {
    if (statOf(this.#path)?.isFile() === false) throw new InputError(`${this.name} is not a file`);
    try {
      return readFileSync(this.#path);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return Buffer.alloc(0);
      throw new InputError(`cannot read ${this.name}: ${causeOf(error)}`);
    }
  }
}
