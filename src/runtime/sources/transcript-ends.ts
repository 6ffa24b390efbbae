// Reads the two ends of a transcript, to tell what it is without reading it all.

import { promptAsTitle, titleOf } from '../../analysis/session/title.ts';
import { attempt } from '../../basics/errors.ts';
import { readContinuedIn } from '../../client/records/continued-in.ts';
import { type Emit, MAIN, type Mark } from '../../client/records/events.ts';
import { RecordReader } from '../../client/records/reader.ts';
import { withFile } from './files.ts';
import { SNIFF_BYTES, scan, scannerFor } from './scan.ts';

export interface TranscriptEnds {
  sessionId?: string;
  /** Where it began. */
  cwd?: string;
  latestCwd?: string;
  version?: string;
  startedAt: number;
  updatedAt: number;
  title?: string;
  /** The first words of its first prompt. */
  opening?: string;
  /** Whether `/clear` began it. */
  followsClear: boolean;
  /** When its first prompt was sent, or 0. */
  promptedAt: number;
  /** The background job that it went on in, unless it has been prompted again since. */
  continuedIn?: string;
}

/** How far the first prompt is looked for. */
const HEAD_BYTES = 256 * 1024;
/** The last lines may be long, or have no time, so more and more of the end is read. */
const TAIL_BYTES = [16, 64, 256, 1024, 4096].map((kilobytes) => kilobytes * 1024);

/** Without `size`, only the start is read. */
export function readTranscriptEnds(path: string, size = 0): TranscriptEnds {
  const seen: TranscriptEnds = { startedAt: 0, updatedAt: 0, promptedAt: 0, followsClear: false };
  const titles: Mark<'title'>[] = [];
  let isAtStart = true;
  let timedRecords = 0;

  const note: Emit = (_, sessionId, event) => {
    seen.sessionId = sessionId;
    if (event.kind === 'extent') {
      seen.cwd ??= event.cwd;
      if (event.thread === MAIN) seen.latestCwd = event.cwd ?? seen.latestCwd;
      seen.version ??= event.version;
      seen.startedAt ||= event.at;
      seen.updatedAt = Math.max(seen.updatedAt, event.at);
      timedRecords++;
    }
    if (event.kind !== 'mark' || event.thread !== MAIN) return;
    if (event.type === 'title') titles.push(event);
    if (event.type === 'prompt' && !event.automatic) seen.continuedIn = undefined;
    if (!isAtStart || seen.opening) return;
    if (event.type === 'command' && event.name === 'clear') seen.followsClear = true;
    if (event.type === 'prompt' && event.text)
      Object.assign(seen, { opening: promptAsTitle(event), promptedAt: event.at });
  };
  const scanner = () => {
    const reader = new RecordReader({ path, depth: 'counts' }, note);
    return scannerFor((raw, offset) => {
      reader.record(raw, offset);
      seen.continuedIn = readContinuedIn(raw) ?? seen.continuedIn;
    });
  };
  const hasHead = (read: number) =>
    seen.cwd === undefined ? read > SNIFF_BYTES : size === 0 || seen.opening !== undefined || read >= HEAD_BYTES;

  attempt(() =>
    withFile(path, (file) => {
      if (scan(file, scanner(), 0, (read) => hasHead(read) && read < (size || Infinity)) || size === 0) return;
      isAtStart = false;
      seen.continuedIn = undefined;
      timedRecords = 0;
      for (const back of TAIL_BYTES) {
        scan(file, scanner(), Math.max(0, size - back), () => false);
        if (timedRecords > 0 || back >= size) break;
      }
    }),
  );
  return { ...seen, title: titleOf(titles) };
}

const cache = new Map<string, { readonly size: number; readonly ends: TranscriptEnds }>();

/** For files that are asked about at every poll, and seldom change. */
export function cachedEndsOf({ path, size }: { readonly path: string; readonly size: number }): TranscriptEnds {
  const known = cache.get(path);
  if (known?.size === size) return known.ends;
  const ends = readTranscriptEnds(path, size);
  cache.set(path, { size, ends });
  return ends;
}
