import { readSync, type Stats } from 'node:fs';
import { attempt, causeOf } from '../../basics/errors.ts';
import { fingerprint } from '../../basics/plain.ts';
import { MAX_LINE_BYTES } from '../../client/parsing/lines.ts';
import { RecordScanner } from '../../client/parsing/scanner.ts';
import type { Emit } from '../../client/records/events.ts';
import { type FileRole, RecordReader, type ResumePoint } from '../../client/records/reader.ts';
import { stampOf, statOf, withFile } from './files.ts';

/** `rewritten`: what was read is no longer how the file begins. `behind`: the deadline came first. */
export type TailResult = 'current' | 'behind' | 'missing' | 'rewritten';

/** How far a file was read, and where its last stretch began. */
export interface SavedTail {
  readonly role: FileRole;
  readonly size: number;
  readonly inode: number;
  readonly stamp: string;
  readonly print: number;
  readonly isCut: boolean;
  readonly resumePoint: ResumePoint;
}

const PRINT_BYTES = 256;
const CHUNK_BYTES = 1024 * 1024;
const LOOK_AHEAD_FROM = 4 * CHUNK_BYTES;
// One buffer serves every file, since reads never overlap.
const chunk = Buffer.allocUnsafe(CHUNK_BYTES);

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

/** What has become of a file since it was saved. */
export function changeSince({ role, size, inode, stamp, print }: SavedTail): 'none' | 'grown' | 'rewritten' {
  const stats = statOf(role.path);
  if (stats && stampOf(stats) === stamp) return 'none';
  const hasGrown = stats?.ino === inode && stats.size > size;
  return hasGrown && attempt(() => withFile(role.path, (file) => printOf(file, size))) === print
    ? 'grown'
    : 'rewritten';
}

/** Follows one growing file, reading only its new bytes. */
export class FileTail {
  readonly role: FileRole;
  readonly reader: RecordReader;
  readonly #scanner: RecordScanner;
  #offset: number;
  #inode: number | undefined;
  #stamp = '';
  #print = 0;
  #lookedAheadAt = -1;
  #hasEnded = false;
  size = 0;
  writtenAt = 0;
  /** Why the file could not be read, the last time it was tried. */
  fault: string | undefined;
  /** It stops in the middle of a record's line. */
  isCut = false;

  constructor(role: FileRole, emit: Emit, from?: ResumePoint) {
    this.role = role;
    this.reader = new RecordReader(role, emit, from);
    this.#offset = from?.offset ?? 0;
    this.#scanner = new RecordScanner(this.reader, { offset: this.#offset });
  }

  get offset(): number {
    return this.#offset;
  }

  /** `deadline` is on the clock of `performance.now()`. */
  read(deadline = Infinity): TailResult {
    const stats = statOf(this.role.path);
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

  /** Undefined for a file that could not be read, or that has no place to resume from, as an archive has none. */
  save(): SavedTail | undefined {
    const { role, reader, isCut } = this;
    if (this.#inode === undefined || this.fault || this.#scanner.isMidRecord || reader.state.held.length > 0)
      return undefined;
    return {
      role,
      size: this.#offset,
      inode: this.#inode,
      stamp: this.#stamp,
      print: this.#print,
      isCut,
      resumePoint: reader.resumePoint,
    };
  }

  #readFrom(file: number, stats: Stats, deadline: number): TailResult {
    if (this.#inode !== undefined && this.#offset > 0) {
      const grew = stats.ino === this.#inode && stats.size > this.#offset;
      // A cut archive has been counted as damage, so it is read afresh when it grows.
      if (!grew || this.#hasEnded || printOf(file, this.#offset) !== this.#print) return 'rewritten';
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
    this.#hasEnded = this.#scanner.isCutArchive;
    if (this.#hasEnded) this.#scanner.end();
    else this.#scanner.pause();
    this.reader.settle();
    const { heldBytes, lineStart } = this.#scanner.lines;
    this.isCut = heldBytes > 0 && /^\{|\{\s*"/.test(readAt(file, lineStart, PRINT_BYTES).toString());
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
