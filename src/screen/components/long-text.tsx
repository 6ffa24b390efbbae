import { Box, type DOMElement, useBoxMetrics } from 'ink';
import { useRef } from 'react';
import { clamp } from '../../basics/lists.ts';
import { useViewport } from '../hooks/use-viewport.ts';
import { useWidth, WidthContext } from '../hooks/use-width.ts';
import type { LineSource } from '../text/huge-text.ts';
import { Lines } from './lines.tsx';
import { Heading, type HeadingProps, SECTION_INDENT } from './section.tsx';

interface LongTextProps extends HeadingProps {
  /** Given the width that is left beside the indent. */
  readonly lines: (width: number) => LineSource;
}

/** A section of any length, as a direct child of a `Page`. Only its lines in sight are handed to Ink. */
export function LongText({ lines, ...heading }: LongTextProps) {
  const box = useRef<DOMElement>(null);
  const viewport = useViewport();
  const width = Math.max(1, useWidth() - SECTION_INDENT);
  const all = lines(width);
  const offset = viewport.top - useBoxMetrics(box).top;
  const [first, end] = [clamp(offset, 0, all.length), clamp(offset + viewport.height, 0, all.length)];
  return (
    <>
      <Heading {...heading} />
      <Box
        ref={box}
        flexDirection="column"
        flexShrink={0}
        height={all.length}
        paddingTop={first}
        paddingLeft={SECTION_INDENT}
      >
        <WidthContext value={width}>
          <Lines lines={all.slice(first, end)} />
        </WidthContext>
      </Box>
    </>
  );
}
