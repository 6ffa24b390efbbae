import { Box } from 'ink';
import type { ChannelSnapshot } from '../channel-store.ts';
import type { Size } from '../geometry.ts';
import { KeyScope } from '../hooks/use-keys.tsx';
import { useShown } from '../hooks/use-shown.ts';
import { WidthContext } from '../hooks/use-width.ts';
import type { Navigation } from '../navigation.ts';
import { ViewSwitch } from '../views/index.tsx';
import { Footer, footerHeight } from './footer.tsx';
import { Header, headerHeight } from './header.tsx';
import { OneLine } from './one-line.tsx';

/** A smaller screen has no header, footer or panes. */
const SMALLEST: Size = { width: 30, height: 8 };

interface ScreenFrameProps {
  readonly size: Size;
  readonly snapshot: ChannelSnapshot | undefined;
  readonly navigation: Navigation;
}

/** The whole picture: the header, the stack of views and the footer, in exactly the size of the terminal. */
export function ScreenFrame({ size, snapshot, navigation }: ScreenFrameProps) {
  const { views, dismissed, message } = navigation;
  const { channel, scene } = snapshot ?? {};
  const shown = useShown(snapshot, dismissed);
  const isTiny = size.width < SMALLEST.width || size.height < SMALLEST.height;
  const playback = channel?.playback;
  const header = { shown, playback, othersWaiting: channel?.others?.waiting ?? 0, screen: size };
  const room = isTiny ? size : { ...size, height: size.height - headerHeight(header) - footerHeight(playback, size) };
  return (
    <Box {...size} flexDirection="column" overflowY="hidden">
      <WidthContext value={size.width}>
        {!isTiny && <Header {...header} />}
        {views.map((view, depth) => {
          const isInSight = depth === views.length - 1;
          return (
            <Box key={view.name} {...room} flexDirection="column" flexShrink={0} display={isInSight ? 'flex' : 'none'}>
              <KeyScope isActive={isInSight}>
                {isTiny && shown && view.name === 'overview' ? (
                  <OneLine shown={shown} size={room} />
                ) : (
                  <ViewSwitch view={view} navigation={navigation} scene={scene} shown={shown} size={room} />
                )}
              </KeyScope>
            </Box>
          );
        })}
        {!isTiny && <Footer screen={size} playback={playback} message={message} />}
      </WidthContext>
    </Box>
  );
}
