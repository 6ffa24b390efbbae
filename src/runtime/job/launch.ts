// Starts the command of a job.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, fstatSync } from 'node:fs';
import { attempt, causeOf, InputError } from '../../basics/errors.ts';
import { JobMark, MARK_DESCRIPTOR } from './job-mark.ts';
import { JobProcesses } from './job-processes.ts';

/** How the job's command ended: by its own exit code, or by a signal. */
export interface JobExit {
  readonly code: number | null;
  readonly signal: NodeJS.Signals | null;
}

export interface LaunchedJob {
  readonly processes: JobProcesses;
  readonly exited: Promise<JobExit>;
  /** On the wall clock, to tell the job's records from earlier ones. */
  readonly startedAt: number;
}

/** A terminal stays with crewtop, for its keys. */
function stdinOfJob(): 'inherit' | 'ignore' {
  const stats = attempt(() => fstatSync(0));
  if (!stats || stats.isCharacterDevice()) return 'ignore';
  // Creating `process.stdin`, as Ink does, makes the pipe non-blocking for the job too. Spawning undoes that, so it
  // has to happen first.
  void process.stdin;
  return 'inherit';
}

/** The job writes to the open file `log` itself, so nothing that happens to crewtop can cost the log a byte. */
export async function launchJob([program = '', ...args]: readonly string[], log: number): Promise<LaunchedJob> {
  const mark = new JobMark();
  const [processes, markFile, startedAt] = [new JobProcesses(mark.isOn), mark.openFile(), Date.now()];
  const stdio = [stdinOfJob(), log, log, ...Array(MARK_DESCRIPTOR - 3).fill('ignore'), markFile ?? 'ignore'];
  try {
    const child = spawn(program, args, { detached: true, stdio, env: { ...process.env, [mark.name]: '1' } });
    if (child.pid === undefined) throw (await once(child, 'error'))[0];
    processes.begin(child.pid);
    return { processes, startedAt, exited: once(child, 'exit').then(([code, signal]) => ({ code, signal })) };
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw new InputError(`cannot start ${program}: ${isMissing ? 'no such command' : causeOf(error)}`);
  } finally {
    if (markFile !== undefined) closeSync(markFile);
  }
}
