import { Box } from 'ink';
import { useMemo } from 'react';
import { stopwatch } from '../../basics/figures.ts';
import type { PlaybackControls } from '../../runtime/monitor/channel.ts';
import { Paragraph, paragraphHeight } from '../components/paragraph.tsx';
import { TextLine } from '../components/text-line.tsx';
import type { Size } from '../geometry.ts';
import type { HandlerName } from '../hooks/key-router.ts';
import { useHandled } from '../hooks/use-keys.tsx';
import { useMouse } from '../hooks/use-mouse.ts';
import { useScreen } from '../hooks/use-screen.ts';
import { type Action, KEYS } from '../keys.ts';
import { BOLD, bold, dim, type Line, line, measure, span } from '../text/line.ts';

/** On a lower screen, the position shares the line of the keys, and a caption has one line. */
const ROOMY = 20;
const MOST_CAPTION_LINES = 3;
const CAPTION_LEAD = span(' ▸ ');
const GAP = '  ';

interface Hint {
  readonly action: Action;
  readonly text: Line;
  readonly rank: number;
}

function hintsOf(handled: readonly HandlerName[]): Hint[] {
  const isTyping = handled.includes('type');
  const taken = new Set<string>();
  return handled.flatMap((action) => {
    if (action === 'type' || !KEYS[action].hint) return [];
    const [key, word, rank] = KEYS[action].hint;
    // While a filter takes letters, they are not keys.
    if (taken.has(key) || (isTyping && !/^(enter|esc|tab|↓↑)$/.test(key))) return [];
    taken.add(key);
    return { action, text: line(bold(key), dim(` ${word}`)), rank };
  });
}

const hintLine = (hints: readonly Hint[]) => line(...hints.flatMap(({ text }, index) => [index > 0 ? GAP : ' ', text]));

/** Leaves out the least important until they fit. */
function fitting(hints: readonly Hint[], width: number): readonly Hint[] {
  if (measure(hintLine(hints)) <= width || hints.length <= 1) return hints;
  const highest = Math.max(...hints.map(({ rank }) => rank));
  const dropped = hints.findLastIndex(({ rank }) => rank === highest);
  return fitting(hints.toSpliced(dropped, 1), width);
}

function positionBar({ position, length, speed, paused }: PlaybackControls, width: number): Line {
  const state = paused ? bold('paused') : position >= length ? dim('end') : span('▶');
  const left = line(state, ` ${stopwatch(position)} `);
  const right = line(dim(` ${stopwatch(length)}`), speed !== 1 && ` ${Number(speed.toFixed(2))}×`);
  const track = Math.max(0, width - measure(left) - measure(right));
  const played = length > 0 ? Math.floor(track * Math.min(1, position / length)) : track;
  return line(left, '━'.repeat(played), dim('─'.repeat(track - played)), right);
}

/** The height of the longest caption, so that the panes above hold still. */
function captionHeight(playback: PlaybackControls | undefined, { width, height }: Size): number {
  if (!playback?.caption) return 0;
  return Math.min(
    paragraphHeight(playback.caption.longest, width, CAPTION_LEAD),
    height < ROOMY ? 1 : MOST_CAPTION_LINES,
  );
}

export const footerHeight = (playback: PlaybackControls | undefined, screen: Size): number =>
  captionHeight(playback, screen) + (playback && screen.height >= ROOMY ? 2 : 1);

interface KeyHintsProps {
  readonly width: number;
  readonly message: string | undefined;
  readonly right: Line;
}

/** The keys that apply now. A click on one presses it. */
function KeyHints({ width, message, right }: KeyHintsProps) {
  const { router } = useScreen();
  const handled = useHandled();
  const hints = useMemo(() => fitting(hintsOf(handled), width), [handled, width]);
  const ref = useMouse({
    onClick(_, column) {
      const hit = hints.find((_, index) => measure(hintLine(hints.slice(0, index + 1))) > column);
      const [key] = hit && !message ? Object.keys(KEYS[hit.action].keys) : [];
      if (key) router.press(key);
    },
  });
  return (
    <Box ref={ref}>
      <TextLine text={message ? bold(` ${message}`) : hintLine(hints)} right={right} />
    </Box>
  );
}

interface FooterProps {
  readonly screen: Size;
  readonly playback: PlaybackControls | undefined;
  readonly message: string | undefined;
}

export function Footer({ screen, playback, message }: FooterProps) {
  const { width, height } = screen;
  const captionLines = captionHeight(playback, screen);
  const caption = playback?.caption?.now;
  const beside = line(playback && height < ROOMY && line(positionBar(playback, Math.floor(width / 2) - 1), ' '));
  return (
    <>
      <Box flexDirection="column" height={captionLines} flexShrink={0}>
        {caption && <Paragraph lead={CAPTION_LEAD} text={caption} style={BOLD} maxLines={captionLines} />}
      </Box>
      {playback && height >= ROOMY && <TextLine text={line(' ', positionBar(playback, width - 2))} />}
      <KeyHints width={beside.length > 0 ? width - measure(beside) - 2 : width} message={message} right={beside} />
    </>
  );
}
