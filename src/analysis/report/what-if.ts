// The `--what-if` flag, and the few swaps that would have saved most in a run.
import { InputError } from '../../basics/errors.ts';
import { groupBy, sum } from '../../basics/lists.ts';
import { memo } from '../../basics/memo.ts';
import { type Family, isLowerFamily } from '../../client/models/identity.ts';
import { type Charge, usdOf } from '../money/charges.ts';
import { OFF, repriced, type Swaps } from '../money/what-if.ts';
import type { Report } from './report.ts';

export function parseWhatIf(text: string): Swaps {
  const swaps = text.split(',').map((item): [string, string] => {
    const [who, model, extra] = item.split('=').map((part) => part.trim());
    if (!who || !model || extra !== undefined) {
      throw new InputError(`--what-if "${item}" is not WHO=MODEL. Write it as in advisor=off,Explore=haiku.`);
    }
    return [who, model];
  });
  return new Map(swaps);
}

export interface Saving {
  /** The value to give to `--what-if`. */
  readonly flag: string;
  readonly words: string;
  readonly savedUsd: number;
}

const MOST_SAVINGS = 3;
/** Of the total. */
const SMALLEST_SHARE = 0.03;

/** The advisor off, a main model above Sonnet on Sonnet, and each type of subagent one family down. The largest first. */
export const savingsOf = memo(({ cost, prices }: Report): Saving[] => {
  const saving = (who: string, model: Family | typeof OFF, charges: readonly Charge[]): Saving => ({
    flag: `${who}=${model}`,
    words: model === OFF ? 'without the advisor' : `${who} on ${model}`,
    savedUsd: sum(charges, (charge) => usdOf(charge) - repriced(charge, model, prices)),
  });
  const isAbove = (family: Family, charges: readonly Charge[]) =>
    charges.some(({ model }) => isLowerFamily(family, model));
  const byRole = groupBy(cost.charges, ({ role }) => role);
  const main = byRole.get('main') ?? [];
  return [
    saving('advisor', OFF, byRole.get('advisor') ?? []),
    ...(isAbove('sonnet', main) ? [saving('main', 'sonnet', main)] : []),
    ...[...groupBy(byRole.get('subagents') ?? [], ({ agentType }) => agentType)].flatMap(([type, charges]) => {
      const lower = (['sonnet', 'haiku'] as const).find((family) => isAbove(family, charges));
      return type && lower ? saving(type, lower, charges) : [];
    }),
  ]
    .filter(({ savedUsd }) => savedUsd >= Math.max(0.01, cost.totalUsd * SMALLEST_SHARE))
    .sort((a, b) => b.savedUsd - a.savedUsd)
    .slice(0, MOST_SAVINGS);
});
