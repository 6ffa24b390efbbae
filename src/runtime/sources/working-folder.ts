import { realpathSync } from 'node:fs';
import type { Worker, WorkerOptions } from 'node:worker_threads';
import { builtFile } from '../../basics/built-files.ts';
import { attempt } from '../../basics/errors.ts';

/** Neither a thread nor Ink can start in a folder that has been deleted. Resolve relative paths before this. */
export function leaveDeletedFolder(): void {
  if (!attempt(() => realpathSync.native('.'))) process.chdir('/');
}

/** Starts one of the built bundles as a thread. */
export function startWorker(bundle: string, options: WorkerOptions): Worker {
  leaveDeletedFolder();
  // Loaded late: most runs start no thread.
  return new (process.getBuiltinModule('node:worker_threads').Worker)(builtFile(bundle), options);
}
