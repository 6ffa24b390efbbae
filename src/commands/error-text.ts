// `--redact` for error messages. It looks at the raw arguments, since they may be what could not be parsed.
import { resolve } from 'node:path';
import { attempt } from '../basics/errors.ts';
import { clientHome, tilde } from '../runtime/sources/client-home.ts';
import { statOf } from '../runtime/sources/files.ts';

const HIDDEN = '[hidden]';
const FILE_FLAGS = ['--prices', '--policy', '--log'];
/** A word with a slash in it, up to the punctuation that follows it. */
const PATH = /[^\s'"(]*\/(?:[^\s'"]*[^\s'"):,.])?/g;

/** crewtop's own arguments, without the command that `run` is given. */
export function ownArguments(): string[] {
  const all = process.argv.slice(2);
  const end = all.indexOf('--');
  return end !== -1 && all.slice(0, end).includes('run') ? all.slice(0, end) : all;
}

/** Every way in which a message may spell a path that was typed, the longest first. Such a path may hold spaces. */
function typedPaths(): string[] {
  const home = clientHome();
  const words = process.argv.slice(2).flatMap((word) => /^(--[\w-]+)=(.*)/s.exec(word)?.slice(1) ?? word);
  const isPath = (word: string, index: number) =>
    /\/|\.[a-z]/i.test(word) || FILE_FLAGS.includes(words[index - 1] ?? '') || statOf(word) !== undefined;
  const full = [...words, '.', home.config].flatMap((path) => attempt(() => resolve(path)) ?? []);
  return [...full, ...full.map((path) => tilde(path, home)), ...words.filter(isPath)]
    .filter((path) => path.length > 1)
    .sort((a, b) => b.length - a.length);
}

/** Until the flags and the config file have been read, the raw arguments decide. */
let hidesPaths = ownArguments().includes('--redact');

export function hidePathsInErrors(hides: boolean): void {
  hidesPaths = hides;
}

/** The message as it may be shown: under `--redact`, without paths. */
export function errorText(message: string): string {
  if (!hidesPaths) return message;
  const asWord = (path: string) => new RegExp(`(?<!\\w)${path.replace(/[^\w\s]/g, '\\$&')}(?!\\w)`, 'g');
  // A target that is not there opens its message: "x is no file…", "x is not a folder".
  const missing = process.argv.filter((word) => message.startsWith(`${word} is `));
  return [...typedPaths(), ...missing]
    .reduce((text, path) => text.replace(asWord(path), HIDDEN), message)
    .replace(PATH, HIDDEN);
}
