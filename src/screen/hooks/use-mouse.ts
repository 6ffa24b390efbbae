import { type DOMElement, measureElement } from 'ink';
import { type RefObject, useLayoutEffect, useRef } from 'react';
import { useLatest } from './use-latest.ts';
import { type MouseEvent, useScreen } from './use-screen.ts';

interface MouseHandlers {
  /** Counted from the box's top left cell. */
  readonly onClick?: (row: number, column: number) => void;
  readonly onWheel?: (lines: number) => void;
}

const LINES_PER_NOTCH = 3;

/** Returns a ref for the box that is to take the mouse. Every box under the pointer gets the event. */
export function useMouse(handlers: MouseHandlers): RefObject<DOMElement | null> {
  const { mouseListeners } = useScreen();
  const box = useRef<DOMElement>(null);
  const latest = useLatest(handlers);
  useLayoutEffect(() => {
    const listener = (event: MouseEvent) => {
      if (!box.current) return;
      const { x, y, width, height } = measureElement(box.current);
      const [row, column] = [event.y - y, event.x - x];
      if (row < 0 || row >= height || column < 0 || column >= width) return;
      if (event.kind === 'click') latest.current.onClick?.(row, column);
      else latest.current.onWheel?.(event.kind === 'up' ? -LINES_PER_NOTCH : LINES_PER_NOTCH);
    };
    mouseListeners.add(listener);
    return () => void mouseListeners.delete(listener);
  }, [mouseListeners, latest]);
  return box;
}
