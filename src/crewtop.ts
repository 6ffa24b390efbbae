import { defineCommands } from './commands/program.ts';
import { runProgram } from './commands/run-program.ts';

runProgram(defineCommands);
