import { Box } from 'ink';
import type { ReactNode } from 'react';
import { useWidth, WidthContext } from '../hooks/use-width.ts';
import { bold } from '../text/line.ts';
import { TextLine } from './text-line.tsx';

const INDENT = 2;

interface SectionProps {
  readonly heading: string;
  /** The first thing on a page has no blank line above it. */
  readonly isFirst?: boolean;
  readonly children: ReactNode;
}

/** A heading, with its content indented beneath it. */
export function Section({ heading, isFirst = false, children }: SectionProps) {
  const width = useWidth();
  return (
    <Box flexDirection="column" flexShrink={0} marginTop={isFirst ? 0 : 1}>
      <TextLine text={bold(heading)} />
      <Box flexDirection="column" paddingLeft={INDENT}>
        <WidthContext value={Math.max(0, width - INDENT)}>{children}</WidthContext>
      </Box>
    </Box>
  );
}
