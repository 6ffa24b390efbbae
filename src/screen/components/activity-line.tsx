import type { ActivityEntry } from '../../analysis/report/activity.ts';
import { useWidth } from '../hooks/use-width.ts';
import type { Shown } from '../shown.ts';
import { markOfEntry, outcomeOfEntry, timeOfEntry, tokensOfEntry, wordsOfEntry } from '../text/activity.ts';
import { DIM, dim, line, measure, span } from '../text/line.ts';
import { timeInLog } from '../text/times.ts';
import { TextLine } from './text-line.tsx';

const WIDTH_FOR = { clock: 56, emptyColumns: 70, error: 20 };
const CLOCK_WIDTH = 'Tue 14:00 '.length;
const FIGURE_WIDTH = 6;
/** A result of this many tokens is worth noticing, since every later reply reads it again. */
const LARGE_RESULT = 10_000;

interface ActivityLineProps {
  readonly shown: Shown;
  readonly entry: ActivityEntry;
}

/** One entry of the activity: when, who did what, and its outcome, time and tokens. */
export function ActivityLine({ shown: { report, now }, entry }: ActivityLineProps) {
  const width = useWidth();
  const figure = (text: string) =>
    text || (entry.kind === 'call' && width >= WIDTH_FOR.emptyColumns) ? text.padStart(FIGURE_WIDTH) : '';
  const when = width >= WIDTH_FOR.clock && entry.at > 0 && dim(timeInLog(entry.at, now).padEnd(CLOCK_WIDTH));
  const tokens = span(figure(tokensOfEntry(entry)), (entry.tokens ?? 0) >= LARGE_RESULT ? { bold: true } : DIM);
  const text = line(when, markOfEntry(report, entry), ' ', wordsOfEntry(report, entry));
  const right = line(outcomeOfEntry(report, entry), dim(figure(timeOfEntry(report, entry, now))), tokens);
  const hasRoomForError = width - measure(text) - measure(right) >= WIDTH_FOR.error;
  return <TextLine text={line(text, hasRoomForError && entry.error && dim(`  ${entry.error}`))} right={right} />;
}
