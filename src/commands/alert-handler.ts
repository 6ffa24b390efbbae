// Delivers alerts: to the terminal for --notify, and to the person's own command for --on-alert.
import { attempt, causeOf } from '../basics/errors.ts';
import { MINUTE, SECOND } from '../basics/figures.ts';
import { plainJson } from '../basics/plain.ts';
import { type Alert, alertJson } from '../outputs/alert.ts';
import { notification } from '../screen/escapes.ts';
import { printRemark } from './output.ts';

export interface AlertFlags {
  readonly notify?: boolean;
  readonly onAlert?: string;
}

/** How long crewtop's exit waits for a command. One that takes longer goes on alone. */
const EXIT_WAIT = SECOND;
/** A command that hangs is stopped, so that they do not pile up over a day. */
const TIME_LIMIT = MINUTE;

let hasFailed = false;

/** Said once. The screen holds the terminal until the exit, so there it is said then. */
function reportFailure(cause: string): void {
  if (hasFailed) return;
  hasFailed = true;
  const say = () => printRemark(`the --on-alert command ${cause}`);
  if (process.stdout.isTTY) process.once('beforeExit', say);
  else say();
}

function runCommand(command: string, alert: Alert): void {
  const { spawn } = process.getBuiltinModule('node:child_process');
  // In a session of its own it can neither write over the screen nor take its keys.
  const child = spawn('sh', ['-c', command], { stdio: ['pipe', 'ignore', 'ignore'], detached: true });
  const stop = () => attempt(() => child.pid && process.kill(-child.pid, 'SIGKILL'));
  const timers = [setTimeout(() => {}, EXIT_WAIT), setTimeout(stop, TIME_LIMIT).unref()];
  const finish = (failure?: string) => {
    timers.forEach(clearTimeout);
    if (failure) reportFailure(failure);
  };
  child.unref();
  child.on('error', (error) => finish(`could not start: ${causeOf(error)}`));
  child.on('exit', (code) => finish(code === 0 ? undefined : code ? `exited with code ${code}` : 'was stopped'));
  // A command need not read its input.
  child.stdin?.on('error', () => {}).end(`${plainJson(alertJson(alert), 0)}\n`);
}

/** Undefined where no flag asks for alerts. */
export function alertHandler({ notify, onAlert }: AlertFlags): ((alert: Alert) => void) | undefined {
  const terminal = notify ? [process.stdout, process.stderr].find(({ isTTY }) => isTTY) : undefined;
  if (!terminal && !onAlert) return undefined;
  return (alert) => {
    terminal?.write(notification(alert.message, process.env));
    try {
      if (onAlert) runCommand(onAlert, alert);
    } catch (error) {
      reportFailure(`could not start: ${causeOf(error)}`);
    }
  };
}
