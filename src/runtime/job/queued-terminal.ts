import { writeFile } from 'node:fs';
import { Writable } from 'node:stream';

type Terminal = NodeJS.WriteStream & { readonly fd: number };

/**
 * The terminal, written to off the main thread. Node's own stream blocks for as long as a terminal is stalled, as over a
 * lost connection, and no rule could stop the job meanwhile.
 */
export class QueuedTerminal extends Writable {
  readonly isTTY = true;
  readonly #terminal: Terminal;

  constructor(terminal: Terminal) {
    super();
    this.#terminal = terminal;
    terminal.on('resize', () => this.emit('resize'));
  }

  get columns(): number {
    return this.#terminal.columns;
  }

  get rows(): number {
    return this.#terminal.rows;
  }

  override _write(chunk: Buffer, _encoding: string, done: () => void): void {
    // A terminal that has gone sends SIGHUP, so a failed write needs no answer here.
    writeFile(this.#terminal.fd, chunk, () => done());
  }
}
