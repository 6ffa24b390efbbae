import type { Readable } from 'node:stream';
import type { Emit } from '../formats/events.ts';
import { RecordReader } from '../formats/records/reader.ts';
import { RecordScanner } from '../formats/scanner.ts';

/** Reads a log as it comes down a pipe. */
export class PipeTail {
  readonly reader: RecordReader;
  /** Settles when the writer has closed the pipe. */
  readonly drained: Promise<void>;
  closed = false;
  hasContent = false;
  writtenAt = 0;
  onData: () => void = () => {};

  constructor(stream: Readable, emit: Emit) {
    this.reader = new RecordReader({ path: '' }, emit);
    const scanner = new RecordScanner(this.reader);
    stream.on('data', (chunk: Buffer) => {
      this.hasContent ||= /\S/.test(chunk.toString());
      this.writtenAt = Date.now();
      scanner.push(chunk);
      this.onData();
    });
    this.drained = new Promise((resolve) => {
      const close = () => {
        if (this.closed) return;
        this.closed = true;
        scanner.end();
        this.reader.settle();
        this.onData();
        resolve();
      };
      stream.on('end', close).on('error', close);
    });
  }
}
