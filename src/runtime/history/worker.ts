// The entry of history's threads: one that helps to count, or the screen's.
import { parentPort, workerData } from 'node:worker_threads';
import { type Jobs, work } from './pool.ts';
import { runUpkeep, type UpkeepOrder } from './upkeep.ts';

const order: Jobs | UpkeepOrder = workerData;

if (order.kind === 'count') for (const result of work(order)) parentPort?.postMessage(result);
else if (parentPort) runUpkeep(order, parentPort);
