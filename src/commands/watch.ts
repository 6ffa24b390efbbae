import type { Readable } from 'node:stream';
import { InputError } from '../basics/errors.ts';
import { JobList } from '../monitor/job-list.ts';
import { LiveMonitor } from '../monitor/live.ts';
import { readRegistry } from '../sources/registry.ts';
import { parseTarget } from '../sources/target.ts';
import { monitorOptions } from './options.ts';
import { hasScreen, type ShowFlags, show, showBoard } from './show.ts';

/** A job whose reader has gone dies of a broken pipe, so the rest of its output is read and dropped. */
function drain(stream: Readable): void {
  if (stream.readableEnded) return;
  stream.removeAllListeners('data').resume();
  if (hasScreen()) console.error('crewtop: the job is still running. Waiting for it to end; Ctrl-C stops it.');
}

export async function watch(named: string | undefined, flags: ShowFlags): Promise<void> {
  if (named === '-' && process.stdin.isTTY) {
    throw new InputError('- reads a pipe: claude -p … --output-format stream-json --verbose 2>&1 | crewtop -');
  }
  const options = monitorOptions(flags);
  const target = parseTarget(named, options.home, readRegistry(options.home));
  try {
    await show(new LiveMonitor(target, options), flags);
  } finally {
    if (target.kind === 'pipe') drain(target.stream);
  }
}

export const watchJobs = (named: readonly string[], flags: ShowFlags): Promise<void> =>
  showBoard(new JobList(named, monitorOptions(flags)), flags);
