// Runs the person's own command for `--on-alert`.
import { attempt, causeOf } from '../basics/errors.ts';
import { MINUTE, SECOND } from '../basics/figures.ts';
import { printRemark } from './output.ts';

/** How long crewtop's exit waits for the commands. One that takes longer goes on alone. */
const EXIT_WAIT = 10 * SECOND;
/** A command that hangs is stopped, so that they do not pile up over a day. */
const TIME_LIMIT = MINUTE;

const running = new Set<Promise<void>>();
let firstFailure: string | undefined;

/** Settles when the command has exited, with the cause if it failed. */
function start(command: string, input: string): Promise<string | undefined> {
  const { spawn } = process.getBuiltinModule('node:child_process');
  return new Promise((settle) => {
    // In a session of its own it can neither write over the screen nor take its keys.
    const child = spawn('sh', ['-c', command], { stdio: ['pipe', 'ignore', 'ignore'], detached: true });
    const limit = setTimeout(() => attempt(() => child.pid && process.kill(-child.pid, 'SIGKILL')), TIME_LIMIT).unref();
    child.unref();
    child.on('error', (error) => settle(`could not start: ${causeOf(error)}`));
    child.on('exit', (code) => {
      clearTimeout(limit);
      settle(code === 0 ? undefined : code ? `exited with code ${code}` : 'was stopped');
    });
    // A command need not read its input.
    child.stdin?.on('error', () => {}).end(input);
  });
}

const tellFailure = () => printRemark(`the --on-alert command ${firstFailure}`);

function waitAtExit(): void {
  const keepAlive = setTimeout(() => {}, EXIT_WAIT);
  Promise.all(running).then(() => clearTimeout(keepAlive));
}

export function runAlertCommand(command: string, input: string): void {
  if (!process.listeners('beforeExit').includes(waitAtExit)) process.once('beforeExit', waitAtExit);
  const done = start(command, input)
    .catch((error) => `could not start: ${causeOf(error)}`)
    .then((failure) => {
      running.delete(done);
      if (!failure || firstFailure) return;
      firstFailure = failure;
      // The screen holds the terminal until the exit, so there it is said then.
      if (process.stdout.isTTY) process.once('beforeExit', tellFailure);
      else tellFailure();
    });
  running.add(done);
}
