// The one queue of all that is done to the terminal off the main thread. Node's own stream blocks for as long as a
// terminal is stalled, as after Ctrl-S or over a lost connection, and no rule could stop a job meanwhile.
import { writeFile } from 'node:fs';

let queue: Promise<unknown> = Promise.resolve();

/** Runs the action when no write is under way. */
export function afterTerminalWrites(action: () => unknown): void {
  queue = queue.then(action);
}

/** A terminal that has gone sends SIGHUP, so most writers need no `onError`. */
export function writeToTerminal(fd: number, data: string | Buffer, onError?: (error: Error) => void): void {
  afterTerminalWrites(() => new Promise((done) => writeFile(fd, data, (error) => done(error && onError?.(error)))));
}
