import { createContext, type Dispatch, use } from 'react';
import type { Channel } from '../../runtime/monitor/channel.ts';
import type { Host } from '../host.ts';
import type { NavigationEvent } from '../navigation.ts';
import type { Subject } from '../shown.ts';
import type { KeyRouter } from './key-router.ts';

export interface MouseEvent {
  /** A left click, or one notch of the wheel. */
  readonly kind: 'click' | 'up' | 'down';
  readonly x: number;
  readonly y: number;
}

/** What any component may do to the screen as a whole. It stays the same object for the life of the app. */
export interface Screen {
  readonly host: Host;
  readonly dispatch: Dispatch<NavigationEvent>;
  readonly router: KeyRouter;
  readonly mouseListeners: Set<(event: MouseEvent) => void>;
  openDetails(subject: Subject): void;
  /** Shows a message in the footer, until the next key. */
  say(message: string): void;
  /** Copies the text, and says "Copied" with `what` after it. */
  copy(text: string, what: string): void;
  /** Shows the overview of another session. */
  attach(channel: Channel): void;
}

export const ScreenContext = createContext<Screen | undefined>(undefined);

export function useScreen(): Screen {
  const screen = use(ScreenContext);
  if (!screen) throw new Error('useScreen was called outside <App>');
  return screen;
}
