// What an input is called in a message, and why it may have nothing to show.
import { InputError } from '../../basics/errors.ts';
import { tilde } from '../sources/client-home.ts';
import type { InputReader } from '../sources/input-reader.ts';

/** Stands for a path under `--redact`. */
const UNNAMED_FILE = 'the file';

export function nameOfInput({ input, home }: InputReader, redact = false): string {
  if (input.kind === 'file') return redact ? UNNAMED_FILE : tilde(input.path, home);
  return input.kind === 'session' ? `session ${input.id}` : 'the piped input';
}

export function withoutPaths(message: string, { input, files, home }: InputReader): string {
  return [input.kind === 'file' ? input.path : undefined, files?.main.role.path]
    .flatMap((path) => (path ? [path, tilde(path, home)] : []))
    .reduce((text, path) => text.replaceAll(path, UNNAMED_FILE), message);
}

export function lackInWords(reader: InputReader): string | undefined {
  const [{ lack }, name] = [reader, nameOfInput(reader)];
  if (lack === 'missing') return `cannot read ${name}: no such file or folder`;
  if (lack === 'unwritten') return `${name} is empty, or stops inside its first record (only LF ends a line)`;
  return lack && `${name} is no Claude Code transcript or log: it has none of their records as valid JSON in UTF-8`;
}

/** Throws if the input has no record, or none of the session that `--session` names. */
export function requireRecords(reader: InputReader): void {
  const lack = lackInWords(reader);
  if (lack) throw new InputError(lack);
  reader.checkSession();
}
