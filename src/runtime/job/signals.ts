// Keeps crewtop from being ended or suspended, which would leave its job unguarded.
import { isatty } from 'node:tty';
import { textOf } from '../sources/files.ts';
import { outputOf } from '../sources/processes.ts';

/** The job has no terminal, so it gets these only through crewtop. */
const PASSED_ON: readonly NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGQUIT'];

/** As after `&` in a shell. The system suspends such a process as soon as it takes the keyboard. */
export function isInBackground(): boolean {
  const [, group, foreground] =
    (process.platform === 'linux'
      ? /.*\) \S+ \d+ (\d+) \d+ \d+ (\d+)/.exec(textOf('/proc/self/stat') ?? '')
      : /(\d+) +([1-9]\d*)/.exec(outputOf('ps', ['-o', 'pgid=', '-o', 'tpgid=', '-p', `${process.pid}`]) ?? '')) ?? [];
  return group !== foreground;
}

/** Returns a function to undo it. */
export function holdSignals(passOn: (signal: NodeJS.Signals) => void, onFault: (error: Error) => void): () => void {
  const ignore = () => {};
  // `nohup` takes stdout off the terminal, and then a hang-up must not end the job.
  const onHangUp = isatty(1) ? passOn : ignore;
  for (const signal of PASSED_ON) process.on(signal, passOn);
  process.on('SIGHUP', onHangUp).on('SIGTSTP', ignore).on('uncaughtException', onFault);
  return () => {
    for (const signal of PASSED_ON) process.off(signal, passOn);
    // A hang-up that was ignored stays so: an export may follow.
    process.off('SIGHUP', passOn).off('SIGTSTP', ignore).off('uncaughtException', onFault);
  };
}
