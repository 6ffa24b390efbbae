// Opens pipes, and sees that the job that writes to one is never blocked or cut off by crewtop.
import { constants, createReadStream, fstatSync, openSync, type Stats } from 'node:fs';
import type { Readable } from 'node:stream';
import { attempt, causeOf, InputError } from '../../basics/errors.ts';
import { isDevice, statOf } from './files.ts';
import { startWorker } from './working-folder.ts';

const STDIN = 0;
const pipes = new Set<Readable>();
const others = new Set<Readable>();
let stdin: Readable | undefined;

const statsOf = (fd: number) => attempt(() => fstatSync(fd));
const isPipe = (stats: Stats | undefined) => stats !== undefined && (stats.isFIFO() || stats.isSocket());

/** A write to a stalled terminal holds up the main thread, so beside a terminal the pipe is read by another. */
function readPipe(fd: number): Readable {
  if (!process.stdout.isTTY && !process.stderr.isTTY) {
    const { Socket } = process.getBuiltinModule('node:net');
    return fd === STDIN ? process.stdin : new Socket({ fd, readable: true, writable: false });
  }
  const worker = startWorker('pipe-worker.mjs', { workerData: fd, stdout: true });
  worker.on('error', (error) => worker.stdout.destroy(error));
  return worker.stdout;
}

function remember(stream: Readable, stats: Stats | undefined): Readable {
  (isPipe(stats) ? pipes : others).add(stream);
  return stream;
}

/** What the target `-` reads. */
export function openStdin(): Readable {
  const stats = statsOf(STDIN);
  stdin ??= remember(isPipe(stats) ? readPipe(STDIN) : process.stdin, stats);
  return stdin;
}

/** A named pipe, a shell's `<(…)`, or `/dev/null`. */
export function openStream(path: string, stats: Stats): Readable {
  if (isDevice(stats) && stats.rdev !== statOf('/dev/null')?.rdev) {
    throw new InputError(`cannot read ${path}: it is a device, not a file or a pipe`);
  }
  if (path === '/dev/stdin') return openStdin();
  // macOS does not tell a poller when a named pipe's writer has gone.
  if (!stats.isFIFO() || process.platform !== 'linux') return remember(createReadStream(path), stats);
  try {
    // A blocking read would keep crewtop from exiting until the writer next wrote.
    return remember(readPipe(openSync(path, constants.O_RDONLY | constants.O_NONBLOCK)), stats);
  } catch (error) {
    throw new InputError(`cannot read ${path}: ${causeOf(error)}`);
  }
}

/**
 * A job whose reader has gone dies of a broken pipe, so the rest of each pipe is read and dropped. With `stdinToo`, that
 * goes for a pipe on stdin that was never opened. Settles when their writers have closed them all.
 */
export async function drainPipes(stdinToo: boolean): Promise<void> {
  if (stdinToo && isPipe(statsOf(STDIN))) openStdin();
  for (const stream of others) stream.removeAllListeners('data').destroy();
  const open = [...pipes].filter((pipe) => !pipe.readableEnded && !pipe.destroyed);
  const drain = (pipe: Readable) =>
    new Promise((done) => pipe.removeAllListeners('data').on('end', done).on('error', done).resume());
  await Promise.all(open.map(drain));
}
