import { statOf } from '../sources/files.ts';
import { readTranscriptEnds } from '../sources/transcript-ends.ts';
import type { History } from './history.ts';

/** Titles are never stored, so those of the first `count` sessions are read from the transcripts that still exist. */
export function withTitles(history: History, count: number): History {
  const rows = history.rows.map((row, index) => {
    const { session } = row;
    const stats = session?.path && index < count ? statOf(session.path) : undefined;
    if (!session?.path || !stats?.isFile()) return row;
    const { title, opening } = readTranscriptEnds(session.path, stats.size);
    return { ...row, session: { ...session, title: title ?? opening } };
  });
  return { ...history, rows };
}
