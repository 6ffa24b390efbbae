import { Box, type DOMElement, useBoxMetrics } from 'ink';
import { type ReactNode, useRef, useState } from 'react';
import { clamp } from '../../basics/lists.ts';
import { inside, type Size } from '../geometry.ts';
import { useKeys } from '../hooks/use-keys.tsx';
import { dim, type Line, type Piece } from '../text/line.ts';
import { Panel } from './panel.tsx';

interface PageProps {
  readonly title: Line;
  readonly summary?: Piece;
  readonly size: Size;
  readonly children: ReactNode;
}

/** A panel whose content scrolls. */
export function Page({ title, summary, size, children }: PageProps) {
  const content = useRef<DOMElement>(null);
  const { height: length } = useBoxMetrics(content);
  const [wantedTop, setTop] = useState(0);
  const { height } = inside(size);
  const top = clamp(wantedTop, 0, length - height);
  const scroll = (lines: number) => setTop(clamp(top + lines, 0, length - height));
  useKeys({
    move: scroll,
    movePages: (pages) => scroll(Math.round(pages * height)),
    moveToEnd: (direction) => scroll(direction * length),
  });
  const note = length > height && dim(`lines ${top + 1}-${top + height} of ${length}`);
  return (
    <Panel title={title} summary={summary} size={size} note={note} onWheel={scroll} scrollTop={top}>
      <Box ref={content} flexDirection="column" flexShrink={0}>
        {children}
      </Box>
    </Panel>
  );
}
