// Looks at a file's bytes first, and parses only the lines in which a pattern is found.
import { attempt } from '../../basics/errors.ts';
import type { RecordScanner } from '../../client/parsing/scanner.ts';
import { isToolResultLine } from '../../client/records/searched-text.ts';
import { withFile } from '../sources/files.ts';
import { scannerFor } from '../sources/scan.ts';
import { readAt } from '../sources/tail.ts';

const CHUNK_BYTES = 120 * 1024;
const LF = 0x0a;

/** Finds the first record, other than a tool's result, of which `read` makes something. */
export class LineScan<Found> {
  found: Found | undefined;
  readonly #path: string;
  readonly #pattern: RegExp;
  readonly #scanner: RecordScanner;
  #offset = 0;
  /** What becomes of the rest of a line that is longer than a chunk. */
  #longLine: 'parsed' | 'skipped' | undefined;

  /** `pattern` is global, and is tried on the bytes as Latin-1. */
  constructor(path: string, pattern: RegExp, read: (record: unknown) => Found | undefined) {
    this.#path = path;
    this.#pattern = pattern;
    this.#scanner = scannerFor((record) => {
      this.found ??= read(record);
    });
  }

  /** Goes on from where it stopped. False if the deadline came first. A file that cannot be read holds nothing. */
  read(deadline: number): boolean {
    return attempt(() => withFile(this.#path, (file) => this.#readFrom(file, deadline))) ?? true;
  }

  #readFrom(file: number, deadline: number): boolean {
    while (this.found === undefined) {
      const bytes = readAt(file, this.#offset, CHUNK_BYTES);
      if (bytes.length === 0) {
        this.#scanner.pause();
        break;
      }
      const end = this.#longLine ? 0 : bytes.lastIndexOf(LF) + 1;
      this.#offset += end > 0 ? this.#takeLines(bytes.subarray(0, end)) : this.#takePartOfLine(bytes);
      if (performance.now() > deadline) return false;
    }
    return true;
  }

  #takeLines(bytes: Buffer): number {
    const [text, pattern] = [bytes.toString('latin1'), this.#pattern];
    pattern.lastIndex = 0;
    while (this.found === undefined && pattern.test(text)) {
      const start = text.lastIndexOf('\n', pattern.lastIndex - 1) + 1;
      const end = text.indexOf('\n', pattern.lastIndex - 1) + 1;
      if (!isToolResultLine(text.slice(start, end))) this.#scanner.push(bytes.subarray(start, end));
      pattern.lastIndex = end;
    }
    return bytes.length;
  }

  /** A match may lie across two chunks, so such a line is parsed without one. */
  #takePartOfLine(bytes: Buffer): number {
    const part = bytes.subarray(0, bytes.indexOf(LF) + 1 || bytes.length);
    this.#longLine ??= isToolResultLine(part.toString('latin1')) ? 'skipped' : 'parsed';
    if (this.#longLine === 'parsed') this.#scanner.push(part);
    if (part.at(-1) === LF) this.#longLine = undefined;
    return part.length;
  }
}
