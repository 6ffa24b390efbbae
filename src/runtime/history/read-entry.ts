// Reads one session's files into an entry.

import type { BookedTotal } from '../../analysis/money/books.ts';
import { readRun } from '../../analysis/session/run.ts';
import { type Evidence, SessionFacts } from '../../analysis/session/session-facts.ts';
import { isOver } from '../../analysis/session/status.ts';
import { Facts } from '../../analysis/summaries/facts.ts';
import { causeOf } from '../../basics/errors.ts';
import { sum } from '../../basics/lists.ts';
import type { CustomPrices } from '../../client/models/prices.ts';
import type { Event } from '../../client/records/events.ts';
import { TranscriptFiles } from '../sources/transcript-files.ts';
import { condensed, type Entry, figuresOf } from './entry.ts';
import { marksOfFiles, stillBeginAlike } from './file-marks.ts';
import { lastCopyIn, printOfOpening, withoutCopies } from './fork-copies.ts';
import { changeSinceFormat1 } from './format-1.ts';
import { type FileChange, withWhatWasLost } from './merge.ts';
import { placeAmong } from './merge-totals.ts';
import { overlapWith, printOfReply, printsOf } from './seen.ts';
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

function read(task: ReadTask, prices: CustomPrices): ReadResult {
  const { transcript, stored } = task;
  const facts = new SessionFacts();
  const files = new TranscriptFiles(transcript.path, facts.add, { depth: 'counts', stretchRecords: Infinity });
  files.elsewhere = transcript.folders;
  files.flatFiles = transcript.flatFiles;
  if (files.read(Infinity) !== (transcript.lacksMain ? 'missing' : 'current')) {
    return { fault: files.main.fault ?? 'it has just been moved or deleted' };
  }

  const { cutThreads } = files;
  const whole = { ...facts.evidence(files.sessionId, 'transcript'), cutThreads };
  const others = [...facts.sessions('transcript').values()].filter((other) => other !== whole.facts);
  const lastCopy = lastCopyIn(whole.facts, others, stored, task.countedElsewhere);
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
    seen: printsOf(evidence.facts, figures),
    opening: printOfOpening([whole.facts, ...others]),
    lastCopy: lastCopy ? printOfReply(lastCopy) : stored?.lastCopy,
    keptQuarters: [],
    keptGaps: [],
  };

  const tiers = run.prices.promptTiers;
  if (stored?.id !== fresh.id) return { ...fresh, books: { ...fresh.books, rows: condensed(fresh.books.rows, tiers) } };
  const overlap = overlapWith(stored, fresh, run, evidence.facts, others);
  return withWhatWasLost(fresh, stored, changeOf(transcript, stored, fresh), overlap, tiers);
}

/** Of `prices`, only the long-prompt thresholds matter: no sum runs across one. One bad session costs no other. */
export function readEntry(task: ReadTask, prices: CustomPrices): ReadResult {
  try {
    return read(task, prices);
  } catch (error) {
    return { fault: causeOf(error) };
  }
}
