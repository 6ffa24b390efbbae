// Where each turn begins on the main thread.

import { MAIN, type Mark, type Place, type Total } from '../../client/records/events.ts';
import { initsIn, ofType } from '../session/marks.ts';
import type { ReplyGroup } from '../summaries/reply-groups.ts';

export interface TurnStart extends Place {
  /** Absent where the input does not record it. */
  readonly prompt?: Mark<'prompt'>;
}

interface MainThread {
  readonly marks: readonly Mark[];
  readonly results: readonly Total[];
  readonly work: readonly ReplyGroup[];
  /** Whether any thread has replied. */
  readonly hasReplies: boolean;
}

/** A log that does not echo its prompts has a turn for each result, and one more for any replies after the last. */
function startsOfLog({ marks, results, work, hasReplies }: MainThread): TurnStart[] {
  const inits = initsIn(marks);
  const last = results.at(-1);
  const isOpen = last ? (work.at(-1)?.first.seq ?? 0) > last.seq : hasReplies || inits.length > 0;
  const count = results.length + Number(isOpen);
  // A result waits for background agents, so later turns may come before it. Each has an `init` of its own.
  const places = inits.length === count ? inits : [{ at: 0, seq: 0 }, ...results].slice(0, count);
  return places.map(({ at, seq }) => ({ thread: MAIN, at, seq }));
}

export function turnStartsOf(main: MainThread): TurnStart[] {
  // A fork may mark only the replies that it copied, and not the prompts before them.
  const copiedUpTo = ofType(main.marks, 'copied-reply').at(-1)?.seq ?? 0;
  const prompts = ofType(main.marks, 'prompt').filter(({ automatic, seq }) => !automatic && seq > copiedUpTo);
  if (prompts.length === 0) return startsOfLog(main);
  return prompts.map((prompt) => ({ thread: MAIN, at: prompt.at, seq: prompt.seq, prompt }));
}
