// Reads one session's files into an entry.

import { readRun } from '../../analysis/session/run.ts';
import { SessionFacts } from '../../analysis/session/session-facts.ts';
import { isOver } from '../../analysis/session/status.ts';
import { causeOf } from '../../basics/errors.ts';
import { type CustomPrices, PriceList } from '../../client/models/prices.ts';
import { TranscriptFiles } from '../sources/transcript-files.ts';
import { condensed, type Entry, figuresOf, type SessionFigures } from './entry.ts';
import type { ListedTranscript } from './transcript-list.ts';

/** Any other build may read differently, so its entries are counted again while their transcripts exist. */
export const READER = process.env.CREWTOP_BUILD ?? 'source';

export type Counted = Entry | { readonly fault: string };

function count(
  { name, path, lacksMain, folders, flatFiles, agentIds, stamp }: ListedTranscript,
  prices: CustomPrices,
): Counted {
  const fold = new SessionFacts();
  const files = new TranscriptFiles(path, fold.add, { skipsEffects: true });
  files.elsewhere = folders;
  files.flatFiles = flatFiles;
  if (files.read(Infinity) !== (lacksMain ? 'missing' : 'current')) {
    return { fault: files.main.fault ?? 'it has just been moved or deleted' };
  }

  const { cutThreads } = files;
  const evidence = { ...fold.evidence(files.sessionId, 'transcript'), cutThreads };
  const run = readRun(evidence, { now: Date.now(), presence: { kind: 'unknown' }, prices });
  const rows = condensed(run.books.rows, run.prices.promptTiers);
  const wasRead = (id: string) => !cutThreads.includes(id) || rows.some(({ agentId }) => agentId === id);
  return {
    ...figuresOf(run),
    id: run.session.id ?? name,
    books: { ...run.books, rows },
    // Half a line turns into a lost record once the session is over, with no change to its file.
    stamp: cutThreads.length > 0 && !isOver(run.session.status) ? '' : stamp,
    reader: READER,
    agentFiles: agentIds.filter(wasRead),
  };
}

/** The entry of a session that the screen has read. Its files may have grown since, so it has no stamp. */
export const entryOfWatched = (
  figures: SessionFigures,
  { agentIds }: ListedTranscript,
  prices: CustomPrices,
): Entry => ({
  ...figures,
  books: { ...figures.books, rows: condensed(figures.books.rows, PriceList.of(prices, undefined).promptTiers) },
  stamp: '',
  reader: READER,
  agentFiles: agentIds,
});

/** Of `prices`, only the long-prompt thresholds matter: no sum runs across one. One bad session costs no other. */
export function countTranscript(transcript: ListedTranscript, prices: CustomPrices): Counted {
  try {
    return count(transcript, prices);
  } catch (error) {
    return { fault: causeOf(error) };
  }
}
