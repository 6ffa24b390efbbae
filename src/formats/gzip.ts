// Node's zlib unpacks in pieces only asynchronously, and files are read synchronously.
import { Inflate } from 'pako';

const Z_SYNC_FLUSH = 2;
export const GZIP_MAGIC = Buffer.from([0x1f, 0x8b]);

export const isGzip = (opening: Buffer): boolean => opening[0] === GZIP_MAGIC[0] && opening[1] === GZIP_MAGIC[1];

/** Unpacks a gzip archive, or several joined end to end, a piece at a time. */
export class Gunzip {
  readonly #onData: (bytes: Buffer) => void;
  #archive: Inflate | undefined;

  constructor(onData: (bytes: Buffer) => void) {
    this.#onData = onData;
  }

  /** Whether the bytes so far end where an archive does, with the right checksum. */
  get isWhole(): boolean {
    return this.#archive?.ended === true && !this.#archive.err;
  }

  push(chunk: Buffer): void {
    // Zeros after an archive are padding.
    if (!this.#archive || (this.isWhole && chunk[0])) {
      this.#archive = new Inflate();
      this.#archive.onData = ({ buffer, byteOffset, length }) => this.#onData(Buffer.from(buffer, byteOffset, length));
    }
    this.#archive.push(chunk, Z_SYNC_FLUSH);
  }
}
