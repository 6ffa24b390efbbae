// A session's summaries as plain data, file by file, and the way back into its facts.

import { type Facts, isBulk } from '../../analysis/summaries/facts.ts';
import { type SummarisedStretch, summariserOf } from '../../analysis/summaries/summariser.ts';
import { groupBy, unique } from '../../basics/lists.ts';
import { fingerprint } from '../../basics/plain.ts';
import type { Event, Stretch } from '../../client/records/events.ts';

interface SavedThread extends Omit<SummarisedStretch, 'stretch'> {
  /** The fingerprints of its replies' and calls' ids. */
  readonly ids: readonly number[];
  readonly isShared: boolean;
}

export interface SavedStretch {
  /** Its file's place among the saved files, or -1 for the facts that belong to no stretch. */
  readonly file: number;
  readonly index: number;
  readonly threads: readonly SavedThread[];
  /** The facts that are few, and are read whole. */
  readonly facts: readonly Event[];
}

export function saveStretches(facts: Facts, paths: readonly string[]): SavedStretch[] {
  const files = new Map(paths.map((path, place) => [path, place]));
  const summarised = groupBy(summariserOf(facts).entries, ({ stretch }) => stretch);
  const few = groupBy(
    facts.events.filter((event) => !isBulk(event)),
    ({ stretch }) => stretch,
  );
  return unique([...summarised.keys(), ...few.keys()]).map((stretch) => ({
    file: files.get(stretch?.path ?? '') ?? -1,
    index: stretch?.index ?? 0,
    threads: (summarised.get(stretch) ?? []).map(({ stretchFacts, detail, stretch: _, ...summarised }) => ({
      ids: stretchFacts ? unique([...stretchFacts.events].filter(isBulk).map(({ id }) => fingerprint(id))) : [],
      isShared: stretchFacts?.isShared ?? false,
      // One that was restored has the two fields above already.
      ...summarised,
    })),
    facts: few.get(stretch) ?? [],
  }));
}

/** Each event points to its stretch, and a saved one need not. No line says what fills the context, and that is bulky. */
const UNSAVED = new Set(['stretch', 'growth', 'resultsAfter']);

export const checkpointJson = (value: object): string =>
  JSON.stringify(value, (key, item) => (UNSAVED.has(key) ? undefined : item));

/** Returns a test of whether a later event tells of a reply or a call that is already summed up. */
export function restoreStretches(
  facts: Facts,
  saved: readonly SavedStretch[],
  paths: readonly string[],
): (event: Event) => boolean {
  const summariser = summariserOf(facts);
  const ids = new Set<number>();
  for (const { file, index, threads, facts: few } of saved) {
    const path = paths[file];
    const stretch: Stretch | undefined = path === undefined ? undefined : { path, index };
    for (const event of few) facts.restore(Object.assign(event, { stretch }));
    for (const thread of threads) {
      summariser.restore(Object.assign(thread, { stretch }));
      for (const id of thread.ids) ids.add(id);
    }
  }
  return (event) => isBulk(event) && ids.has(fingerprint(event.id));
}
