// The terminal as the screen of a job uses it: through the queue, so that a stalled one cannot hold up the rules.
import { PassThrough, Writable } from 'node:stream';
import { afterTerminalWrites, writeToTerminal } from '../terminal-queue.ts';

export class QueuedStdout extends Writable {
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
    writeToTerminal(process.stdout.fd, chunk);
    done();
  }
}

/** A change of mode blocks for as long as a write is under way, so it waits its turn too. */
export class QueuedKeyboard extends PassThrough {
  readonly isTTY = true;
  readonly #keyboard: NodeJS.ReadStream;

  constructor(keyboard: NodeJS.ReadStream) {
    super();
    this.#keyboard = keyboard;
    keyboard.on('error', (error) => this.destroy(error)).pipe(this);
  }

  setRawMode(isRaw: boolean): void {
    afterTerminalWrites(() => this.#keyboard.setRawMode(isRaw));
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    afterTerminalWrites(() => this.#keyboard.destroy());
    done(error);
  }
}
