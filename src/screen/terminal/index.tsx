// Mounts the app. This is the entry of the bundle that holds Ink and React.
import { PassThrough } from 'node:stream';
import { render, useApp, useWindowSize } from 'ink';
import { App, type AppProps } from '../app.tsx';
import { MOUSE, type Mode, NO_WRAPPING } from '../escapes.ts';
import { CrashGuard } from './crash-guard.tsx';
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
  readonly keyboard: NodeJS.ReadableStream | undefined;
  readonly usesMouse: boolean;
}

function FullScreenApp({ modes, ...props }: Pick<AppProps, 'host' | 'store'> & { readonly modes: readonly Mode[] }) {
  const { columns, rows } = useWindowSize();
  const { exit } = useApp();
  return (
    <CrashGuard onCrash={exit}>
      <App {...props} size={{ width: columns, height: rows }}>
        <TerminalControl modes={modes} />
      </App>
    </CrashGuard>
  );
}

export function openTerminal({ stdout, keyboard, usesMouse, ...props }: TerminalOptions): Terminal {
  const modes = usesMouse && keyboard ? [NO_WRAPPING, MOUSE] : [NO_WRAPPING];
  const ink = render(<FullScreenApp {...props} modes={modes} />, {
    stdout,
    stdin: keyboard ?? new PassThrough(),
    interactive: true,
    alternateScreen: true,
    // It would skip the unchanged start of a row by its width, on which terminals disagree, and so leave residue.
    incrementalRendering: false,
    exitOnCtrlC: false,
    patchConsole: false,
  });
  return { closed: ink.waitUntilExit(), close: ink.unmount };
}
