import { type ReactNode, useMemo, useReducer, useSyncExternalStore } from 'react';
import type { ChannelStore } from './channel-store.ts';
import { ScreenFrame } from './frame/frame.tsx';
import type { Size } from './geometry.ts';
import { KeyRouter } from './hooks/key-router.ts';
import { useGlobalKeys } from './hooks/use-global-keys.ts';
import { type Screen, ScreenContext, useScreen } from './hooks/use-screen.ts';
import { useTerminalInput } from './hooks/use-terminal-input.ts';
import type { Host } from './host.ts';
import { type Navigation, navigate, startingAt } from './navigation.ts';

export interface AppProps {
  readonly host: Host;
  /** With no channel attached, the app opens on the board of sessions. */
  readonly store: ChannelStore;
  readonly size: Size;
  /** Mounted beside the picture, for parts that draw nothing. */
  readonly children?: ReactNode;
}

function Content({ store, size, navigation }: Pick<AppProps, 'store' | 'size'> & { readonly navigation: Navigation }) {
  const { dispatch } = useScreen();
  const snapshot = useSyncExternalStore(store.subscribe, store.getSnapshot);
  useTerminalInput(() => navigation.message !== undefined && dispatch({ type: 'say', message: undefined }));
  useGlobalKeys(navigation, snapshot?.channel);
  return <ScreenFrame size={size} snapshot={snapshot} navigation={navigation} />;
}

/** The root of the screen. It holds the navigation, and gives every component the `Screen` context. */
export function App({ host, store, size, children }: AppProps) {
  const [navigation, dispatch] = useReducer(
    navigate,
    startingAt({ name: store.getSnapshot() ? 'overview' : 'sessions' }),
  );
  const screen = useMemo(
    (): Screen => ({
      host,
      dispatch,
      router: new KeyRouter(),
      mouseListeners: new Set(),
      openDetails: (subject) => dispatch({ type: 'open', view: { name: 'details', subject } }),
      say: (message) => dispatch({ type: 'say', message }),
      copy(text, what) {
        host.copy(text);
        dispatch({ type: 'say', message: `Copied ${what}` });
      },
      attach(channel) {
        store.attach(channel);
        dispatch({ type: 'attached' });
      },
    }),
    [host, store],
  );
  return (
    <ScreenContext value={screen}>
      <Content store={store} size={size} navigation={navigation} />
      {children}
    </ScreenContext>
  );
}
