// biome-ignore-all lint/suspicious/noArrayIndexKey: rows and spans are known by their place alone
import { type AppProps, Box, Text, useApp, useInput } from 'ink';
import { memo, type Ref, useImperativeHandle } from 'react';
import { type Line, sameLine, type Tone } from '../draw/line.ts';
import { keyNames } from './key-names.ts';

/** The terminal's own palette, so that light themes work. */
const COLOURS: Record<Tone, string> = {
  haiku: 'green',
  sonnet: 'cyan',
  opus: 'magenta',
  fable: 'blue',
  error: 'red',
  warning: 'yellow',
};

interface RowProps {
  readonly spans: Line;
  readonly inColour: boolean;
}

const Row = memo(
  ({ spans, inColour }: RowProps) => (
    <Text wrap="truncate">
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
  ),
  (before, after) => sameLine(before.spans, after.spans),
);

interface PictureProps {
  readonly rows: readonly Line[];
  readonly inColour: boolean;
  /** Absent where there is no keyboard. */
  readonly onKey?: (name: string) => void;
  readonly ref?: Ref<AppProps>;
}

export function Picture({ rows, inColour, onKey, ref }: PictureProps) {
  const app = useApp();
  useImperativeHandle(ref, () => app, [app]);
  useInput(
    (input, key) => {
      for (const name of keyNames(input, key)) onKey?.(name);
    },
    { isActive: onKey !== undefined },
  );
  return (
    <Box flexDirection="column">
      {rows.map((spans, row) => (
        <Row key={row} spans={spans} inColour={inColour} />
      ))}
    </Box>
  );
}
