import { Box } from 'ink';
import type { ChannelSnapshot } from '../channel-store.ts';
import type { Size } from '../geometry.ts';
import { KeyScope } from '../hooks/use-keys.tsx';
import { useShown } from '../hooks/use-shown.ts';
import { WidthContext } from '../hooks/use-width.ts';
import type { Navigation } from '../navigation.ts';
import { ViewSwitch } from '../views/index.tsx';
import { Footer, footerHeight } from './footer.tsx';
import { Header } from './header.tsx';
import { OneLine } from './one-line.tsx';
import { bannerHeight, WaitBanner } from './wait-banner.tsx';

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
  const { channel, scene } = snapshot ?? {};
  const shown = useShown(snapshot, dismissed);
  const isTiny = size.width < SMALLEST.width || size.height < SMALLEST.height;
  const banner = isTiny ? 0 : bannerHeight(shown, size);
  const room = isTiny ? size : { ...size, height: size.height - 1 - banner - footerHeight(channel?.playback, size) };
  return (
    <Box {...size} flexDirection="column" overflowY="hidden">
      <WidthContext value={size.width}>
        {!isTiny && <Header shown={shown} playback={channel?.playback} othersWaiting={channel?.others?.waiting ?? 0} />}
        {shown && banner > 0 && <WaitBanner shown={shown} height={banner} />}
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
        {!isTiny && <Footer screen={size} playback={channel?.playback} message={message} />}
      </WidthContext>
    </Box>
  );
}
