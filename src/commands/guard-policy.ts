// The rules that a command was given, by its flags and its policy file.
import { InvalidArgumentError, type Option } from 'commander';
import type { GuardRules } from '../analysis/guard/rules.ts';
import { causeOf, InputError } from '../basics/errors.ts';
import { list } from './flags/common.ts';
import { everySessionOption, ruleOptions, strictOption, timeRuleOptions } from './flags/guard-rules.ts';
import { readJsonFile } from './json-file.ts';
import { printRemark } from './output.ts';

export interface GuardPolicy extends GuardRules {
  readonly everySession?: boolean;
}

export interface RuleFlags extends GuardPolicy {
  readonly policy?: readonly string[];
}

const allRuleOptions = () => [...ruleOptions(), ...timeRuleOptions()];
const policyOptions = () => [...allRuleOptions(), strictOption(), everySessionOption()];

const valueIn = (policy: GuardPolicy, option: Option) => policy[option.attributeName() as keyof GuardPolicy];

/** A value means what it would after its flag. A list may be an array, and a flag without a value is a boolean. */
function parseValue(option: Option, value: unknown): unknown {
  if (!option.parseArg) {
    if (typeof value !== 'boolean') throw new InvalidArgumentError('It must be true or false.');
    return value;
  }
  if (option.parseArg !== list)
    return option.parseArg(typeof value === 'string' ? value : JSON.stringify(value), undefined);
  const items = [value].flat();
  if (items.length === 0 || items.some((item) => typeof item !== 'string'))
    throw new InvalidArgumentError('It must be a model, or a list of models.');
  return list(items.join());
}

function readPolicy(path: string): GuardPolicy {
  const raw = readJsonFile('--policy', path);
  if (typeof raw !== 'object' || raw === null || Array.isArray(raw))
    throw new InputError(`--policy ${path} must be a JSON object, such as { "max-cost": 2, "succeeded": true }`);

  const options = policyOptions();
  const entries = Object.entries(raw).map(([key, value]) => {
    const option = options.find((one) => one.name() === key);
    if (!option) {
      const keys = options.map((one) => one.name()).join(', ');
      throw new InputError(`--policy ${path} has the unknown key "${key}". The keys are ${keys}.`);
    }
    try {
      return [option.attributeName(), parseValue(option, value)];
    } catch (error) {
      throw new InputError(`--policy ${path}: "${key}" is ${JSON.stringify(value)}. ${causeOf(error)}`);
    }
  });
  return Object.fromEntries(entries);
}

/** The policy files' rules. A flag beats them, and a later file an earlier one. */
export function guardPolicyOf(flags: RuleFlags): GuardPolicy {
  const files: GuardPolicy = Object.assign({}, ...(flags.policy ?? []).map(readPolicy));
  return Object.fromEntries(
    policyOptions().map((option) => [option.attributeName(), valueIn(flags, option) ?? valueIn(files, option)]),
  );
}

/** The names of the rules that are set, such as `max-cost`. */
export const ruleNames = (rules: GuardRules): string[] =>
  allRuleOptions()
    .filter((option) => (valueIn(rules, option) ?? false) !== false)
    .map((option) => option.name());

/** For runs that are over. One policy may serve `run` too, so its rules on time are left out, with a remark. */
export function policyForLogs(flags: RuleFlags): GuardPolicy {
  const { timeout, maxSilence, ...rules } = guardPolicyOf(flags);
  const leftOut = ruleNames({ timeout, maxSilence });
  if (leftOut.length > 0) printRemark(`only run can judge ${leftOut.join(' and ')}, so that is left out of the policy`);
  return rules;
}
