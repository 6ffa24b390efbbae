import type { Worker } from 'node:worker_threads';
import { startWorker } from '../sources/working-folder.ts';

/** Reading makes much short-lived garbage, for which V8 would otherwise keep 48 MB in each thread. */
const YOUNG_HEAP_MB = 12;

/** worker.ts says which orders there are. */
export function startThread(order: { readonly kind: 'read' | 'background' }): Worker {
  return startWorker('history-worker.mjs', {
    workerData: order,
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
  });
}
