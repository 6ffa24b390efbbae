import type { Readable } from 'node:stream';
import { causeOf } from '../../basics/errors.ts';
import { RecordScanner } from '../../client/parsing/scanner.ts';
import type { Emit } from '../../client/records/events.ts';
import { RecordReader } from '../../client/records/reader.ts';
import { SNIFF_BYTES } from './scan.ts';

/** Reads a log as it comes down a pipe. */
export class PipeTail {
  readonly reader: RecordReader;
  /** Settles when the writer has closed the pipe, or when it is plain that no record will come. */
  readonly drained: Promise<void>;
  closed = false;
  hasContent = false;
  /** Why no record could be read, where there is more to say than that there was none. */
  fault: string | undefined;
  writtenAt = 0;
  onData: () => void = () => {};

  constructor(stream: Readable, emit: Emit) {
    this.reader = new RecordReader({ path: '' }, emit);
    const scanner = new RecordScanner(this.reader);
    this.drained = new Promise((resolve) => {
      const close = (cause?: string) => {
        if (this.closed) return;
        this.closed = true;
        stream.off('data', read);
        scanner.end();
        this.reader.settle();
        if (!this.reader.state.origin) this.fault = scanner.obstacle ?? cause;
        this.onData();
        resolve();
      };
      const read = (chunk: Buffer) => {
        this.hasContent ||= /\S/.test(chunk.toString());
        this.writtenAt = Date.now();
        scanner.push(chunk);
        if (this.reader.state.origin || scanner.lines.length <= SNIFF_BYTES) this.onData();
        else close('it has no record in its first 80 MB');
      };
      stream.on('data', read).on('error', (error) => close(causeOf(error)));
      stream.on('end', () => close()).on('close', () => close());
    });
  }
}
