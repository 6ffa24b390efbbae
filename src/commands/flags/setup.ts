import { type Command, Option } from 'commander';
import { printLines } from '../output.ts';
import { COMPLETIONS, type CompletedShell } from '../setup/completions.ts';

export function defineSetup(program: Command): void {
  program
    .command('setup')
    .description("put crewtop in Claude Code's status line, and print the lines for tmux and your shell")
    .option('-y, --yes', 'make the change without asking')
    .option('--undo', 'take the change back')
    .addOption(
      new Option('--completions <shell>', "print that shell's completions")
        .choices(Object.keys(COMPLETIONS))
        .conflicts(['yes', 'undo']),
    )
    .action(async (flags: { yes?: boolean; undo?: boolean; completions?: CompletedShell }) => {
      if (flags.completions) printLines(COMPLETIONS[flags.completions](program));
      else await (await import('../setup/setup.ts')).setup(flags);
    });
}
