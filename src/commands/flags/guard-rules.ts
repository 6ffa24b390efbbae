// The rules that guard, run and export take. A policy file has the same names, and is read by the same parsers.
import { type Command, Option } from 'commander';
import { count, dollars, list, rule } from './common.ts';

export const ruleOptions = (): Option[] => [
  rule('--model <a,b>', 'every work reply of the main thread is by one of these families or ids').argParser(list),
  rule('--no-subagent-model <a,b>', 'no subagent replied on one of these').argParser(list),
  rule('--max-cost <usd>', 'this run cost no more').argParser(dollars),
  rule('--max-consultations <n>', 'the advisor was consulted at most n times').argParser(count),
  rule('--no-denials', 'no tool call was denied'),
  rule('--no-loops', 'no thread made the same call fail five times with nothing changed between'),
  rule('--succeeded', 'the last turn succeeded'),
];

export const strictOption = (): Option =>
  new Option('--strict', 'a verdict that rests on usage alone, or on a computed total, is unknown');

export const everySessionOption = (): Option =>
  new Option('--every-session', 'judge each session in a log, not only the last').conflicts('session');

export function withRules(command: Command): Command {
  for (const option of [...ruleOptions(), strictOption()]) command.addOption(option);
  return command.option('--policy <file>', "rules from a JSON object whose keys are the flags' names; a flag beats it");
}
