// Runs the screen until the person leaves, and gives the terminal back however that happens.
import { openSync } from 'node:fs';
import { constants } from 'node:os';
import { ReadStream } from 'node:tty';
import { attempt, InputError } from '../basics/errors.ts';
import type { Channel } from '../monitor/channel.ts';
import { SessionList } from '../monitor/session-list.ts';
import type { Consultation } from '../session/consultations.ts';
import { adviceAt } from '../sources/peek.ts';
import { insideTmux, jumpToPane } from '../sources/tmux.ts';
import { clipboard, notification } from '../ui/escapes.ts';
import { type Host, Screen } from '../ui/screen.ts';
import type { Terminal } from '../ui/terminal/index.tsx';
import { monitorOptions } from './options.ts';
import { onClosedOutput } from './output.ts';
import type { ShowFlags } from './show.ts';

/** A job that crewtop started. Whoever watches over it handles the signals. */
export interface Supervision {
  /** The screen closes once this settles. */
  readonly ended: Promise<unknown>;
  /** Called for Ctrl-C, which the terminal does not turn into a signal while the screen is open. */
  interrupt(): void;
}

/** With a log on stdin, keys come from the terminal itself. */
const openKeyboard = () =>
  process.stdin.isTTY ? process.stdin : attempt(() => new ReadStream(openSync('/dev/tty', 'r')));

function adviceReader(): Host['readAdvice'] {
  const read = new Map<string, string | undefined>();
  return ({ id, source }: Consultation) => {
    if (!read.has(id)) read.set(id, source && adviceAt(source.path, source.offset, id));
    return read.get(id);
  };
}

/** A wrong target ends the program, with its cause. */
function failureOf({ scene }: Channel): InputError | undefined {
  return scene.state === 'failed' && scene.fatal ? new InputError(scene.message) : undefined;
}

/** Without a channel, it opens on the list of sessions. */
export async function runScreen(channel: Channel | undefined, flags: ShowFlags, job?: Supervision): Promise<void> {
  const { openTerminal } = await import('../ui/terminal/index.tsx');
  const { stdout, env } = process;
  let terminal: Terminal | undefined;
  let leave: (fault?: unknown) => void = () => {};
  const left = new Promise<void>((resolve, reject) => {
    leave = (fault) => (fault ? reject(fault) : resolve());
  });

  const screen = new Screen({
    quit: (isInterrupt) => {
      if (isInterrupt) job?.interrupt();
      leave();
    },
    // The whole job stops, as it would have if the terminal had seen the key.
    suspend: () => !job && terminal?.lend(() => process.kill(0, 'SIGTSTP')),
    redraw: () => terminal?.redraw(),
    copy: (text) => stdout.write(clipboard(text, env)),
    readAdvice: adviceReader(),
    alert: flags.notify ? (text) => stdout.write(notification(text, env)) : undefined,
    listSessions: channel?.playback?.kind === 'demo' ? undefined : () => new SessionList(monitorOptions(flags)),
    jumpToPane: insideTmux() ? jumpToPane : undefined,
  });
  const checkTarget = () => {
    const failure = channel && failureOf(channel);
    if (failure) leave(failure);
    return !failure;
  };

  const keyboard = openKeyboard();
  try {
    if (channel) screen.tune(channel, checkTarget);
    else screen.toggle('sessions');
    if (checkTarget()) terminal = openTerminal(screen, keyboard);
    terminal?.closed.catch(leave);
    keyboard?.on('error', () => leave()).on('end', () => leave());
    onClosedOutput(leave);
    process.on('uncaughtException', leave);
    job?.ended.then(
      () => leave(),
      () => leave(),
    );
    for (const signal of job ? [] : (['SIGINT', 'SIGTERM', 'SIGHUP'] as const)) {
      process.once(signal, () => process.exit(128 + constants.signals[signal]));
    }
    await left;
  } finally {
    process.off('uncaughtException', leave);
    screen.close();
    terminal?.close();
    await terminal?.closed.catch(() => {});
    keyboard?.destroy();
  }
}
