import { type Command, Option } from 'commander';
import { noteFilesLookedAt } from '../../runtime/sources/files.ts';
import { addCommand, flagsOf, TARGET } from './common.ts';

export function defineLine(program: Command): void {
  const line = addCommand(
    program,
    'line',
    "print one line, for the client's status line or tmux's",
    'session',
    'budget',
  )
    .argument('[target]', `${TARGET} (default: the status line JSON on stdin, else the active session)`)
    .addOption(new Option('--all', "all live sessions: how many wait and work, and today's cost").conflicts('session'))
    .option('--tmux', "use tmux's style codes")
    .action(async (target, _, called) => (await import('../line.ts')).printLine(target, flagsOf(called)));
  // A line rests on the config file too, which is read before the action.
  program.hook('preSubcommand', (_, called) => {
    if (called === line) noteFilesLookedAt();
  });
}
