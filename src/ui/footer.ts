import { stopwatch } from '../basics/figures.ts';
import type { Playback } from '../monitor/channel.ts';
import {
  BOLD,
  block,
  bold,
  dim,
  joined,
  type Line,
  line,
  measure,
  paragraph,
  type Size,
  span,
  spread,
} from './draw/line.ts';

export interface Hint {
  readonly key: string;
  readonly action: string;
  /** The lowest is the last to be left out. */
  readonly rank: number;
}

export interface Footer {
  readonly hints: readonly Hint[];
  /** Stands in for the hints until the next key. */
  readonly message?: string;
  readonly playback?: Playback;
}

/** Under this height, the position shares the row of the keys, and a caption has one row. */
const ROOMY = 20;
const MOST_CAPTION_ROWS = 3;

function hintsIn(hints: readonly Hint[], width: number): Line {
  const drawn = joined(
    '  ',
    hints.map(({ key, action }) => line(bold(key), dim(` ${action}`))),
  );
  if (measure(drawn) <= width || hints.length <= 1) return drawn;
  const least = Math.max(...hints.map(({ rank }) => rank));
  return hintsIn(
    hints.toSpliced(
      hints.findLastIndex(({ rank }) => rank === least),
      1,
    ),
    width,
  );
}

function positionBar({ position, length, speed, paused }: Playback, width: number): Line {
  const state = paused ? bold('paused') : position >= length ? dim('end') : span('▶');
  const left = line(state, ` ${stopwatch(position)} `);
  const right = line(dim(` ${stopwatch(length)}`), speed !== 1 && ` ${Number(speed.toFixed(2))}×`);
  const track = Math.max(0, width - measure(left) - measure(right));
  const played = length > 0 ? Math.floor(track * Math.min(1, position / length)) : track;
  return line(left, '━'.repeat(played), dim('─'.repeat(track - played)), right);
}

/** As tall as the longest caption, so that the panes above hold still. */
function captionRows({ caption }: Playback, { width, height }: Size): Line[] {
  if (!caption) return [];
  const wrapped = (text: string) => paragraph(text, width - 1, BOLD, text ? span(' ▸ ') : []);
  const rows = Math.min(wrapped(caption.longest).length, height < ROOMY ? 1 : MOST_CAPTION_ROWS);
  const lines = rows === 1 && caption.now ? [line(' ▸ ', bold(caption.now))] : wrapped(caption.now);
  return block(lines, { width, height: rows });
}

export function drawFooter({ hints, message, playback }: Footer, size: Size): Line[] {
  const { width, height } = size;
  const keys = (room: number) => line(' ', message ? bold(message) : hintsIn(hints, room - 1));
  if (!playback) return [keys(width)];
  const barWidth = Math.floor(width / 2);
  const controls =
    height < ROOMY
      ? [spread(keys(width - barWidth - 2), line(positionBar(playback, barWidth - 1), ' '), width)]
      : [line(' ', positionBar(playback, width - 2)), keys(width)];
  return [...captionRows(playback, size), ...controls];
}
