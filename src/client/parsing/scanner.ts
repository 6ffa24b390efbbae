import { abridge, shortestWorthCutting } from './abridge.ts';
import { withStandIns } from './bulk.ts';
import { Gunzip, GZIP_MAGIC, isGzip } from './gzip.ts';
import { follow, namesSession, objectStart, parse, wasRecord, wholeRecordsIn } from './json-text.ts';
import { indentAt, jsonStart, type PrefixShape, shapeOf } from './line-prefix.ts';
import { LineSplitter, MAX_LINE_BYTES } from './lines.ts';

export interface RecordSink {
  /** `offset` is where the record's first line begins. Read `record` only through a parser of `schema.ts`. */
  record(record: unknown, offset: number): void;
  text(line: string, offset: number): void;
  /** `excerpt` is what is left of the record. It is empty where anything may have been lost, as in a cut archive. */
  damage(excerpt: string, offset: number): void;
}

interface ScannerOptions {
  readonly offset?: number;
  /** Strings of this many bytes or more are cut, in every line: 0 forces the shortcut on, and `Infinity` off. */
  readonly abridgeFrom?: number;
}

/** An object that began on an earlier line. */
interface OpenObject {
  text: string;
  depth: number;
  readonly prefix: PrefixShape;
  readonly indent: number;
  readonly opensLine: boolean;
  readonly offset: number;
}

const OPENING_BRACE = 0x7b;
const OVERLONG_ARRAY = "it is a JSON array on one line of over 64 MB. Give each record a line: jq -c '.[]'";
const OVERLONG_LINE = 'it has a line of over 64 MB, which is too long to read, and no record beside it';

/**
 * Finds the JSON objects in a stream of bytes, gzipped or not: one to a line, in an array, indented, or among a CI
 * system's text. Offsets are those of the unpacked bytes.
 */
export class RecordScanner {
  readonly lines: LineSplitter;
  readonly #sink: RecordSink;
  readonly #abridgeFrom: number | undefined;
  #open: OpenObject | undefined;
  #archive: Gunzip | undefined;
  /** The first bytes, until there are enough to tell whether they are gzipped. */
  #opening: Buffer | undefined;
  #overlong: string | undefined;

  constructor(sink: RecordSink, { offset = 0, abridgeFrom }: ScannerOptions = {}) {
    this.#sink = sink;
    this.#abridgeFrom = abridgeFrom;
    this.#opening = offset === 0 ? Buffer.alloc(0) : undefined;
    const overlong = (excerpt: string, at: number) => {
      this.#overlong ??= /\[\s*\{\s*"/.test(excerpt.slice(0, excerpt.indexOf('"') + 1))
        ? OVERLONG_ARRAY
        : OVERLONG_LINE;
      sink.damage(excerpt, at);
    };
    this.lines = new LineSplitter({ line: (bytes, at) => this.#line(bytes, at), overlong }, offset);
  }

  /** Whether a new scanner could not go on from `lines.lineStart`. */
  get isMidRecord(): boolean {
    return this.#open !== undefined || this.#archive !== undefined;
  }

  /** Whether the input is gzipped, and so far stops short of its archive's end or fails its checksum. */
  get isCutArchive(): boolean {
    return this.#archive?.isWhole === false;
  }

  /** For an input in which no record was found: the reason, where there is a better one than that it has none. */
  get obstacle(): string | undefined {
    return this.#archive?.isDamaged ? 'its gzip archive is damaged' : this.#overlong;
  }

  push(chunk: Buffer): void {
    const bytes = this.#opening?.length ? Buffer.concat([this.#opening, chunk]) : chunk;
    if (this.#opening) {
      const isUndecided = bytes.length < GZIP_MAGIC.length && (bytes[0] ?? GZIP_MAGIC[0]) === GZIP_MAGIC[0];
      this.#opening = isUndecided ? Buffer.from(bytes) : undefined;
      if (isUndecided) return;
      if (isGzip(bytes)) this.#archive = new Gunzip((unpacked) => this.lines.push(unpacked));
    }
    (this.#archive ?? this.lines).push(bytes);
  }

  /** No more bytes for now. A last line without its LF is read if it is whole, and otherwise waits. */
  pause(): void {
    const tail = this.lines.closedTail()?.toString();
    if (tail === undefined) return;
    const start = this.#open ? jsonStart(tail, this.#open.prefix) : objectStart(tail, 0);
    if (start === undefined) return;
    const isArray = /^\s*\[/.test(tail.slice(0, start)) && parse(tail.trim()) !== undefined;
    const isLast = (end: number | undefined) => end !== undefined && /^[\s\]]*$/.test(tail.slice(end));
    if (isArray || isLast(follow(tail, start, this.#open?.depth).end)) this.lines.finishLine();
    else if (!/\[\s*$/.test(tail.slice(0, start)) && isLast(wholeRecordsIn(tail).at(-1)?.end)) this.lines.finishLine();
  }

  /** No more bytes, ever. */
  end(): void {
    // The loss of an archive's end is counted once, together with the record that it cuts.
    if (this.isCutArchive) {
      this.pause();
      this.#sink.damage('', this.lines.lineStart);
      return;
    }
    this.lines.finishLine();
    this.#abandon();
  }

  #line(bytes: Buffer, offset: number): void {
    if (bytes[0] === OPENING_BRACE && this.#wholeLine(bytes, offset)) return;
    const line = bytes.toString().replace(/^\ufeff/, '');
    if (!this.#open || !this.#continue(this.#open, line, offset)) this.#scan(line, offset);
  }

  /** Nearly every line is one record and nothing else. Returns false if this one is not. */
  #wholeLine(bytes: Buffer, offset: number): boolean {
    const abridged = abridge(bytes, this.#abridgeFrom ?? shortestWorthCutting(bytes));
    const record = parse(abridged?.text ?? bytes.toString());
    if (record === undefined) return false;
    this.#abandon();
    withStandIns(abridged, () => this.#sink.record(record, offset));
    return true;
  }

  #scan(line: string, offset: number): void {
    const start = objectStart(line, 0);
    const prefix = line.slice(0, start);
    // The end of a record whose start is lost.
    const isHeadless = /\}\s*$/.test(line) && prefix.includes('":') && namesSession(line);
    if (isHeadless) this.#salvage(line, 0, offset);
    else if (!/^[\s[]*$/.test(prefix)) this.#sink.text(line, offset);
    if (!isHeadless) this.#objects(line, start, offset);
  }

  /** Reads the objects of a line, from the one at `start`. The last may stay open. */
  #objects(line: string, start: number | undefined, offset: number, prefix?: PrefixShape): void {
    let first: number | undefined;
    for (let at = start; at !== undefined; ) {
      const { end, depth } = follow(line, at);
      const text = line.slice(at, end);
      if (end === undefined && depth > 0 && /[{[,]\s*$/.test(text.slice(-200)) && !wholeRecordsIn(text, 1).length) {
        const shape = prefix ?? shapeOf(line.slice(0, first ?? at));
        this.#open = { text, depth, prefix: shape, indent: indentAt(line, at), opensLine: at === 0, offset };
        return;
      }
      const record = end === undefined ? undefined : parse(text);
      if (record !== undefined) first ??= at;
      if (record !== undefined) this.#sink.record(record, offset);
      else if (end === undefined || wasRecord(text) || line.startsWith('{"'))
        return void this.#salvage(line, at, offset);
      at = objectStart(line, end ?? line.length);
    }
  }

  /** Reads the whole records in the rest of a broken line. Each broken record among them is damage. */
  #salvage(line: string, from: number, offset: number, opensLine = from === 0): void {
    let read = from;
    const noteDamage = (piece: string) => {
      const start = piece.search(/\{\s*"/);
      // The client writes each record from the start of a line, so broken JSON there is taken for one.
      const isAtStart = opensLine && read === 0 && piece.startsWith('{"');
      if (isAtStart || namesSession(piece) || (start !== -1 && wasRecord(piece.slice(start)))) {
        this.#sink.damage(piece, offset);
      }
    };
    for (const { record, start, end } of wholeRecordsIn(line, from)) {
      noteDamage(line.slice(read, start));
      this.#sink.record(record, offset);
      read = end;
    }
    noteDamage(line.slice(read));
  }

  /** Adds a line to the open object. Returns false if the line starts another instead. */
  #continue(open: OpenObject, line: string, offset: number): boolean {
    const start = jsonStart(line, open.prefix);
    const first = start === undefined ? -1 : start + line.slice(start).search(/\S/);
    const opensAnother =
      start === undefined
        ? !open.text.includes('"') && objectStart(line, 0) !== undefined
        : line[first] === '{' && indentAt(line, first) <= open.indent;
    if (opensAnother || (line[first] !== '"' && wholeRecordsIn(line).length > 0)) {
      this.#abandon();
      return false;
    }
    if (start === undefined) {
      this.#sink.text(line, offset);
      return true;
    }

    const { end, depth } = follow(line, start, open.depth);
    open.text += line.slice(start, end);
    open.depth = depth;
    if (end === undefined) {
      if (Number.isNaN(depth) || open.text.length > MAX_LINE_BYTES) this.#abandon();
      return true;
    }
    const record = parse(open.text);
    if (record === undefined) this.#abandon();
    else this.#sink.record(record, open.offset);
    this.#open = undefined;
    this.#objects(line, objectStart(line, end), offset, open.prefix);
    return true;
  }

  #abandon(): void {
    const open = this.#open;
    this.#open = undefined;
    if (open) this.#salvage(open.text, 0, open.offset, open.opensLine);
  }
}
