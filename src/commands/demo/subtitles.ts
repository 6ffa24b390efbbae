// Lays captions over a recording. A caption is shown only while the report on screen bears it out.

import type { Report } from '../../analysis/report/report.ts';
import { SECOND } from '../../basics/figures.ts';
import { maxBy } from '../../basics/lists.ts';
import type { Recording } from '../../runtime/monitor/recording.ts';

/** Its words for this report, or nothing where they would not be true of it. */
export type Caption = (report: Report) => string | false | undefined;

interface Cue {
  readonly from: number;
  readonly caption: Caption;
}

const STEP_MS = 200;
const MS_PER_CHARACTER = 45;

/** A second goes on finding the pane that it points to. */
export const readingTime = (words: string): number => SECOND + words.length * MS_PER_CHARACTER;

/** Each caption takes its turn once it is true and the one before has been read. Those due at the end follow it. */
function cuesOf(recording: Recording, captions: readonly Caption[]): { cues: Cue[]; longest: string } {
  const cues: Cue[] = [];
  let waiting = captions;
  let readAt = 0;
  let longest = '';
  for (let position = 0; position < recording.length + STEP_MS || waiting.length > 0; position += STEP_MS) {
    const { report } = recording.frameAt(position);
    const standing = cues.at(-1)?.caption(report) || '';
    const next = standing && position < readAt ? undefined : waiting.find((caption) => caption(report));
    const words = next?.(report) || standing;
    longest = maxBy([longest, words], ({ length }) => length) ?? '';
    if (next) {
      cues.push({ from: position, caption: next });
      waiting = waiting.slice(waiting.indexOf(next) + 1);
      readAt = position + readingTime(words);
    } else if (position >= Math.max(recording.length, readAt)) break;
  }
  return { cues, longest };
}

export function subtitled(recording: Recording, captions: readonly Caption[]): Recording {
  const { cues, longest } = cuesOf(recording, captions);
  return {
    length: Math.max(recording.length, cues.at(-1)?.from ?? 0),
    longestCaption: longest,
    eventPositions: recording.eventPositions,
    frameAt(position) {
      const frame = recording.frameAt(position);
      return { ...frame, caption: cues.findLast(({ from }) => from <= position)?.caption(frame.report) || undefined };
    },
  };
}
