// Node's zlib unpacks in pieces only asynchronously, and files are read synchronously. Pako's `Inflate` class drops its
// last piece when it meets damage, so this uses pako's zlib interface.
import { ZStream, zlibInflate, zlibInflateInit2 } from 'pako';

const [Z_OK, Z_STREAM_END, Z_BUF_ERROR, Z_SYNC_FLUSH] = [0, 1, -5, 2] as const;
const GZIP_WINDOW_BITS = 16 + 15;
const PIECE_BYTES = 256 * 1024;
export const GZIP_MAGIC = Buffer.from([0x1f, 0x8b]);

export const isGzip = (opening: Buffer): boolean => opening[0] === GZIP_MAGIC[0] && opening[1] === GZIP_MAGIC[1];

/** Unpacks a gzip archive, or several joined end to end, a piece at a time. */
export class Gunzip {
  readonly #onData: (bytes: Buffer) => void;
  readonly #piece = Buffer.allocUnsafe(PIECE_BYTES);
  /** Undefined between archives. */
  #stream: ZStream | undefined;
  isDamaged = false;

  /** `bytes` is only valid during the call. */
  constructor(onData: (bytes: Buffer) => void) {
    this.#onData = onData;
  }

  /** Whether the bytes so far end where an archive does, with the right checksum. */
  get isWhole(): boolean {
    return this.#stream === undefined;
  }

  push(chunk: Buffer): void {
    for (let at = 0; at < chunk.length && !this.isDamaged; ) {
      const isPadding = this.isWhole && [0x00, 0x0a, 0x0d].includes(chunk[at] ?? 0);
      at = isPadding ? at + 1 : this.#unpack(chunk, at);
    }
  }

  /** Goes on to the end of the archive or of the chunk, and returns that place. */
  #unpack(chunk: Buffer, from: number): number {
    const stream = this.#stream ?? new ZStream();
    if (!this.#stream) zlibInflateInit2(stream, GZIP_WINDOW_BITS);
    Object.assign(stream, { input: chunk, next_in: from, avail_in: chunk.length - from });
    let status: number;
    do {
      Object.assign(stream, { output: this.#piece, next_out: 0, avail_out: PIECE_BYTES });
      status = zlibInflate(stream, Z_SYNC_FLUSH);
      this.#onData(this.#piece.subarray(0, stream.next_out));
    } while (status === Z_OK && stream.avail_out === 0);
    this.#stream = status === Z_STREAM_END ? undefined : stream;
    this.isDamaged = status !== Z_OK && status !== Z_STREAM_END && status !== Z_BUF_ERROR;
    return stream.next_in;
  }
}
