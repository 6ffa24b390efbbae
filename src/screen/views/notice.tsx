import { Box, Spacer } from 'ink';
import { percent } from '../../basics/figures.ts';
import { awaitedInWords } from '../../outputs/notices.ts';
import type { Scene } from '../../runtime/monitor/channel.ts';
import { Paragraph } from '../components/paragraph.tsx';
import { TextLine } from '../components/text-line.tsx';
import { useWidth, WidthContext } from '../hooks/use-width.ts';
import { BOLD, DIM, line } from '../text/line.ts';
import { ERROR } from '../text/marks.ts';
import { gauge } from '../text/meters.ts';
import type { ViewProps } from '../view-props.ts';

const WIDEST = 76;
const GAUGE_WIDTH = 30;

function SceneInWords({ scene }: { readonly scene: Scene }) {
  const gaugeWidth = Math.min(GAUGE_WIDTH, useWidth() - 5);
  switch (scene.state) {
    case 'waiting': {
      const { headline, notes } = awaitedInWords(scene.awaited);
      return (
        <>
          <Paragraph text={headline} style={BOLD} />
          <TextLine />
          {notes.map((note) => (
            <Paragraph key={note} text={note} style={DIM} />
          ))}
        </>
      );
    }
    case 'failed':
      return (
        <>
          <Paragraph text={scene.message} style={ERROR} />
          <TextLine />
          <Paragraph text="crewtop keeps trying." style={DIM} />
        </>
      );
    case 'loading':
      return (
        <>
          <Paragraph text={`Reading ${scene.name}`} style={BOLD} />
          <TextLine />
          <TextLine text={line(gauge(scene.progress, gaugeWidth), percent(scene.progress, 1).padStart(5))} />
        </>
      );
    case 'ready':
      return null;
  }
}

/** What stands in the middle of the screen while there is no run to show. */
export function Notice({ scene, size }: ViewProps & { readonly scene: Scene | undefined }) {
  return (
    <Box {...size} flexDirection="column" alignItems="center" overflowY="hidden">
      <Spacer />
      <Box flexDirection="column" flexShrink={0}>
        <WidthContext value={Math.max(1, Math.min(WIDEST, size.width - 2))}>
          {scene && <SceneInWords scene={scene} />}
        </WidthContext>
      </Box>
      <Spacer />
    </Box>
  );
}
