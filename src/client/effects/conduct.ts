// Whether a shell command is progress, a wait or neither, for telling a loop.
import { isReadOnly } from '../rules/bash/read-only.ts';
import type { SimpleCommand } from '../shell/command.ts';

export function conductOf(commands: readonly SimpleCommand[]): 'sleeps' | 'acts' | undefined {
  // The sleep in `make && sleep 1` follows only a success, so it is no wait between tries.
  const waits = ({ program, previous, next }: SimpleCommand) =>
    program === 'sleep' && (next !== undefined || previous?.joint !== '&&');
  if (commands.some(waits)) return 'sleeps';
  return commands.length > 0 && commands.every(isReadOnly) ? undefined : 'acts';
}
