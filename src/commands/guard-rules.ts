// The rules that a command was given, by its flags and its policy file.
import { InvalidArgumentError, type Option } from 'commander';
import type { Rules } from '../analysis/guard/rules.ts';
import type { Report } from '../analysis/report/report.ts';
import { causeOf, InputError } from '../basics/errors.ts';
import { unique } from '../basics/lists.ts';
import { FAMILIES, isAlias, sameModel } from '../client/models/identity.ts';
import type { PriceList } from '../client/models/prices.ts';
import { list } from './flags/common.ts';
import { everySessionOption, ruleOptions, strictOption, timeRuleOptions } from './flags/guard-rules.ts';
import { readJsonFile } from './json-file.ts';
import { printRemark } from './output.ts';

export interface Policy extends Rules {
  readonly everySession?: boolean;
}

export interface RuleFlags extends Policy {
  readonly policy?: readonly string[];
}

const allRuleOptions = () => [...ruleOptions(), ...timeRuleOptions()];
const policyOptions = () => [...allRuleOptions(), strictOption(), everySessionOption()];

const valueIn = (policy: Policy, option: Option) => policy[option.attributeName() as keyof Policy];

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

function readPolicy(path: string): Policy {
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
export function policyOf(flags: RuleFlags): Policy {
  const files: Policy = Object.assign({}, ...(flags.policy ?? []).map(readPolicy));
  return Object.fromEntries(
    policyOptions().map((option) => [option.attributeName(), valueIn(flags, option) ?? valueIn(files, option)]),
  );
}

/** The names of the rules that are set, such as `max-cost`. */
export const ruleNames = (rules: Rules): string[] =>
  allRuleOptions()
    .filter((option) => (valueIn(rules, option) ?? false) !== false)
    .map((option) => option.name());

/** For runs that are over. One policy may serve `run` too, so its rules on time are left out, with a remark. */
export function policyForLogs(flags: RuleFlags): Policy {
  const { timeout, maxSilence, ...rules } = policyOf(flags);
  const leftOut = ruleNames({ timeout, maxSilence });
  if (leftOut.length > 0) printRemark(`only run can judge ${leftOut.join(' and ')}, so that is left out of the policy`);
  return rules;
}

/** Every model that replied or was billed. */
export const modelsIn = ({ cost }: Report): string[] =>
  unique([...cost.byModel.keys(), ...cost.charges.map(({ model }) => model)]);

/**
 * Finds misspelt models in the rules, since one would make `--no-subagent-model` pass everything. A model that is too
 * new for the price list is known by a run that used it.
 */
export class ModelNames {
  #unknown: readonly string[];

  constructor({ model = [], noSubagentModel = [] }: Rules, prices: PriceList) {
    this.#unknown = [...model, ...noSubagentModel].filter((name) => !isAlias(name) && !prices.knows(name));
  }

  learnFrom(report: Report): void {
    if (this.#unknown.length === 0) return;
    const used = modelsIn(report);
    this.#unknown = this.#unknown.filter(
      (name) => !report.prices.knows(name) && !used.some((model) => sameModel(model, name)),
    );
  }

  /** Throws if a name is still unknown. */
  check(): void {
    const [name] = this.#unknown;
    if (name === undefined) return;
    throw new InputError(
      `"${name}" is no known model. Give a family (${FAMILIES.join(', ')}), an id such as claude-opus-5-5, or an id that --prices names.`,
    );
  }
}
