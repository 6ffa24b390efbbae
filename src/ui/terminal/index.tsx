// Puts a screen on the terminal, through Ink.
import { type AppProps, render } from 'ink';
import { createRef } from 'react';
import { type Line, sameLine } from '../draw/line.ts';
import type { Screen } from '../screen.ts';
import { Picture } from './picture.tsx';

export interface Terminal {
  /** Settles once the terminal has been given back. It rejects if drawing failed. */
  readonly closed: Promise<unknown>;
  close(): void;
  /** Gives the terminal back for as long as `pause` takes. */
  lend(pause: () => void): void;
}

export function openTerminal(screen: Screen, keyboard: NodeJS.ReadStream | undefined): Terminal {
  const { stdout, env } = process;
  const app = createRef<AppProps>();
  const draw = () => screen.draw({ width: stdout.columns || 80, height: stdout.rows || 24 });
  const onKey = keyboard && ((name: string) => screen.press(name));
  let shown: readonly Line[] = draw();
  const picture = () => <Picture ref={app} rows={shown} inColour={!env.NO_COLOR} onKey={onKey} />;
  const update = () => {
    const rows = draw();
    // A frame costs the same whatever changed, so one that would look the same is not drawn.
    if (rows.length === shown.length && rows.every((row, index) => sameLine(row, shown[index] ?? []))) return;
    shown = rows;
    ink.rerender(picture());
  };

  // Ahead of Ink's own listener, which would first draw the old picture into the new size.
  stdout.on('resize', update);
  const ink = render(picture(), {
    stdin: keyboard,
    interactive: true,
    alternateScreen: true,
    incrementalRendering: true,
    exitOnCtrlC: false,
    patchConsole: false,
    maxFps: 60,
  });
  screen.onChange = update;

  return {
    closed: ink.waitUntilExit(),
    close() {
      screen.onChange = () => {};
      stdout.off('resize', update);
      ink.unmount();
    },
    lend: (pause) => void app.current?.suspendTerminal(pause),
  };
}
