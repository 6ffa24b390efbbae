// Reads the two ends of a transcript, to tell what it is without reading it all.

import { titleOf } from '../../analysis/session/title.ts';
import { attempt } from '../../basics/errors.ts';
import { RecordScanner } from '../../client/parsing/scanner.ts';
import { type Emit, MAIN, type Mark } from '../../client/records/events.ts';
import { RecordReader } from '../../client/records/reader.ts';
import { SNIFF_BYTES, scan } from './file-kind.ts';
import { withFile } from './files.ts';

export interface TranscriptEnds {
  sessionId?: string;
  cwd?: string;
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
      seen.version ??= event.version;
      seen.startedAt ||= event.at;
      seen.updatedAt = Math.max(seen.updatedAt, event.at);
      timedRecords++;
    }
    if (event.kind !== 'mark' || event.thread !== MAIN) return;
    if (event.type === 'title') titles.push(event);
    if (!isAtStart || seen.opening) return;
    if (event.type === 'command' && event.name === 'clear') seen.followsClear = true;
    if (event.type === 'prompt' && event.text) Object.assign(seen, { opening: event.text, promptedAt: event.at });
  };
  const scanner = () => new RecordScanner(new RecordReader({ path }, note));
  const hasHead = (read: number) =>
    seen.cwd === undefined ? read > SNIFF_BYTES : size === 0 || seen.opening !== undefined || read >= HEAD_BYTES;

  attempt(() =>
    withFile(path, (file) => {
      if (scan(file, scanner(), 0, (read) => hasHead(read) && read < (size || Infinity)) || size === 0) return;
      isAtStart = false;
      timedRecords = 0;
      for (const back of TAIL_BYTES) {
        scan(file, scanner(), Math.max(0, size - back), () => false);
        if (timedRecords > 0 || back >= size) break;
      }
    }),
  );
  return { ...seen, title: titleOf(titles) };
}
