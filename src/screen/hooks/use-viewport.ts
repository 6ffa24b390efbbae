import { createContext } from 'react';

/** The part of a panel's content that is in sight. */
interface Viewport {
  /** How many lines have scrolled past. */
  readonly top: number;
  readonly height: number;
}

export const ViewportContext = createContext<Viewport | undefined>(undefined);
