import { createContext, use } from 'react';

/** The part of a panel's content that is in sight. */
interface Viewport {
  /** How many lines have scrolled past. */
  readonly top: number;
  readonly height: number;
}

export const ViewportContext = createContext<Viewport>({ top: 0, height: Infinity });

export const useViewport = (): Viewport => use(ViewportContext);
