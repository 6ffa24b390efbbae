// The file that a job writes its output to.
import { constants, mkdtempSync, openSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { attempt, causeOf, InputError } from '../../basics/errors.ts';
import { label } from '../../basics/plain.ts';
import { statOf, withFile } from '../sources/files.ts';
import { readAt } from '../sources/tail.ts';

const { O_WRONLY, O_CREAT, O_TRUNC, O_APPEND } = constants;
const TAIL_BYTES = 4096;
const TAIL_LINES = 5;

/** Replaces the file, as `>` does. Without a name it is a new one, in a folder that only its owner can read. */
export function createLog(named: string | undefined): { path: string; descriptor: number } {
  if (named !== undefined && statOf(named)?.isFile() === false)
    throw new InputError(`--log ${named} is not a regular file, so it could not be read back`);
  try {
    const path = named === undefined ? join(mkdtempSync(join(tmpdir(), 'crewtop-run-')), 'job.jsonl') : resolve(named);
    return { path, descriptor: openSync(path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND) };
  } catch (error) {
    throw new InputError(`cannot write the log ${named ?? `in ${tmpdir()}`}: ${causeOf(error)}`);
  }
}

/** A job that cleans its folder may remove its own log. */
export function checkLogExists(path: string): void {
  if (!statOf(path)) throw new InputError('the log was moved or removed');
}

/** Where a job that wrote no record says what went wrong. */
export function lastLinesOf(path: string): string[] {
  const from = Math.max(0, (statOf(path)?.size ?? 0) - TAIL_BYTES);
  const text = attempt(() => withFile(path, (file) => readAt(file, from, TAIL_BYTES).toString())) ?? '';
  return text
    .split('\n')
    .map((line) => label(line))
    .filter(Boolean)
    .slice(-TAIL_LINES);
}
