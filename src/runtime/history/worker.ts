// The entry of history's threads: one that helps to count, or the screen's.
import { parentPort, workerData } from 'node:worker_threads';
import { type BackgroundOrder, serveScreen } from './background-thread.ts';
import { type Jobs, work } from './pool.ts';

const order: Jobs | BackgroundOrder = workerData;

if (order.kind === 'count') for (const result of work(order)) parentPort?.postMessage(result);
else if (parentPort) serveScreen(order, parentPort);
