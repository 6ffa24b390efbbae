// The file that a job writes its output to. It is held open, so that it can still be read after the job deletes it.
import { appendFileSync, constants, fstatSync, mkdirSync, mkdtempSync, openSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import type { GuardRuling } from '../../analysis/guard/rules.ts';
import { causeOf, InputError } from '../../basics/errors.ts';
import { label, maskedText } from '../../basics/excerpt.ts';
import { statOf } from '../sources/files.ts';
import { readAt } from '../sources/tail.ts';

const { O_WRONLY, O_CREAT, O_TRUNC, O_APPEND } = constants;
const TAIL_BYTES = 16 * 1024;
const TAIL_LINES = 5;

const temporaryPath = () => join(mkdtempSync(join(tmpdir(), 'crewtop-run-')), 'job.jsonl');

export class LogFile {
  readonly path: string;
  /** The descriptor that the job writes to. */
  readonly writer: number;
  readonly #reader: number;
  /** Where the record of a stop begins. */
  #endOfOutput: number | undefined;

  /** Replaces the file, as `>` does. Without a name it is a new one, in a folder that only its owner can read. */
  constructor(named: string | undefined) {
    if (named !== undefined && statOf(named)?.isFile() === false)
      throw new InputError(`--log ${named} is not a regular file, so it could not be read back`);
    try {
      this.path = named === undefined ? temporaryPath() : resolve(named);
      this.writer = openSync(this.path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND);
      this.#reader = openSync(this.path, 'r');
    } catch (error) {
      throw new InputError(`cannot write the log ${named ?? `in ${tmpdir()}`}: ${causeOf(error)}`);
    }
  }

  /** Leads to the file whatever becomes of its name. */
  get lastingPath(): string {
    return `/dev/fd/${this.#reader}`;
  }

  get size(): number {
    return fstatSync(this.#reader).size;
  }

  /** On a line of its own, even if the job was cut off in the middle of one. */
  recordStop({ rule, evidence }: GuardRuling): void {
    this.#endOfOutput = this.size;
    const isMidLine = this.size > 0 && readAt(this.#reader, this.size - 1, 1).toString() !== '\n';
    const record = JSON.stringify({ type: 'crewtop', subtype: 'stopped', rule, evidence });
    appendFileSync(this.writer, `${isMidLine ? '\n' : ''}${record}\n`);
  }

  /** Writes a deleted log out again, and gives its path: a temporary one where another file has taken its place. */
  restoreIfDeleted(): string | undefined {
    if (fstatSync(this.#reader).nlink > 0) return undefined;
    const path = statOf(this.path) ? temporaryPath() : this.path;
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(path, '', { flag: 'wx', mode: fstatSync(this.#reader).mode });
    for (let at = 0; at < this.size; ) {
      const bytes = readAt(this.#reader, at);
      appendFileSync(path, bytes);
      at += bytes.length;
    }
    return path;
  }

  /** Where a job that wrote no record says what went wrong. */
  lastLines(): string[] {
    const end = this.#endOfOutput ?? this.size;
    const from = Math.max(0, end - TAIL_BYTES);
    const lines = maskedText(readAt(this.#reader, from, end - from).toString()).split('\n');
    // A line that is cut may begin in the middle of a secret.
    const whole = from > 0 ? lines.slice(1) : lines;
    return whole.flatMap((line) => label(line) || []).slice(-TAIL_LINES);
  }
}
