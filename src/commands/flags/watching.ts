import type { Command } from 'commander';
import { addCommand, count, flagsOf, TARGET, withFlags } from './common.ts';

export function defineWatching(program: Command): void {
  withFlags(program, 'session', 'budget', 'notify')
    .description(
      'A terminal monitor for Claude Code: who is working, on which model, what it costs and what is going wrong.',
    )
    .argument('[target]', `${TARGET} (default: the active session)`)
    .action(async (target, flags) => (await import('../watch.ts')).watch(target, flags));

  addCommand(program, 'demo', 'play a bundled run', 'speed', 'budget', 'notify')
    .argument('[name]', 'advisor, guard or routes', 'advisor')
    .action(async (name, _, called) => (await import('../play.ts')).demo(name, flagsOf(called)));

  addCommand(program, 'replay', 'play a finished run', 'speed', 'session', 'budget', 'notify')
    .argument('<target>', TARGET)
    .action(async (target, _, called) => (await import('../play.ts')).replay(target, flagsOf(called)));

  addCommand(program, 'sessions', 'list live and recent sessions over all projects', 'json', 'notify')
    .option('--limit <n>', 'where the list is printed: how many, though every live one is listed', count, 50)
    .action(async (_, called) => (await import('../sessions.ts')).sessions(flagsOf(called)));
}
