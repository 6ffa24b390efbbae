import { readFileSync, statSync } from 'node:fs';
import { causeOf, InputError } from '../basics/errors.ts';
import { decode } from '../client/parsing/schema.ts';
import { isDevice, statOf } from '../runtime/sources/files.ts';

const LARGEST_FILE = 16 * 1024 * 1024;

/** The JSON in a file of the user's, which may be a shell's `<(…)`. `role` names it in errors, as `--prices` does. */
export function readJsonFile(role: string, path: string): unknown {
  let source: string;
  try {
    const stats = statOf(path) ?? statSync(path);
    if (isDevice(stats)) throw new Error('it is a device');
    if (stats.size > LARGEST_FILE) throw new Error('it is over 16 MB');
    source = decode(readFileSync(path));
  } catch (error) {
    throw new InputError(`cannot read ${role} ${path}: ${causeOf(error)}`);
  }
  try {
    return JSON.parse(source);
  } catch (error) {
    // The parser's own message quotes the text, which may be any file's.
    const position = /at position (\d+)/.exec(causeOf(error))?.[1];
    const line = position ? ` at line ${source.slice(0, Number(position)).split('\n').length}` : '';
    throw new InputError(`${role} ${path} is not valid JSON${line}`);
  }
}
