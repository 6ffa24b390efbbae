import { useApp, useStdout, useWindowSize } from 'ink';
import { useEffect, useLayoutEffect, useRef } from 'react';
import { CLEAR_SCREEN, type Mode } from '../escapes.ts';
import { useKeys } from '../hooks/use-keys.tsx';
import { useScreen } from '../hooks/use-screen.ts';

/** Keeps the terminal's modes set while the app holds it, and handles the keys that concern the terminal itself. */
export function TerminalControl({ modes }: { readonly modes: readonly Mode[] }) {
  const { suspend } = useScreen().host;
  const { suspendTerminal } = useApp();
  const { stdout, write } = useStdout();
  const [on, off] = [modes.map((mode) => mode.on).join(''), modes.map((mode) => mode.off).join('')];

  useLayoutEffect(() => {
    stdout.write(on);
    return () => void stdout.write(off);
  }, [stdout, on, off]);

  // A resized terminal moves its text in ways that Ink cannot know. Ink draws the whole frame again after a `write`.
  const size = useWindowSize();
  const drawnAt = useRef(size);
  useEffect(() => {
    if (size.columns !== drawnAt.current.columns || size.rows !== drawnAt.current.rows) write(CLEAR_SCREEN);
    drawnAt.current = size;
  }, [size, write]);

  useKeys({
    redraw: () => write(CLEAR_SCREEN),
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
