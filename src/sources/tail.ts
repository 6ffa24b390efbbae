import { closeSync, openSync, readSync, type Stats } from 'node:fs';
import { attempt, causeOf } from '../basics/errors.ts';
import { fingerprint } from '../basics/plain.ts';
import type { Emit } from '../formats/events.ts';
import { MAX_LINE_BYTES } from '../formats/lines.ts';
import { type FileRole, type ReaderState, RecordReader } from '../formats/records/reader.ts';
import { RecordScanner } from '../formats/scanner.ts';
import { stampOf, statOf } from './files.ts';

/** `rewritten`: what was read is no longer how the file begins. `behind`: the deadline came first. */
export type TailResult = 'current' | 'behind' | 'missing' | 'rewritten';

export interface SavedTail {
  readonly role: FileRole;
  readonly offset: number;
  readonly inode: number;
  readonly stamp: string;
  readonly print: number;
  readonly reader: ReaderState;
}

const PRINT_BYTES = 256;
const CHUNK_BYTES = 1024 * 1024;
const LOOK_AHEAD_FROM = 4 * CHUNK_BYTES;
// One buffer serves every file, since reads never overlap.
const chunk = Buffer.allocUnsafe(CHUNK_BYTES);

export function withFile<T>(path: string, use: (file: number) => T): T {
  const file = openSync(path, 'r');
  try {
    return use(file);
  } finally {
    closeSync(file);
  }
}

/** Valid until the next call. */
export const readAt = (file: number, position: number, length = CHUNK_BYTES): Buffer =>
  chunk.subarray(0, readSync(file, chunk, 0, Math.min(length, CHUNK_BYTES), position));

/** A line that the buffer cuts in two is quicker to read again than to piece together. */
const wholeLinesOf = (bytes: Buffer) =>
  bytes.length === CHUNK_BYTES ? bytes.subarray(0, bytes.lastIndexOf('\n') + 1 || CHUNK_BYTES) : bytes;

/** Of the first and last bytes before `end`: enough to notice that a file was rewritten in place. */
function printOf(file: number, end: number): number {
  const length = Math.min(end, PRINT_BYTES);
  return fingerprint(
    readAt(file, 0, length).toString('latin1') + readAt(file, end - length, length).toString('latin1'),
  );
}

/** Follows one growing file, reading only its new bytes. */
export class FileTail {
  readonly role: FileRole;
  readonly reader: RecordReader;
  readonly #scanner: RecordScanner;
  #offset: number;
  #inode: number;
  #stamp: string;
  #print: number;
  #lookedAheadAt = -1;
  size = 0;
  writtenAt = 0;
  /** Why the file could not be read, the last time it was tried. */
  fault: string | undefined;
  isMissing = false;

  constructor(role: FileRole, emit: Emit, saved?: SavedTail) {
    this.role = role;
    this.reader = new RecordReader(role, emit, saved?.reader);
    this.#offset = saved?.offset ?? 0;
    this.#inode = saved?.inode ?? 0;
    this.#stamp = saved?.stamp ?? '';
    this.#print = saved?.print ?? 0;
    this.#scanner = new RecordScanner(this.reader, { offset: this.#offset });
  }

  get offset(): number {
    return this.#offset;
  }

  /** `deadline` is on the clock of `performance.now()`. */
  read(deadline = Infinity): TailResult {
    const stats = statOf(this.role.path);
    this.isMissing = !stats;
    if (!stats) return 'missing';
    this.size = stats.size;
    this.writtenAt = stats.mtimeMs;
    if (stampOf(stats) === this.#stamp) return 'current';
    try {
      const result = withFile(this.role.path, (file) => this.#readFrom(file, stats, deadline));
      this.fault = undefined;
      return result;
    } catch (error) {
      if (!(error as NodeJS.ErrnoException).syscall) throw error;
      this.fault = causeOf(error);
      return 'missing';
    }
  }

  /** Undefined in the middle of a record, where there is no place to resume from. */
  save(): SavedTail | undefined {
    const { role, reader } = this;
    const { lineStart: offset, heldBytes, isMidLine } = this.#scanner.lines;
    if (this.#scanner.isMidRecord || reader.state.held.length > 0 || isMidLine) return undefined;
    const saved = { role, offset, inode: this.#inode, stamp: this.#stamp, print: this.#print, reader: reader.state };
    if (heldBytes === 0) return saved;
    // An unfinished line is read again from its start.
    return attempt(() => ({ ...saved, stamp: '', print: withFile(role.path, (file) => printOf(file, offset)) }));
  }

  #readFrom(file: number, stats: Stats, deadline: number): TailResult {
    if (this.#offset > 0) {
      const grew = stats.ino === this.#inode && stats.size > this.#offset;
      if (!grew || printOf(file, this.#offset) !== this.#print) return 'rewritten';
    }
    this.#inode = stats.ino;
    do {
      const bytes = wholeLinesOf(readAt(file, this.#offset, stats.size - this.#offset));
      if (bytes.length === 0) break;
      this.#scanner.push(bytes);
      this.#offset += bytes.length;
      this.#skipIfOverlong(file);
    } while (this.#offset < stats.size && (deadline === Infinity || performance.now() < deadline));
    this.#print = printOf(file, this.#offset);
    if (this.#offset < stats.size) return 'behind';
    this.#stamp = stampOf(stats);
    this.#scanner.pause();
    this.reader.settle();
    return 'current';
  }

  /** Looks for the end of a long line before gathering it, so that one past the limit is never held. */
  #skipIfOverlong(file: number): void {
    const { lines } = this.#scanner;
    if (lines.heldBytes < LOOK_AHEAD_FROM || this.#lookedAheadAt === lines.lineStart) return;
    this.#lookedAheadAt = lines.lineStart;
    const limit = lines.lineStart + MAX_LINE_BYTES + 1;
    for (let at = this.#offset; at < limit; ) {
      const bytes = readAt(file, at, limit - at);
      if (bytes.length === 0 || bytes.includes('\n')) return;
      at += bytes.length;
    }
    lines.skipLine();
  }
}
