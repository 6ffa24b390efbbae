import type { DOMElement } from 'ink';
import { createContext, type RefObject, use, useLayoutEffect, useRef } from 'react';
import type { Line } from '../text/line.ts';
import { type Viewport, ViewportContext } from './use-viewport.ts';

export interface MountedLine {
  readonly box: RefObject<DOMElement | null>;
  readonly spans: Line;
  readonly viewport: Viewport | undefined;
}

/** Hears of every change to the picture. On a terminal, `terminal/line-painter.tsx` uses that to draw less. */
export interface Painter {
  /** Returns the function that removes it. */
  add(line: MountedLine): () => void;
  /** Something other than a line of text has changed, such as a border. */
  drawWhole(): void;
}

export const PainterContext = createContext<Painter | undefined>(undefined);

/** Tells the painter of a line of text. Returns the ref for the line's box. */
export function usePaintedLine(spans: Line): RefObject<DOMElement | null> {
  const [painter, viewport] = [use(PainterContext), use(ViewportContext)];
  const box = useRef<DOMElement>(null);
  useLayoutEffect(() => painter?.add({ box, spans, viewport }), [painter, spans, viewport]);
  return box;
}

/** Has the whole screen drawn whenever `look` changes. It describes what a component draws besides lines of text. */
export function useWholeDraw(look: string): void {
  const painter = use(PainterContext);
  useLayoutEffect(() => (look ? painter?.drawWhole() : undefined), [painter, look]);
}
