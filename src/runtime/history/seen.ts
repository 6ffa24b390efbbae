// Recognises in a new reading what an entry has counted before. The fingerprints are part of the stored format.

import { groupOfOne, rowsOf, type UsageRow } from '../../analysis/money/books.ts';
import type { Run } from '../../analysis/session/run.ts';
import type { Facts } from '../../analysis/summaries/facts.ts';
import { unique } from '../../basics/lists.ts';
import { fingerprint } from '../../basics/plain.ts';
import { promptSize } from '../../client/models/tokens.ts';
import type { Reply } from '../../client/records/events.ts';
import { quarterOf } from './calendar.ts';
import type { Entry, Incident, SessionFigures } from './entry.ts';
import type { Overlap } from './merge.ts';

/** A relay repeats message ids. The number that the reader adds to one shifts with a cut, and the prompt's size does not. */
export const printOfReply = ({ id, usage }: Reply) =>
  fingerprint(`${id.replace(/[#@].*/, '')}:${promptSize((usage.passes?.[0] ?? usage).tokens)}`);
const printOfIncident = ({ kind, at }: Incident) => fingerprint(`${kind}:${at}`);
const printOfMiss = ({ at }: UsageRow) => fingerprint(`miss:${at}`);

export const repliesIn = (facts: Facts) => [...facts.byKind.reply.values()];

export const printsOf = (facts: Facts, { books, incidents }: SessionFigures): number[] =>
  unique([...repliesIn(facts).map(printOfReply), ...books.misses.map(printOfMiss), ...incidents.map(printOfIncident)]);

/** What the files still hold of all that the entry has counted. */
export function overlapWith(stored: Entry, fresh: Entry, run: Run, own: Facts, others: readonly Facts[]): Overlap {
  const seen = stored.seen && new Set(stored.seen);
  const wasSeen = <Item extends { readonly at: number }>(items: readonly Item[], printOf: (item: Item) => number) =>
    items.filter((item) => seen?.has(printOf(item)) ?? quarterOf(item.at) <= stored.lastAt);
  const rowsIn = (facts: Facts) =>
    wasSeen(repliesIn(facts), printOfReply).flatMap((reply) => {
      const spender = { role: 'main', agentId: run.threadOwners.get(reply.thread) } as const;
      return rowsOf(groupOfOne(reply), { spender, coveredBy: undefined, billedAs: reply.model });
    });
  // A consultation is timed by one of its reply's lines, and by another once that is cut away.
  const counted = wasSeen(repliesIn(own), printOfReply);
  const isInCountedReply = ({ kind, at }: Incident) =>
    kind === 'consultation' && counted.some((reply) => reply.at <= at && at <= reply.endedAt);
  return {
    replies: rowsIn(own),
    copies: others.flatMap(rowsIn),
    misses: wasSeen(fresh.books.misses, printOfMiss),
    incidents: unique([...wasSeen(fresh.incidents, printOfIncident), ...fresh.incidents.filter(isInCountedReply)]),
  };
}
