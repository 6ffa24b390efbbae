// Checks the models that flags name against those that exist, or that a run used.
import type { GuardRules } from '../analysis/guard/rules.ts';
import type { Report } from '../analysis/report/report.ts';
import { InputError } from '../basics/errors.ts';
import { unique } from '../basics/lists.ts';
import { FAMILIES, isAlias, sameModel } from '../client/models/identity.ts';
import { type CustomPrices, PriceList } from '../client/models/prices.ts';

/** Every model that replied or was billed. */
export const modelsIn = ({ cost }: Report): string[] =>
  unique([...cost.byModel.keys(), ...cost.charges.map(({ model }) => model)]);

/**
 * Finds misspelt models in the rules, since one would make `--no-subagent-model` pass everything. A model that is too
 * new for the price list is known by a run that used it.
 */
export class ModelNames {
  /** The models of all the runs that it has learnt from. */
  readonly used = new Set<string>();
  #unknown: readonly string[];

  constructor({ model = [], noSubagentModel = [] }: GuardRules, custom: CustomPrices | undefined) {
    const prices = new PriceList(custom);
    this.#unknown = [...model, ...noSubagentModel].filter((name) => !isAlias(name) && !prices.knows(name));
  }

  learnFrom(report: Report): void {
    const used = modelsIn(report);
    for (const model of used) this.used.add(model);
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
