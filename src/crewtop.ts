import { CommanderError } from 'commander';
import { isInputError } from './basics/errors.ts';
import { plain } from './basics/plain.ts';
import { buildProgram } from './commands/program.ts';

/** Not 1, which would tell a pipeline that a guard rule is broken. */
const WRONG_CALL = 2;

function fail(error: unknown): void {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : WRONG_CALL;
  if (isInputError(error)) console.error(`crewtop: ${plain(error.message)}`);
  else if (!(error instanceof CommanderError)) console.error('crewtop: this is a bug in crewtop.', error);
}

buildProgram().parseAsync().catch(fail);
