import { Box } from 'ink';
import type { ReactNode } from 'react';
import { useViewport } from '../hooks/use-viewport.ts';
import { useWidth, WidthContext } from '../hooks/use-width.ts';
import { bold } from '../text/line.ts';
import { TextLine } from './text-line.tsx';

export const SECTION_INDENT = 2;
/** A lower panel, such as a preview, has no lines to spare between its sections. */
const HEIGHT_FOR_GAPS = 16;

export interface HeadingProps {
  readonly heading: string;
  /** The first thing on a page has no blank line above it. */
  readonly isFirst?: boolean;
}

export function Heading({ heading, isFirst = false }: HeadingProps) {
  const hasGap = useViewport().height >= HEIGHT_FOR_GAPS && !isFirst;
  return (
    <>
      {hasGap && <TextLine />}
      <TextLine text={bold(heading)} />
    </>
  );
}

/** A heading, with its content indented beneath it. */
export function Section({ children, ...heading }: HeadingProps & { readonly children: ReactNode }) {
  const width = useWidth();
  return (
    <>
      <Heading {...heading} />
      <Box flexDirection="column" flexShrink={0} paddingLeft={SECTION_INDENT}>
        <WidthContext value={Math.max(0, width - SECTION_INDENT)}>{children}</WidthContext>
      </Box>
    </>
  );
}
