// biome-ignore-all lint/suspicious/noArrayIndexKey: a span is known by its place alone
import { Box, Text } from 'ink';
import { memo } from 'react';
import { type Line, merged, type Span, sameLine, type Tone } from '../text/line.ts';

/** The terminal's own palette, so that light themes work. */
const COLOURS: Record<Tone, string> = {
  haiku: 'green',
  sonnet: 'cyan',
  opus: 'magenta',
  fable: 'blue',
  error: 'red',
  warning: 'yellow',
};

interface SpansProps {
  readonly spans: Line;
  /** Writes its blanks too, to cover what lies beneath. */
  readonly isOpaque?: boolean;
}

const isBlank = ({ text, style }: Span) => !style.inverse && text.trim() === '';

/**
 * One line of styled text, which must already fit. Ink's cost is per character, and doubles for a `Text` that holds
 * others, so the spans stand side by side and blanks become empty boxes.
 */
export const Spans = memo(
  ({ spans, isOpaque = false }: SpansProps) => (
    <Box height={1} flexShrink={0}>
      {merged(spans).map((part, index) => {
        if (isBlank(part) && !isOpaque) return <Box key={index} width={part.width} flexShrink={0} />;
        const { tone, bold, dim, inverse } = part.style;
        const colour = tone && !process.env.NO_COLOR ? COLOURS[tone] : undefined;
        return (
          <Text key={index} color={colour} bold={bold} dimColor={dim} inverse={inverse} wrap="truncate">
            {part.text}
          </Text>
        );
      })}
    </Box>
  ),
  (before, after) => before.isOpaque === after.isOpaque && sameLine(before.spans, after.spans),
);
