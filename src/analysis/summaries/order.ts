// Within one file the order of the lines is the order of events. Times only order different files.
import { byText, groupBy } from '../../basics/lists.ts';
import { bySeq, byThread, MAIN, type Place, type Total } from '../../client/records/events.ts';

/** Merges lists by time without changing the order within any. At equal times the lower line number comes first. */
export function interleave<Item>(
  lists: Iterable<readonly Item[]>,
  placeOf: (item: Item) => Omit<Place, 'thread'>,
): Item[] {
  const timed: { item: Item; at: number; seq: number }[] = [];
  for (const list of lists) {
    let at = 0;
    let seq = 0;
    for (const item of list) {
      const place = placeOf(item);
      at = Math.max(at, place.at);
      seq = Math.max(seq, place.seq);
      timed.push({ item, at, seq });
    }
  }
  return timed.sort((a, b) => a.at - b.at || a.seq - b.seq).map(({ item }) => item);
}

/** The same order whichever file was read first. */
export function inOrder<Item extends Place & { readonly id: string }>(items: Iterable<Item>): Item[] {
  const threads = [...groupBy(items, ({ thread }) => thread)].sort(([a], [b]) => byThread(a, b));
  const lists = threads.map(([, own]) => own.sort((a, b) => bySeq(a, b) || byText(a.id, b.id)));
  return lists.length === 1 ? (lists[0] ?? []) : interleave(lists, (item) => item);
}

/** Whether the client's total includes what happened at this place. */
export function covers(total: Total | undefined, { thread, at, seq }: Place): boolean {
  // The total that a resumed run started from covers nothing of that run.
  if (!total || total.until === 0) return false;
  if (total.inLog || thread === MAIN) return seq < total.seq;
  // A `cost-state` has no time of its own, so it reaches to the main transcript's next timed row.
  return at <= total.at || (!total.result && at < (total.until ?? Infinity));
}
