import type { Command } from 'commander';
import { addCommand, count, dollars, flagsOf, list, rule, TARGET } from './common.ts';

export function definePipelines(program: Command): void {
  addCommand(
    program,
    'guard',
    'judge a run: exit 0 if every rule holds, 1 if one is broken, 3 if it cannot tell',
    'json',
    'session',
  )
    .argument('<target>', TARGET)
    .option('--model <a,b>', 'every work reply of the main thread is by one of these families or ids', list)
    .addOption(rule('--no-subagent-model <a,b>', 'no subagent replied on one of these').argParser(list))
    .option('--max-cost <usd>', 'this run cost no more', dollars)
    .option('--max-consultations <n>', 'the advisor was consulted at most n times', count)
    .addOption(rule('--no-denials', 'no tool call was denied'))
    .option('--succeeded', 'the last turn succeeded')
    .option('--strict', 'a verdict that rests on usage alone, or on a computed total, is unknown')
    .action(async (target, _, called) => (await import('../guard.ts')).guard(target, flagsOf(called)));
}
