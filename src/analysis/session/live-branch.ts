// `/rewind` deletes nothing. What it abandons was paid for, but is no longer in the conversation.
import { countWhile } from '../../basics/lists.ts';
import type { Mark, Place } from '../../client/records/events.ts';
import { ofType } from './marks.ts';

/** Tells whether a line of the main thread, whose marks these are, is on the branch that goes on. */
export function liveBranchOf(marks: readonly Mark[]): (place: Place) => boolean {
  const abandoned: Mark<'rewind'>[] = [];
  for (const rewind of ofType(marks, 'rewind').toReversed()) {
    // A rewind that was itself abandoned says nothing.
    if (rewind.seq <= (abandoned.at(-1)?.backTo ?? Infinity)) abandoned.push(rewind);
  }
  return ({ seq }) => seq >= (abandoned[countWhile(abandoned, ({ backTo }) => backTo >= seq)]?.seq ?? 0);
}
