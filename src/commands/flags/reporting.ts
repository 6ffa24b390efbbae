import { type Command, Option } from 'commander';
import { addCommand, flagsOf, TARGET } from './common.ts';

export function defineReporting(program: Command): void {
  addCommand(program, 'report', 'print the same facts, once', 'json', 'session', 'budget')
    .argument('[target]', TARGET)
    .addOption(new Option('--markdown', 'print Markdown, for a CI summary or a pull request').conflicts('json'))
    .option('--what-if <who=model,…>', 'price the same tokens at other rates, as in advisor=off,Explore=haiku')
    .option('--show-input', 'with --markdown, include prompts, replies, commands and outputs')
    .action(async (target, _, called) => (await import('../report.ts')).report(target, flagsOf(called)));
}
