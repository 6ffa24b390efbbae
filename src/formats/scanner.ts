import { parseAbridged, paysToAbridge } from './abridge.ts';
import { LineSplitter, MAX_LINE_BYTES } from './lines.ts';

export interface RecordSink {
  /** `offset` is where the record's first line begins. */
  record(record: unknown, offset: number): void;
  text(line: string, offset: number): void;
  damage(excerpt: string, offset: number): void;
}

interface ScannerOptions {
  readonly offset?: number;
  /** Lines of this many bytes or more are abridged. `Infinity` gives the plain reader. */
  readonly abridgeFrom?: number;
}

/** An object that began on an earlier line. */
interface OpenObject {
  text: string;
  depth: number;
  readonly column: number;
  readonly offset: number;
}

const OPENING_BRACE = 0x7b;
const OBJECT_START = /\{\s*(?:"|$)|^\s*\{/g;
/** What a line of indented JSON looks like, as against the stderr that can land between two of them. */
const INDENTED_JSON = /^\s*(?:["{}[\]]|(?:-?\d[\d.e+-]*|true|false|null),?\s*$)/;
const CI_TIMESTAMP = /^.{0,200}?\d\d:\d\d:\d\d(?:\.\d+)?Z?\]? /;

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function objectStart(line: string, from: number): number | undefined {
  OBJECT_START.lastIndex = from;
  const match = OBJECT_START.exec(line);
  return match ? line.indexOf('{', match.index) : undefined;
}

/** Where the object closes, or else its depth at the end of the line: NaN if the line ends inside a string. */
function follow(line: string, from: number, startDepth: number): { end?: number; depth: number } {
  let depth = startDepth;
  let inString = false;
  for (let at = from; at < line.length; at++) {
    const character = line[at];
    if (character === '"') inString = !inString;
    else if (inString) at += character === '\\' ? 1 : 0;
    else if (character === '{') depth++;
    else if (character === '}' && --depth === 0) return { end: at + 1, depth };
  }
  return { depth: inString ? Number.NaN : depth };
}

/** Finds the JSON objects in a stream of bytes: one to a line, in an array, indented, or among a CI system's text. */
export class RecordScanner {
  readonly lines: LineSplitter;
  readonly #sink: RecordSink;
  readonly #abridgeFrom: number | undefined;
  #open: OpenObject | undefined;

  constructor(sink: RecordSink, { offset = 0, abridgeFrom }: ScannerOptions = {}) {
    this.#sink = sink;
    this.#abridgeFrom = abridgeFrom;
    this.lines = new LineSplitter(
      { line: (bytes, at) => this.#line(bytes, at), overlong: (excerpt, at) => sink.damage(excerpt, at) },
      offset,
    );
  }

  get isMidRecord(): boolean {
    return this.#open !== undefined;
  }

  push(chunk: Buffer): void {
    this.lines.push(chunk);
  }

  /** No more bytes for now. A last line without its LF is read if it is whole, and otherwise waits. */
  pause(): void {
    const tail = this.lines.closedTail()?.toString();
    if (tail === undefined) return;
    const start = this.#open ? 0 : objectStart(tail, 0);
    if (start === undefined) return;
    const { end } = follow(tail, start, this.#open?.depth ?? 0);
    const isArray = /^\s*\[/.test(tail.slice(0, start)) && parse(tail.trim()) !== undefined;
    if (isArray || (end !== undefined && /^[\s\]]*$/.test(tail.slice(end)))) this.lines.finishLine();
  }

  /** No more bytes, ever. */
  end(): void {
    this.lines.finishLine();
    this.#abandon();
  }

  #line(bytes: Buffer, offset: number): void {
    if (bytes[0] === OPENING_BRACE) {
      const abridges = this.#abridgeFrom === undefined ? paysToAbridge(bytes) : bytes.length >= this.#abridgeFrom;
      const record = (abridges ? parseAbridged(bytes) : undefined) ?? parse(bytes.toString());
      if (record !== undefined) {
        this.#abandon();
        this.#sink.record(record, offset);
        return;
      }
    }
    this.#scan(bytes.toString().replace(/^\ufeff/, ''), offset);
  }

  #scan(line: string, offset: number): void {
    const rest = this.#open ? this.#continue(this.#open, line, offset) : 0;
    if (rest === undefined) return;
    const start = objectStart(line, rest);
    if (rest === 0 && !/^[\s[]*$/.test(line.slice(0, start))) this.#sink.text(line, offset);

    for (let at = start; at !== undefined; ) {
      const { end, depth } = follow(line, at, 0);
      const text = line.slice(at, end);
      if (end === undefined) {
        if (depth > 0 && /[{[,]\s*$/.test(text.slice(-200))) this.#open = { text, depth, column: at, offset };
        else this.#sink.damage(text, offset);
        return;
      }
      if (!this.#deliver(text, offset)) return;
      at = objectStart(line, end);
    }
  }

  /** Adds a line to the open object. Returns where in the line to go on scanning, if anywhere. */
  #continue(open: OpenObject, line: string, offset: number): number | undefined {
    if (line[open.column] === '{' && !/[":]/.test(line.slice(0, open.column).replace(CI_TIMESTAMP, ''))) {
      this.#abandon();
      return 0;
    }
    const start =
      INDENTED_JSON.test(line) && !/^\[\d/.test(line) ? 0 : (CI_TIMESTAMP.exec(line)?.[0].length ?? open.column);
    if (!INDENTED_JSON.test(line.slice(start))) return void this.#sink.text(line, offset);

    const { end, depth } = follow(line, start, open.depth);
    open.text += line.slice(start, end);
    open.depth = depth;
    if (end === undefined) {
      if (Number.isNaN(depth) || open.text.length > MAX_LINE_BYTES) this.#abandon();
      return undefined;
    }
    this.#open = undefined;
    this.#deliver(open.text, open.offset);
    return end;
  }

  #deliver(text: string, offset: number): boolean {
    const record = parse(text);
    if (record === undefined) this.#sink.damage(text, offset);
    else this.#sink.record(record, offset);
    return record !== undefined;
  }

  #abandon(): void {
    // A lone brace is a shell script's or a stack trace's, not a record's.
    if (this.#open?.text.includes('"')) this.#sink.damage(this.#open.text, this.#open.offset);
    this.#open = undefined;
  }
}
