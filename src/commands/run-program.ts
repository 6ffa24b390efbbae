// Runs the command that the arguments name, and turns a failure into a message and an exit code.
import { Command, CommanderError } from 'commander';
import { isInputError } from '../basics/errors.ts';
import { drainPipes } from '../runtime/sources/streams.ts';
import { ownArguments } from './error-text.ts';
import { withDefaults } from './flags/defaults.ts';
import { EXIT_FAILED, printError, printed, printLines, printRemark } from './output.ts';

/** A job that has ended closes its pipe well within this. */
const STILL_RUNNING_MS = 300;
const FOLDER_GONE = 'the working folder has been deleted. Change to another, or give an absolute path.';

function fail(error: unknown): void {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT_FAILED;
  if (error instanceof CommanderError) return;
  if (isInputError(error)) printRemark(error.message);
  else if ((error as NodeJS.ErrnoException | undefined)?.syscall === 'uv_cwd') printRemark(FOLDER_GONE);
  else printError(`crewtop: this is a bug in crewtop. ${error instanceof Error ? error.stack : error}`.split('\n'));
}

/** However a command ends, a job that writes to it must be able to finish. */
async function outlastJob(): Promise<void> {
  const tell = () => {
    if (process.stderr.isTTY) printRemark('the job is still running. Waiting for it to end; Ctrl-C stops it.');
  };
  const timer = setTimeout(tell, STILL_RUNNING_MS);
  await drainPipes(ownArguments().some((word) => word === '-' || word === '/dev/stdin'));
  clearTimeout(timer);
}

async function crash(error: unknown): Promise<void> {
  // The screen has a listener of its own, which gives the terminal back first.
  if (process.listenerCount('uncaughtException') > 1) return;
  fail(error);
  await outlastJob();
  await printed();
  process.exit();
}

export function runProgram(defineCommands: (program: Command) => void): void {
  process.on('uncaughtException', crash);
  const program = new Command('crewtop').exitOverride().enablePositionalOptions();
  program.configureOutput({
    writeOut: (text) => printLines(text.trimEnd().split('\n')),
    writeErr: (text) => printError(text.trimEnd().split('\n')),
  });
  defineCommands(program);
  withDefaults(program).parseAsync().catch(fail).then(outlastJob);
}
