// Counts many transcripts on every core. The calling thread works too, and each thread takes the next job by itself.
import { availableParallelism } from 'node:os';
import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { sum } from '../../basics/lists.ts';
import type { CustomPrices } from '../../client/models/prices.ts';
import { type Counted, countTranscript } from './read-entry.ts';
import { startThread } from './thread.ts';
import type { ListedTranscript } from './transcript-list.ts';

export interface Jobs {
  readonly kind: 'count';
  readonly transcripts: readonly ListedTranscript[];
  readonly prices: CustomPrices;
  /** Shared by the threads: the index of the first transcript that none has taken. */
  readonly next: Int32Array;
}

export interface Result {
  readonly index: number;
  readonly counted: Counted;
}

/** A thread takes about as long to start and warm up as this takes to read. */
const BYTES_PER_THREAD = 40e6;

export function* work({ transcripts, prices, next }: Jobs): Generator<Result> {
  for (;;) {
    const index = Atomics.add(next, 0, 1);
    const transcript = transcripts[index];
    if (!transcript) return;
    yield { index, counted: countTranscript(transcript, prices) };
  }
}

/** Hands over each result as it comes, in no fixed order. */
export async function countAll(
  unsorted: readonly ListedTranscript[],
  prices: CustomPrices,
  take: (transcript: ListedTranscript, counted: Counted) => void,
  mostThreads = availableParallelism(),
): Promise<void> {
  // The largest first, so that no thread is left with a long job at the end.
  const transcripts = unsorted.toSorted((a, b) => b.bytes - a.bytes);
  const jobs: Jobs = { kind: 'count', transcripts, prices, next: new Int32Array(new SharedArrayBuffer(4)) };
  const left = new Map(transcripts.entries());
  const receive = ({ index, counted }: Result) => {
    take(transcripts[index] as ListedTranscript, counted);
    left.delete(index);
  };

  const worthwhile = Math.floor(sum(transcripts, ({ bytes }) => bytes) / BYTES_PER_THREAD);
  const threads = Math.min(mostThreads, transcripts.length, worthwhile);
  const helpers = Array.from({ length: threads - 1 }, () => startHelper(jobs, receive));
  for (const result of work(jobs)) {
    receive(result);
    if (helpers.length > 0) await yieldToEvents();
  }
  await Promise.all(helpers);
  // What a helper took and did not finish, as when it ran out of memory.
  for (const transcript of left.values()) take(transcript, countTranscript(transcript, prices));
}

function startHelper(jobs: Jobs, receive: (result: Result) => void): Promise<unknown> {
  const helper = startThread(jobs);
  helper.on('message', receive).on('error', () => {});
  return new Promise((resolve) => helper.on('exit', resolve));
}
