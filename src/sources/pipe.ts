import { constants, createReadStream, openSync, type Stats } from 'node:fs';
import type { Readable } from 'node:stream';
import { causeOf, InputError } from '../basics/errors.ts';
import type { Emit } from '../formats/events.ts';
import { RecordReader } from '../formats/records/reader.ts';
import { RecordScanner } from '../formats/scanner.ts';

/** A named pipe, a shell's `<(…)` or a device. */
export function openStream(path: string, stats: Stats): Readable {
  // macOS does not tell a poller when a named pipe's writer has gone.
  if (!stats.isFIFO() || process.platform !== 'linux') return createReadStream(path);
  try {
    // A blocking read would keep crewtop from exiting until the writer next wrote.
    const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    return new (process.getBuiltinModule('node:net').Socket)({ fd, readable: true, writable: false });
  } catch (error) {
    throw new InputError(`cannot read ${path}: ${causeOf(error)}`);
  }
}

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
      stream.on('end', close).on('error', close).on('close', close);
    });
  }
}
