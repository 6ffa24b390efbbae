// Mounts the app. This is the entry of the bundle that holds Ink and React.
import { PassThrough } from 'node:stream';
import { render, useApp, useStdout, useWindowSize } from 'ink';
import { useState } from 'react';
import { App, type AppProps } from '../app.tsx';
import { MOUSE, type Mode, NO_WRAPPING } from '../escapes.ts';
import { PainterContext } from '../hooks/use-painter.ts';
import { LinePainter } from './line-painter.tsx';
import { TerminalControl } from './terminal-control.tsx';

export { openCamera } from './camera.tsx';

export interface Terminal {
  /** Settles once the terminal has been given back. It rejects if a component threw. */
  readonly closed: Promise<unknown>;
  close(): void;
}

interface TerminalOptions extends Pick<AppProps, 'host' | 'store'> {
  readonly stdout: NodeJS.WritableStream;
  /** Absent where there is no keyboard. */
  readonly keyboard: NodeJS.ReadStream | undefined;
  readonly usesMouse: boolean;
}

/** Ink's own frames, while only lines of text change. The line painter draws what lies between them. */
const FRAMES_PER_SECOND = 1 / 600;

function FullScreenApp({ modes, ...props }: Pick<AppProps, 'host' | 'store'> & { readonly modes: readonly Mode[] }) {
  const { stdout } = useStdout();
  const { waitUntilRenderFlush: flush } = useApp();
  const [painter] = useState(() => new LinePainter({ write: (output) => stdout.write(output), flush }));
  const { columns, rows } = useWindowSize();
  return (
    <PainterContext value={painter}>
      <App {...props} size={{ width: columns, height: rows }}>
        <TerminalControl modes={modes} />
      </App>
    </PainterContext>
  );
}

export function openTerminal({ stdout, keyboard, usesMouse, ...props }: TerminalOptions): Terminal {
  const modes = usesMouse && keyboard ? [NO_WRAPPING, MOUSE] : [NO_WRAPPING];
  const ink = render(<FullScreenApp {...props} modes={modes} />, {
    stdout,
    stdin: keyboard ?? new PassThrough(),
    interactive: true,
    alternateScreen: true,
    maxFps: FRAMES_PER_SECOND,
    exitOnCtrlC: false,
    patchConsole: false,
  });
  return { closed: ink.waitUntilExit(), close: ink.unmount };
}
