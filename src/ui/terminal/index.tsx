// Puts a screen on the terminal, through Ink.
import { type AppProps, render } from 'ink';
import { createRef } from 'react';
import type { Line } from '../draw/line.ts';
import type { Screen } from '../screen.ts';
import { Keyboard } from './keyboard.tsx';
import { repaint } from './repaint.tsx';

export interface Terminal {
  /** Settles once the terminal has been given back. It rejects if Ink failed. */
  readonly closed: Promise<unknown>;
  close(): void;
  redraw(): void;
  /** Gives the terminal back for as long as `pause` takes. */
  lend(pause: () => void): void;
}

export function openTerminal(screen: Screen, keyboard: NodeJS.ReadStream | undefined): Terminal {
  const { stdout, env } = process;
  const app = createRef<AppProps>();
  let shown: readonly Line[] = [];
  let isOurs = true;

  const update = () => {
    if (!isOurs) return;
    const rows = screen.draw({ width: stdout.columns || 80, height: stdout.rows || 24 });
    const output = repaint(shown, rows, !env.NO_COLOR);
    shown = rows;
    if (output) stdout.write(output);
  };
  const redraw = () => {
    shown = [];
    update();
  };

  const ink = render(<Keyboard ref={app} onKey={keyboard && ((name) => screen.press(name))} />, {
    stdin: keyboard,
    interactive: true,
    alternateScreen: true,
    exitOnCtrlC: false,
    patchConsole: false,
  });
  screen.onChange = update;
  // After Ink's own listener, which may erase a line.
  stdout.on('resize', redraw);
  update();

  return {
    closed: ink.waitUntilExit(),
    redraw,
    close() {
      screen.onChange = () => {};
      stdout.off('resize', redraw);
      ink.unmount();
    },
    async lend(pause) {
      isOurs = false;
      await app.current?.suspendTerminal(pause);
      isOurs = true;
      redraw();
    },
  };
}
