import { useApp, useStdout, useWindowSize } from 'ink';
import { useCallback, useEffect, useLayoutEffect, useRef } from 'react';
import { CLEAR_SCREEN, type Mode } from '../escapes.ts';
import { useKeys } from '../hooks/use-keys.tsx';
import { useScreen } from '../hooks/use-screen.ts';

/** Keeps the terminal's modes set while the app holds it, and handles the keys that concern the terminal itself. */
export function TerminalControl({ modes }: { readonly modes: readonly Mode[] }) {
  const { suspend } = useScreen().host;
  const { suspendTerminal, waitUntilRenderFlush } = useApp();
  const { stdout, write } = useStdout();
  const [on, off] = [modes.map((mode) => mode.on).join(''), modes.map((mode) => mode.off).join('')];

  useLayoutEffect(() => {
    stdout.write(on);
    return () => void stdout.write(off);
  }, [stdout, on, off]);

  // After a `write`, Ink repeats its last frame. A newer one may be held back by its throttle.
  const redraw = useCallback(() => {
    write(CLEAR_SCREEN);
    void waitUntilRenderFlush();
  }, [write, waitUntilRenderFlush]);

  // A resized terminal moves its text in ways that Ink cannot know.
  const size = useWindowSize();
  const drawnAt = useRef(size);
  useEffect(() => {
    if (size.columns !== drawnAt.current.columns || size.rows !== drawnAt.current.rows) redraw();
    drawnAt.current = size;
  }, [size, redraw]);

  useKeys({
    redraw,
    suspend:
      suspend &&
      (() =>
        suspendTerminal(() => {
          stdout.write(off);
          suspend();
          stdout.write(on);
        })),
  });
  return null;
}
