export const MAX_LINE_BYTES = 64 * 1024 * 1024;
const LF = 0x0a;
const EXCERPT_BYTES = 1024;

export interface LineSink {
  /** `bytes` is only valid during the call. */
  line(bytes: Buffer, offset: number): void;
  overlong(excerpt: string, offset: number): void;
}

/** Cuts a stream of bytes at each LF, and keeps an unfinished line until its end comes. */
export class LineSplitter {
  readonly #sink: LineSink;
  #pieces: Buffer[] = [];
  #pending = 0;
  #skipping = false;
  #finishedEarly = false;
  #lineStart: number;

  constructor(sink: LineSink, offset = 0) {
    this.#sink = sink;
    this.#lineStart = offset;
  }

  /** Where the first line that is not yet finished begins. */
  get lineStart(): number {
    return this.#lineStart;
  }

  /** Where the bytes that have been pushed end. */
  get length(): number {
    return this.#lineStart + this.#pending;
  }

  /** Whether the sink has been told of a line whose LF is still to come. */
  get isMidLine(): boolean {
    return this.#skipping || this.#finishedEarly;
  }

  /** How much of an unfinished line is being kept. */
  get heldBytes(): number {
    return this.#skipping ? 0 : this.#pending;
  }

  push(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(LF); end !== -1; end = chunk.indexOf(LF, start)) {
      if (this.#pending === 0 && end - start <= MAX_LINE_BYTES) {
        this.#sink.line(chunk.subarray(start, end), this.#lineStart);
        this.#lineStart += end - start + 1;
      } else {
        this.#keep(chunk.subarray(start, end));
        this.finishLine();
        this.#lineStart++;
      }
      this.#finishedEarly = false;
      start = end + 1;
    }
    if (start < chunk.length) this.#keep(chunk.subarray(start));
  }

  /** The unfinished line, if its last character could close a record. */
  closedTail(): Buffer | undefined {
    const closes = /[}\]]\s*$/.test(this.#pieces.at(-1)?.subarray(-16).toString() ?? '');
    return closes ? Buffer.concat(this.#pieces) : undefined;
  }

  /** Takes the unfinished line as whole. */
  finishLine(): void {
    if (this.#pieces.length > 0) this.#sink.line(Buffer.concat(this.#pieces), this.#lineStart);
    this.#lineStart += this.#pending;
    this.#pieces = [];
    this.#pending = 0;
    this.#skipping = false;
    this.#finishedEarly = true;
  }

  /** Gives up on the unfinished line, which is known to be too long. */
  skipLine(): void {
    this.#sink.overlong(Buffer.concat(this.#pieces, EXCERPT_BYTES).toString(), this.#lineStart);
    this.#pieces = [];
    this.#skipping = true;
  }

  #keep(piece: Buffer): void {
    this.#pending += piece.length;
    if (this.#skipping) return;
    this.#pieces.push(Buffer.from(piece));
    if (this.#pending > MAX_LINE_BYTES) this.skipLine();
  }
}
