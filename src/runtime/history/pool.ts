// Reads many transcripts on every core. The calling thread works too, and each thread takes the next task by itself.
import { availableParallelism } from 'node:os';
import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { sum } from '../../basics/lists.ts';
import type { CustomPrices } from '../../client/models/prices.ts';
import { spareAddressSpace } from './address-space.ts';
import { type ReadResult, type ReadTask, readEntry } from './read-entry.ts';
import { startThread } from './thread.ts';

export interface ReadOrder {
  readonly kind: 'read';
  readonly tasks: readonly ReadTask[];
  readonly prices: CustomPrices;
  /** Shared by the threads: the index of the first task that none has taken. */
  readonly next: Int32Array;
}

export interface TaskResult {
  readonly index: number;
  readonly result: ReadResult;
}

/** A thread takes about as long to start and warm up as this takes to read. */
const BYTES_PER_THREAD = 40e6;

export function* takeTasks({ tasks, prices, next }: ReadOrder): Generator<TaskResult> {
  for (;;) {
    const index = Atomics.add(next, 0, 1);
    const task = tasks[index];
    if (!task) return;
    yield { index, result: readEntry(task, prices) };
  }
}

/** Hands over each result as it comes, in no fixed order. */
export async function readAll(
  unsorted: readonly ReadTask[],
  prices: CustomPrices,
  take: (task: ReadTask, result: ReadResult) => void,
  mostThreads = availableParallelism(),
): Promise<void> {
  // The largest first, so that no thread is left with a long task at the end.
  const tasks = unsorted.toSorted((a, b) => b.transcript.bytes - a.transcript.bytes);
  const order: ReadOrder = { kind: 'read', tasks, prices, next: new Int32Array(new SharedArrayBuffer(4)) };
  const left = new Map(tasks.entries());
  const receive = ({ index, result }: TaskResult) => {
    take(tasks[index] as ReadTask, result);
    left.delete(index);
  };

  const worthwhile = Math.floor(sum(tasks, ({ transcript }) => transcript.bytes) / BYTES_PER_THREAD);
  // Each thread reserves gigabytes, at moments that cannot be foreseen.
  const hasRoom = worthwhile > 1 && spareAddressSpace() === Infinity;
  const threads = hasRoom ? Math.min(mostThreads, tasks.length, worthwhile) : 1;
  const helpers = Array.from({ length: threads - 1 }, () => startHelper(order, receive));
  for (const done of takeTasks(order)) {
    receive(done);
    if (helpers.length > 0) await yieldToEvents();
  }
  await Promise.all(helpers);
  // What a helper took and did not finish, as when it ran out of memory.
  for (const task of left.values()) take(task, readEntry(task, prices));
}

function startHelper(order: ReadOrder, receive: (result: TaskResult) => void): Promise<unknown> {
  const helper = startThread(order);
  helper.on('message', receive).on('error', () => {});
  return new Promise((resolve) => helper.on('exit', resolve));
}
