import { Box } from 'ink';
import { type ReactNode, useMemo } from 'react';
import { inside, type Size } from '../geometry.ts';
import { useIsActive, useKeys } from '../hooks/use-keys.tsx';
import { useMouse } from '../hooks/use-mouse.ts';
import { ViewportContext } from '../hooks/use-viewport.ts';
import { WidthContext } from '../hooks/use-width.ts';
import { clip, dotted, type Line, line, type Piece } from '../text/line.ts';
import { Spans } from './spans.tsx';

/** What whoever places a panel decides. */
export interface PanelFrame {
  readonly title: Line;
  readonly size: Size;
  readonly isFocused?: boolean;
}

interface PanelProps extends PanelFrame {
  /** Follows the title in the upper edge. */
  readonly summary?: Piece;
  /** Set into the lower edge. */
  readonly note?: Piece;
  /** For Enter, and for a click while it has the keys. */
  readonly onOpen?: () => void;
  readonly onWheel?: (lines: number) => void;
  /** How many lines of the content have scrolled past. */
  readonly scrollTop?: number;
  readonly children?: ReactNode;
}

/** A titled box of an exact size. Content that is too tall for it is cut off. */
export function Panel(props: PanelProps) {
  const { title, size, isFocused = false, summary, note, onOpen, onWheel, scrollTop = 0, children } = props;
  const isActive = useIsActive();
  const ref = useMouse({ onClick: isActive ? onOpen : undefined, onWheel });
  useKeys({ open: onOpen });
  const room = inside(size);
  const viewport = useMemo(() => ({ top: scrollTop, height: room.height }), [scrollTop, room.height]);
  const inset = (words: Line, top: number) =>
    words.length > 0 && (
      <Box position="absolute" top={top} left={1}>
        <Spans spans={line(' ', clip(words, room.width - 2), ' ')} isOpaque />
      </Box>
    );
  return (
    <Box
      ref={ref}
      width={size.width}
      height={size.height}
      flexShrink={0}
      paddingX={1}
      borderStyle={isFocused ? 'bold' : 'round'}
      borderDimColor={!isFocused}
    >
      {inset(dotted(title, summary), -1)}
      <Box {...room} flexDirection="column" overflowY="hidden" contentOffsetY={scrollTop}>
        <ViewportContext value={viewport}>
          <WidthContext value={room.width}>{children}</WidthContext>
        </ViewportContext>
      </Box>
      {inset(line(note), room.height)}
    </Box>
  );
}
