// Runs the screen until the person leaves, and gives the terminal back however that happens.

import { openSync } from 'node:fs';
import { constants } from 'node:os';
import type { Duplex } from 'node:stream';
import { ReadStream } from 'node:tty';
import { attempt, InputError } from '../basics/errors.ts';
import { readAdviceText } from '../client/records/assistant.ts';
import { BackgroundHistory } from '../runtime/history/background.ts';
import { QueuedKeyboard, QueuedStdout } from '../runtime/job/queued-terminal.ts';
import { Alerts } from '../runtime/monitor/alerts.ts';
import type { Board } from '../runtime/monitor/board.ts';
import type { Channel } from '../runtime/monitor/channel.ts';
import { SessionList } from '../runtime/monitor/session-list.ts';
import { readAgain, readCallText, readWholeText } from '../runtime/sources/call-text.ts';
import { insideTmux } from '../runtime/sources/tmux.ts';
import { leaveDeletedFolder } from '../runtime/sources/working-folder.ts';
import { readRulesOfSession } from '../runtime/workspace/permissions.ts';
import { ChannelStore } from '../screen/channel-store.ts';
import type { Host } from '../screen/host.ts';
import type { Terminal } from '../screen/terminal/index.tsx';
import { alertHandler } from './alert-handler.ts';
import { copyToClipboard } from './clipboard.ts';
import { monitorOptions } from './options.ts';
import { onClosedOutput } from './output.ts';
import type { ShowFlags } from './show-flags.ts';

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

/** More texts than one screen can show. */
const TEXTS_KEPT = 20;

/** Keeps the latest answers of `read`. */
function remembering<Asked, Text>(read: (asked: Asked) => Text, keyOf: (asked: Asked) => unknown) {
  const texts = new Map<string, Text>();
  return (asked: Asked): Text => {
    const key = JSON.stringify(keyOf(asked));
    const text = texts.has(key) ? (texts.get(key) as Text) : read(asked);
    texts.delete(key);
    texts.set(key, text);
    const [oldest = ''] = texts.keys();
    if (texts.size > TEXTS_KEPT) texts.delete(oldest);
    return text;
  };
}

const readAdvice: Host['readAdvice'] = ({ id, source }) =>
  source && readAgain(source, (record) => readAdviceText(record, id));

/** A wrong target ends the program, with its cause. */
function failureOf({ scene }: Channel): InputError | undefined {
  return scene.state === 'failed' && scene.fatal ? new InputError(scene.message) : undefined;
}

function boardOpener(start: Channel | Board, flags: ShowFlags): Host['openBoard'] {
  if ('listings' in start) return () => start;
  return start.playback?.kind === 'demo' ? undefined : () => new SessionList(monitorOptions(flags));
}

/** The whole process group stops, as it would have if the terminal had seen the key. */
function suspend(): void {
  process.kill(0, 'SIGTSTP');
  // Only the shell was told of any resize meanwhile.
  process.kill(process.pid, 'SIGWINCH');
}

function exitOnSignals(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
}

/** Opens on the overview of a channel, or on a board of sessions. */
export async function runScreen(start: Channel | Board, flags: ShowFlags, job?: Supervision): Promise<void> {
  leaveDeletedFolder();
  // Before anything is read: under `ulimit -v` the scanner would take the room that Ink needs.
  const { openTerminal } = await import('../screen/terminal/index.tsx');
  let leave: (fault?: unknown) => void = () => {};
  const left = new Promise<void>((resolve, reject) => {
    leave = (fault) => (fault ? reject(fault) : resolve());
  });
  const quit = () => leave();
  const stdout = job ? new QueuedStdout() : process.stdout;

  const playback = 'listings' in start ? undefined : start.playback;
  const history = playback?.kind === 'demo' ? undefined : new BackgroundHistory(monitorOptions(flags));

  const host: Host = {
    quit(isInterrupt) {
      if (isInterrupt) job?.interrupt();
      quit();
    },
    suspend: job ? undefined : suspend,
    copy: (text) => copyToClipboard(text, stdout),
    readCall: remembering(readCallText, ({ callId, inputAt, resultAt }) => [callId, inputAt, resultAt]),
    readText: remembering(readWholeText, (excerpt) => excerpt),
    readAdvice: remembering(readAdvice, ({ id }) => id),
    openBoard: boardOpener(start, flags),
    history,
    today: history && !playback ? { subscribe: history.subscribe, get: history.getToday } : undefined,
    readRules: history && ((sessionId) => readRulesOfSession(sessionId, monitorOptions(flags))),
    isInTmux: insideTmux(),
  };
  const alert = alertHandler(flags);
  const store = new ChannelStore((channel) => {
    const alerts = new Alerts(channel.now);
    const tellHistory = () => history?.watch(channel.playback ? undefined : channel.scene);
    tellHistory();
    return () => {
      const failure = channel === start && failureOf(channel);
      if (failure) leave(failure);
      tellHistory();
      if (alert) for (const news of alerts.alertsIn(channel.scene)) alert(news);
    };
  });

  const keys = openKeyboard();
  const keyboard: Duplex | undefined = job && keys ? new QueuedKeyboard(keys) : keys;
  let terminal: Terminal | undefined;
  try {
    if ('listings' in start) start.load();
    else {
      store.attach(start);
      const failure = failureOf(start);
      if (failure) {
        leave(failure);
        return await left;
      }
    }
    terminal = openTerminal({ host, store, stdout, keyboard, usesMouse: flags.mouse !== false });
    terminal.closed.catch(leave);
    if (!playback) history?.start();
    keyboard?.on('error', quit).on('end', quit);
    onClosedOutput(leave);
    process.on('uncaughtException', leave);
    if (job) job.ended.then(quit, quit);
    else exitOnSignals();
    await left;
  } finally {
    process.off('uncaughtException', leave);
    store.stop();
    history?.close();
    terminal?.close();
    await terminal?.closed.catch(() => {});
    keyboard?.destroy();
  }
}
