// Reads the keyboard and the mouse, and hands each event to the components that listen.
import { setImmediate } from 'node:timers/promises';
import { useInput, useStdin } from 'ink';
import { useEffect, useRef } from 'react';
import { keyNames } from './key-names.ts';
import { useLatest } from './use-latest.ts';
import { type MouseEvent, useScreen } from './use-screen.ts';

// biome-ignore lint/suspicious/noControlCharactersInRegex: a mouse report starts with ESC
const MOUSE_PRESS = /\u001b\[<(\d+);(\d+);(\d+)M/g;
const BUTTONS: Readonly<Record<string, MouseEvent['kind']>> = { 0: 'click', 64: 'up', 65: 'down' };

const mouseEventsIn = (input: string): MouseEvent[] =>
  [...input.matchAll(MOUSE_PRESS)].flatMap(([, button = '', column, row]) => {
    const kind = BUTTONS[button];
    return kind ? { kind, x: Number(column) - 1, y: Number(row) - 1 } : [];
  });

/** `onInput` is called before each event is handled. */
export function useTerminalInput(onInput: () => void): void {
  const { router, mouseListeners } = useScreen();
  const { stdin, isRawModeSupported } = useStdin();
  const queue = useRef(Promise.resolve());
  const latestOnInput = useLatest(onInput);

  // Several keys can arrive at once, and each must meet the screen that the one before it made. React schedules a
  // render in one turn of the event loop and runs it in the next.
  const enqueue = useLatest((handle: () => void) => {
    queue.current = queue.current.then(async () => {
      latestOnInput.current();
      handle();
      await setImmediate();
      await setImmediate();
    });
  });

  useInput(
    (input, key) => {
      for (const name of keyNames(input, key)) enqueue.current(() => router.press(name));
    },
    { isActive: isRawModeSupported },
  );

  // Ink drops mouse reports, so they are read from the stream beside it.
  useEffect(() => {
    if (!isRawModeSupported) return;
    const onData = (chunk: unknown) => {
      for (const event of mouseEventsIn(String(chunk))) {
        enqueue.current(() => {
          for (const listener of [...mouseListeners]) listener(event);
        });
      }
    };
    stdin.on('data', onData);
    return () => void stdin.off('data', onData);
  }, [stdin, isRawModeSupported, mouseListeners, enqueue]);
}
