import type { Command } from 'commander';
import { addCommand, flagsOf } from './common.ts';

export function defineRules(program: Command): void {
  addCommand(
    program,
    'rules',
    'list the permission rules in force, or say what the client would do with a call',
    'json',
  )
    .argument('[dir]', 'the folder that Claude Code would start in', '.')
    .option('--explain <call>', "a call, written like a rule: 'Bash(npm test | tail -5)', 'Edit(src/a.ts)'")
    .option('--mode <mode>', "the client's permission mode (default: the one in the settings)")
    .action(async (folder, _, called) => (await import('../rules.ts')).rules(folder, flagsOf(called)));
}
