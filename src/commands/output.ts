// Everything that crewtop prints outside the screen leaves through here, so none of it can carry a command. Secrets are
// masked once more, for text that is no conversation's: a rule, a commit's subject, an argument.
import { fstatSync, writeFileSync } from 'node:fs';
import { attempt, causeOf } from '../basics/errors.ts';
import { outputLine, plainJson } from '../basics/plain.ts';
import { afterTerminalWrites, writeToTerminal } from '../runtime/terminal-queue.ts';
import { errorText } from './error-text.ts';

/** Not 1, which would tell a pipeline that a guard rule is broken. */
export const EXIT_FAILED = 2;

const [STDOUT, STDERR] = [1, 2];
const closeListeners: (() => void)[] = [];
let isClosed = false;

/** A reader that has gone, as `head` does, is no fault of ours. Any other failure is told, and is exit 2. */
function stdoutFailed(error: NodeJS.ErrnoException): void {
  if (isClosed) return;
  isClosed = true;
  const hasGone =
    ['EPIPE', 'ECONNRESET'].includes(error.code ?? '') || (error.code === 'EIO' && !statsOf(STDOUT)?.isFile());
  if (!hasGone) {
    printRemark(`cannot write the output: ${causeOf(error)}`);
    // A verdict that is reached later must not replace this.
    process.on('exit', () => {
      process.exitCode = EXIT_FAILED;
    });
  }
  for (const listener of closeListeners) listener();
}

const statsOf = (fd: number) => attempt(() => fstatSync(fd));

function streamOf(fd: number): NodeJS.WriteStream {
  const [stream, failed] = fd === STDOUT ? [process.stdout, stdoutFailed] : [process.stderr, ignore];
  if (!stream.listeners('error').includes(failed)) stream.on('error', failed);
  return stream;
}

function ignore(): void {}

function write(fd: number, text: string): void {
  const failed = fd === STDOUT ? stdoutFailed : ignore;
  if (statsOf(fd)?.isFile()) {
    // Node's own stream takes a short write for a whole one, which hides a disk that fills up.
    try {
      writeFileSync(fd, text);
    } catch (error) {
      failed(error as NodeJS.ErrnoException);
    }
  } else if (streamOf(fd).isTTY) {
    writeToTerminal(fd, text, failed);
  } else {
    streamOf(fd).write(text);
  }
}

/** Calls the listener when nothing more can be printed, for whatever reason. */
export function onClosedOutput(listener: () => void): void {
  streamOf(STDOUT);
  if (isClosed) listener();
  else closeListeners.push(listener);
}

/** Await this before `process.exit`, or before the screen opens. */
export const printed = (): Promise<void> => new Promise((done) => afterTerminalWrites(done));

const asText = (lines: readonly string[]) => `${lines.map(outputLine).join('\n')}\n`;

export const printLines = (lines: readonly string[]): void => write(STDOUT, asText(lines));

/** An indent of 0 puts the value on one line. */
export const printJson = (value: unknown, indent?: number): void => write(STDOUT, `${plainJson(value, indent)}\n`);

/** On stderr, with paths hidden under `--redact`. */
export const printError = (lines: readonly string[]): void => write(STDERR, asText(lines.map(errorText)));

/** One line on stderr, in crewtop's name. */
export const printRemark = (text: string): void => write(STDERR, asText([`crewtop: ${errorText(text)}`]));
