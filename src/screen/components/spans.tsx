// biome-ignore-all lint/suspicious/noArrayIndexKey: a span is known by its place alone
import { Box, Text } from 'ink';
import { memo } from 'react';
import { isBlank, type Line, merged, type Span, sameLine, sameSpan, type Tone } from '../text/line.ts';

/** The terminal's own palette, so that light themes work. */
const COLOURS: Record<Tone, string> = {
  haiku: 'green',
  sonnet: 'cyan',
  opus: 'magenta',
  fable: 'blue',
  error: 'red',
  warning: 'yellow',
};

const IN_COLOUR = !process.env.NO_COLOR;
const WIDE_BLANK = 8;

interface SpansProps {
  readonly spans: Line;
  /** Writes its blanks too, to cover what lies beneath. */
  readonly isOpaque?: boolean;
}

/** Joins spans of one style, but for wide blanks. Ink's cost is per character, and those need none. */
function piecesOf(spans: Line, isOpaque: boolean): (Span | number)[] {
  const pieces: (Span | number)[] = [];
  let run: Span[] = [];
  for (const part of spans) {
    if (isOpaque || part.width < WIDE_BLANK || !isBlank(part)) run.push(part);
    else {
      pieces.push(...merged(run), part.width);
      run = [];
    }
  }
  return [...pieces, ...merged(run)];
}

/** An update mostly changes one figure of a line, so the other pieces are not rendered again. */
const PieceInRow = memo(
  function PieceInRow({ piece }: { readonly piece: Span | number }) {
    if (typeof piece === 'number') return <Box width={piece} flexShrink={0} />;
    const { tone, bold, dim, inverse } = piece.style;
    const colour = tone && IN_COLOUR ? COLOURS[tone] : undefined;
    return (
      <Text color={colour} bold={bold} dimColor={dim} inverse={inverse} wrap="truncate">
        {piece.text}
      </Text>
    );
  },
  ({ piece: a }, { piece: b }) => (typeof a === 'number' || typeof b === 'number' ? a === b : sameSpan(a, b)),
);

function SpansInRow({ spans, isOpaque = false }: SpansProps) {
  // The spans stand side by side, since a `Text` that holds others costs Ink twice as much.
  return (
    <Box height={1} flexShrink={0}>
      {piecesOf(spans, isOpaque).map((piece, index) => (
        <PieceInRow key={index} piece={piece} />
      ))}
    </Box>
  );
}

/** One line of styled text, which must already fit. */
export const Spans = memo(SpansInRow, (a, b) => a.isOpaque === b.isOpaque && sameLine(a.spans, b.spans));
