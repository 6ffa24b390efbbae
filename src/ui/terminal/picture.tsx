// biome-ignore-all lint/suspicious/noArrayIndexKey: rows and spans are known by their place alone
import { Box, Text } from 'ink';
import type { Line, Tone } from '../draw/line.ts';

/** The terminal's own palette, so that light themes work. */
const COLOURS: Record<Tone, string> = {
  haiku: 'green',
  sonnet: 'cyan',
  opus: 'magenta',
  fable: 'blue',
  error: 'red',
  warning: 'yellow',
};

interface PictureProps {
  readonly rows: readonly Line[];
  readonly inColour: boolean;
}

export const Picture = ({ rows, inColour }: PictureProps) => (
  <Box flexDirection="column">
    {rows.map((spans, row) => (
      <Text key={row} wrap="truncate">
        {spans.map(({ text, style: { tone, bold, dim, inverse } }, column) => (
          <Text
            key={column}
            color={inColour && tone ? COLOURS[tone] : undefined}
            bold={bold}
            dimColor={dim}
            inverse={inverse}
          >
            {text}
          </Text>
        ))}
      </Text>
    ))}
  </Box>
);
