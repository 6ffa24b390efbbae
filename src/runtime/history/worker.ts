// The entry of history's threads: one that helps to read, or the screen's.
import { parentPort, workerData } from 'node:worker_threads';
import { type BackgroundOrder, serveScreen } from './background-thread.ts';
import { type ReadOrder, takeTasks } from './pool.ts';

const order: ReadOrder | BackgroundOrder = workerData;

if (order.kind === 'read') for (const result of takeTasks(order)) parentPort?.postMessage(result);
else if (parentPort) serveScreen(order, parentPort);
