// Entries of the activity as the rows of a log: when, who did what, and its outcome, time and tokens.
import type { ActivityEntry } from '../../analysis/report/activity.ts';
import { clock } from '../../basics/figures.ts';
import type { Shown } from '../shown.ts';
import { markOfEntry, outcomeOfEntry, timeOfEntry, tokensOfEntry, wordsOfEntry } from './activity.ts';
import { BOLD, bold, clip, DIM, dim, fitted, joined, type Line, line, measure, span, spread } from './line.ts';
import { dayOfMonth, isSameDay } from './times.ts';

type RunNow = Pick<Shown, 'report' | 'now'>;

const WIDTH_FOR = { clock: 56, figures: 56, emptyFigures: 70, error: 20 };
const CLOCK_WIDTH = 'HH:MM:SS  '.length;
const FIGURE_WIDTH = 6;
/** A result of this many tokens is worth noticing, since every later reply reads it again. */
const LARGE_RESULT = 10_000;

/** Where a new day begins, its date stands in place of the time. */
const whenOf = ({ at }: ActivityEntry, above: ActivityEntry | undefined): Line =>
  fitted(above?.at && !isSameDay(at, above.at) ? bold(dayOfMonth(at)) : dim(clock(at)), CLOCK_WIDTH);

function figuresOf({ report, now }: RunNow, entry: ActivityEntry, width: number): Line {
  const isLarge = (entry.tokens ?? 0) >= LARGE_RESULT;
  // A narrow row has only the figures that are worth noticing.
  const isRoomy = width >= WIDTH_FOR.figures;
  const time = isRoomy || entry.state === 'open' ? timeOfEntry(report, entry, now) : '';
  const tokens = isRoomy || isLarge ? tokensOfEntry(entry) : '';
  const keepsColumns = entry.kind === 'call' && width >= WIDTH_FOR.emptyFigures;
  const figure = (text: string) => (text || keepsColumns ? text.padStart(FIGURE_WIDTH) : '');
  return line(dim(figure(time)), span(figure(tokens), isLarge ? BOLD : DIM));
}

/** `above` is the entry in the row before it. */
export function logLine(shown: RunNow, entry: ActivityEntry, above: ActivityEntry | undefined, width: number): Line {
  const { report } = shown;
  const when = width >= WIDTH_FOR.clock && entry.at > 0 && whenOf(entry, above);
  const text = line(when, markOfEntry(report, entry), ' ', wordsOfEntry(report, entry));
  const right = line(outcomeOfEntry(report, entry), !entry.feedback && figuresOf(shown, entry, width));
  const room = width - measure(right) - 2;
  if (entry.feedback) {
    const said = line(bold('you: '), entry.feedback);
    return spread(
      joined('  ', [clip(text, Math.max(Math.ceil(room / 2), room - measure(said) - 2)), said]),
      right,
      width,
    );
  }
  const error = room - measure(text) >= WIDTH_FOR.error && entry.error && dim(`  ${entry.error}`);
  return spread(line(text, error), right, width);
}

export const logLines = (shown: RunNow, entries: readonly ActivityEntry[], width: number): Line[] =>
  entries.map((entry, index) => logLine(shown, entry, entries[index - 1], width));
