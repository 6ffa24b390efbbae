import { type Command, Option } from 'commander';
import { addCommand, flagsOf, TARGET } from './common.ts';
import { everySessionOption, withRules } from './rules.ts';

const markdownOption = () => new Option('--markdown', 'print a Markdown table, for a CI summary').conflicts('json');

export function definePipelines(program: Command): void {
  const guard = 'judge runs: exit 0 if every rule holds, 1 if one is broken, 3 if it cannot tell';
  withRules(addCommand(program, 'guard', guard, 'json', 'session'))
    .argument('<target...>', TARGET)
    .addOption(everySessionOption())
    .addOption(markdownOption())
    .action(async (targets, _, called) => (await import('../guard.ts')).guard(targets, flagsOf(called)));
}
