// Copies a pipe to this thread's stdout, and goes on reading it while the main thread is held up.
import { Socket } from 'node:net';
import { PassThrough } from 'node:stream';
import { workerData as fd } from 'node:worker_threads';

const BACKLOG_BYTES = 128 * 1024 * 1024;

new Socket({ fd, readable: true, writable: false })
  .pipe(new PassThrough({ writableHighWaterMark: BACKLOG_BYTES }))
  .pipe(process.stdout);
