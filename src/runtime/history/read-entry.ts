// Reads one session's files into an entry.

import { type BookedTotal, groupOfOne, rowsOf, type UsageRow } from '../../analysis/money/books.ts';
import { ofType } from '../../analysis/session/marks.ts';
import { type Run, readRun } from '../../analysis/session/run.ts';
import { type Evidence, SessionFacts } from '../../analysis/session/session-facts.ts';
import { isOver } from '../../analysis/session/status.ts';
import { Facts } from '../../analysis/summaries/facts.ts';
import { causeOf } from '../../basics/errors.ts';
import { maxBy, sum, unique } from '../../basics/lists.ts';
import { fingerprint } from '../../basics/plain.ts';
import type { CustomPrices } from '../../client/models/prices.ts';
import { promptSize } from '../../client/models/tokens.ts';
import { type Event, MAIN, type Reply } from '../../client/records/events.ts';
import { TranscriptFiles } from '../sources/transcript-files.ts';
import { quarterOf } from './calendar.ts';
import { condensed, type Entry, figuresOf, type Incident } from './entry.ts';
import { marksOfFiles, stillBeginAlike } from './file-marks.ts';
import { changeSinceFormat1 } from './format-1.ts';
import { type FileChange, type Overlap, withWhatWasLost } from './merge.ts';
import { placeAmong } from './merge-totals.ts';
import type { ListedTranscript } from './transcript-list.ts';

/** Any other build may read differently, so its entries are counted again while their transcripts exist. */
export const READER = process.env.CREWTOP_BUILD ?? 'source';

export interface ReadTask {
  readonly transcript: ListedTranscript;
  readonly stored: Entry | undefined;
  /** Fingerprints of replies that the entry of a related session counts. */
  readonly countedElsewhere?: ReadonlySet<number>;
}

export type ReadResult = Entry | { readonly fault: string };

// These fingerprints are part of the stored format.

/** A relay repeats message ids. The number that the reader adds to one shifts with a cut, and the prompt's size does not. */
const printOfReply = ({ id, usage }: Reply) =>
  fingerprint(`${id.replace(/[#@].*/, '')}:${promptSize((usage.passes?.[0] ?? usage).tokens)}`);
const printOfIncident = ({ kind, at }: Incident) => fingerprint(`${kind}:${at}`);
const printOfMiss = ({ at }: UsageRow) => fingerprint(`miss:${at}`);

const repliesIn = (facts: Facts) => [...facts.byKind.reply.values()];

/** A fork opens with copies of its parent's rows, which keep their ids and times. */
function openingOf(everySession: readonly Facts[]): number {
  const prompts = everySession.flatMap(({ byKind }) => ofType([...byKind.mark.values()], 'prompt'));
  const first = maxBy(prompts, ({ thread, seq }) => (thread === MAIN ? -seq : -Infinity));
  return first ? fingerprint(`${first.id}:${first.at}`) : 0;
}

/** Only the parent's transcript shows that unmarked rows are copies. Once that is gone, the store must. */
function lastCopyIn(own: Facts, others: readonly Facts[], { stored, countedElsewhere }: ReadTask): Reply | undefined {
  const isKnownCopy = (print: number) => print === stored?.lastCopy || countedElsewhere?.has(print);
  const unmarked =
    stored?.lastCopy || countedElsewhere ? repliesIn(own).filter((reply) => isKnownCopy(printOfReply(reply))) : [];
  return maxBy([...unmarked, ...others.flatMap(repliesIn)], ({ endedAt }) => endedAt);
}

function withoutCopies(evidence: Evidence, lastCopy: Reply): Evidence {
  if (evidence.facts.byKind.reply.get(lastCopy.id) !== lastCopy) return evidence;
  const isCopy = ({ kind, thread, at }: Event) =>
    kind !== 'extent' && thread === MAIN && at > 0 && at <= lastCopy.endedAt;
  return { ...evidence, isFork: true, facts: new Facts(evidence.facts.events.filter((event) => !isCopy(event))) };
}

/** Whether the store knows of work on the main thread after this total. */
function wentOnAfter(total: BookedTotal | undefined, { books }: Entry): boolean {
  const place = total ? placeAmong(books.totals, total) : -1;
  return place >= 0 && books.rows.some(({ role, coveredBy = Infinity }) => role === 'main' && coveredBy > place);
}

/** A total at the end of a transcript is taken to include all later replies of subagents, but not at a cut end. */
function withTotalsClosed(evidence: Evidence): Evidence {
  const closed = (event: Event) => (event.kind === 'total' ? { ...event, until: event.until ?? event.at } : event);
  return { ...evidence, facts: new Facts(evidence.facts.events.map(closed)) };
}

function changeOf({ files, bytes }: ListedTranscript, stored: Entry, fresh: Entry): FileChange {
  if (!stored.files) return changeSinceFormat1(stored, fresh, bytes);
  if (!stillBeginAlike(files, stored.files)) return 'altered';
  const hasGrown = sum(files, ({ size }) => size) > sum(stored.files, ([, size]) => size);
  // The same reader is asked again only if a file has changed. If none has grown, one may have been edited in place.
  return hasGrown || stored.reader !== READER ? 'grown' : 'unknown';
}

/** What the files still hold of all that the entry has counted. */
function overlapWith(stored: Entry, fresh: Entry, run: Run, own: Facts, others: readonly Facts[]): Overlap {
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

function read(task: ReadTask, prices: CustomPrices): ReadResult {
  const { transcript, stored } = task;
  const facts = new SessionFacts();
  const files = new TranscriptFiles(transcript.path, facts.add, { skipsEffects: true, skipsInputs: true });
  files.elsewhere = transcript.folders;
  files.flatFiles = transcript.flatFiles;
  if (files.read(Infinity) !== (transcript.lacksMain ? 'missing' : 'current')) {
    return { fault: files.main.fault ?? 'it has just been moved or deleted' };
  }

  const { cutThreads } = files;
  const whole = { ...facts.evidence(files.sessionId, 'transcript'), cutThreads };
  const others = [...facts.sessions('transcript').values()].filter((other) => other !== whole.facts);
  const lastCopy = lastCopyIn(whole.facts, others, task);
  const evidence = lastCopy ? withoutCopies(whole, lastCopy) : whole;
  const surroundings = { now: Date.now(), presence: { kind: 'unknown' }, prices } as const;
  let run = readRun(evidence, surroundings);
  if (stored && wentOnAfter(run.books.totals.at(-1), stored)) run = readRun(withTotalsClosed(evidence), surroundings);
  const figures = figuresOf(run);
  const fresh: Entry = {
    ...figures,
    id: run.session.id ?? transcript.name,
    // Half a line turns into a lost record once the session is over, with no change to its file.
    stamp: cutThreads.length > 0 && !isOver(run.session.status) ? '' : transcript.stamp,
    reader: READER,
    files: marksOfFiles(transcript.files),
    seen: unique([
      ...repliesIn(evidence.facts).map(printOfReply),
      ...run.books.misses.map(printOfMiss),
      ...figures.incidents.map(printOfIncident),
    ]),
    opening: openingOf([whole.facts, ...others]),
    lastCopy: lastCopy ? printOfReply(lastCopy) : stored?.lastCopy,
    keptQuarters: [],
    keptGaps: [],
  };

  const entry =
    stored?.id === fresh.id
      ? withWhatWasLost(
          fresh,
          stored,
          changeOf(transcript, stored, fresh),
          overlapWith(stored, fresh, run, evidence.facts, others),
        )
      : fresh;
  return { ...entry, books: { ...entry.books, rows: condensed(entry.books.rows, run.prices.promptTiers) } };
}

/** Of `prices`, only the long-prompt thresholds matter: no sum runs across one. One bad session costs no other. */
export function readEntry(task: ReadTask, prices: CustomPrices): ReadResult {
  try {
    return read(task, prices);
  } catch (error) {
    return { fault: causeOf(error) };
  }
}
