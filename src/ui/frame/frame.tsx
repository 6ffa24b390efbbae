import { Box } from 'ink';
import { useMemo } from 'react';
import type { ChannelSnapshot } from '../channel-store.ts';
import type { Size } from '../geometry.ts';
import { KeyScope } from '../hooks/use-keys.tsx';
import { WidthContext } from '../hooks/use-width.ts';
import type { Navigation } from '../navigation.ts';
import { shownOf } from '../shown.ts';
import { ViewSwitch } from '../views/index.tsx';
import { Footer, footerHeight } from './footer.tsx';
import { Header } from './header.tsx';
import { OneLine } from './one-line.tsx';

/** A smaller screen has no header, footer or panes. */
const SMALLEST: Size = { width: 30, height: 8 };

interface FrameProps {
  readonly size: Size;
  readonly snapshot: ChannelSnapshot | undefined;
  readonly navigation: Navigation;
}

/** The whole picture: the header, the stack of views and the footer, in exactly the size of the terminal. */
export function Frame({ size, snapshot, navigation }: FrameProps) {
  const { views, dismissed, message } = navigation;
  const { channel, scene, now = 0 } = snapshot ?? {};
  const shown = useMemo(
    () => (scene?.state === 'ready' ? shownOf(scene.report, now, dismissed) : undefined),
    [scene, now, dismissed],
  );
  const isTiny = size.width < SMALLEST.width || size.height < SMALLEST.height;
  const room = isTiny ? size : { ...size, height: size.height - 1 - footerHeight(channel?.playback, size) };
  return (
    <Box {...size} flexDirection="column" overflowY="hidden">
      <WidthContext value={size.width}>
        {!isTiny && <Header shown={shown} playback={channel?.playback} othersWaiting={channel?.others?.waiting ?? 0} />}
        {views.map((view, depth) => {
          const isInSight = depth === views.length - 1;
          return (
            <Box key={view.name} {...room} flexDirection="column" flexShrink={0} display={isInSight ? 'flex' : 'none'}>
              <KeyScope isActive={isInSight}>
                {isTiny && shown && view.name === 'overview' ? (
                  <OneLine shown={shown} />
                ) : (
                  <ViewSwitch view={view} navigation={navigation} scene={scene} shown={shown} size={room} />
                )}
              </KeyScope>
            </Box>
          );
        })}
        {!isTiny && <Footer screen={size} playback={channel?.playback} message={message} />}
      </WidthContext>
    </Box>
  );
}
