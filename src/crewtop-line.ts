// The program with `line` as its only command, which is far less to load.
import { defineLine } from './commands/flags/line.ts';
import { runProgram } from './commands/run-program.ts';

runProgram(defineLine);
