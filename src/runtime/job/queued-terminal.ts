import { writeFile } from 'node:fs';
import { Writable } from 'node:stream';

/**
 * The terminal, written to off the main thread. `process.stdout` blocks for as long as a terminal is stalled, as over a
 * lost connection, and no rule could stop the job meanwhile.
 */
export class QueuedTerminal extends Writable {
  readonly isTTY = true;

  constructor() {
    super();
    process.stdout.on('resize', () => this.emit('resize'));
  }

  get columns(): number {
    return process.stdout.columns;
  }

  get rows(): number {
    return process.stdout.rows;
  }

  override _write(chunk: Buffer, _encoding: string, done: () => void): void {
    // A terminal that has gone sends SIGHUP, so a failed write needs no answer here.
    writeFile(process.stdout.fd, chunk, () => done());
  }
}
