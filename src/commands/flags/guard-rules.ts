// The rules that guard, run and export take. A policy file has the same names, and is read by the same parsers.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { HOUR, MINUTE, SECOND } from '../../basics/figures.ts';
import { count, list, rule, sumInDollars } from './common.ts';

export const ruleOptions = (): Option[] => [
  rule('--model <a,b>', 'every work reply of the main thread is by one of these families or ids').argParser(list),
  rule('--no-subagent-model <a,b>', 'no subagent replied on one of these').argParser(list),
  rule('--max-cost <usd>', 'all the sessions of the job together cost no more').argParser(sumInDollars),
  rule('--max-consultations <n>', 'the advisor was consulted at most n times').argParser(count),
  rule('--no-denials', 'no tool call was denied'),
  rule('--no-loops', 'no thread repeated a failing call, or was sent back by a hook, five times'),
  rule('--succeeded', 'the last turn succeeded, and no hook blocked it or cut it short'),
  rule('--checks-pass', 'tests and other checks passed since the last edit, or nothing was edited'),
];

const UNITS: Record<string, number> = { s: SECOND, m: MINUTE, h: HOUR };

function time(text: string): number {
  const [, amount, unit = ''] = /^(\d*\.?\d+)([smh])$/.exec(text.trim()) ?? [];
  const milliseconds = Number(amount) * (UNITS[unit] ?? 0);
  if (!(milliseconds > 0)) throw new InvalidArgumentError('It must be a time such as 90s, 30m or 2h.');
  return milliseconds;
}

/** Only `run` can measure these. */
export const timeRuleOptions = (): Option[] => [
  rule('--timeout <time>', 'the job runs no longer, such as 90s, 30m or 2h').argParser(time),
  rule('--max-silence <time>', 'the job goes no longer without a new record or a new byte of log').argParser(time),
];

export const strictOption = (): Option =>
  new Option('--strict', 'a verdict that rests on usage alone, or on a computed total, is unknown');

export const everySessionOption = (): Option =>
  new Option('--every-session', 'judge each session in a log apart, against the whole cap').conflicts('session');

export function withRules(command: Command, ...more: Option[]): Command {
  for (const option of [...ruleOptions(), ...more, strictOption()]) command.addOption(option);
  return command.option(
    '--policy <file>',
    "rules from a JSON object whose keys are the flags' names; a flag beats it, and a later file an earlier one",
    (path, earlier: string[] = []) => [...earlier, path],
  );
}
