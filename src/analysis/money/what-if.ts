// The same tokens at other models' prices.
import { InputError } from '../../basics/errors.ts';
import { withoutRoundingNoise } from '../../basics/figures.ts';
import { sum } from '../../basics/lists.ts';
import { newestOf } from '../../client/models/catalog.ts';
import { FAMILIES, familyOf, isAlias } from '../../client/models/identity.ts';
import type { PriceList } from '../../client/models/prices.ts';
import { tokenTotal } from '../../client/models/tokens.ts';
import { ROLES, type Role } from './books.ts';
import { type Charge, priceOf, usdOf } from './charges.ts';
import { type Cost, usdByRole } from './ledger.ts';

/** From `main`, `advisor`, `subagents` or a subagent's type, to a model or `off`. */
export type Swaps = ReadonlyMap<string, string>;

export interface WhatIf {
  readonly totalUsd: number;
  readonly byRole: Readonly<Record<Role, number>>;
  /** The swaps, as the flag spells them. */
  readonly flag: string;
  readonly note: string;
}

export const OFF = 'off';
export const WHAT_IF_NOTE =
  'This only prices the same tokens at other rates. Another model would have used other tokens.';

/** What the charge would have been on this model: a family stands for its newest. */
export function repriced(charge: Charge, model: string, prices: PriceList): number {
  if (model === OFF) return 0;
  const family = isAlias(model) ? familyOf(model) : undefined;
  const usd = tokenTotal(charge.tokens) > 0 ? priceOf(charge, prices, family ? newestOf(family) : model) : undefined;
  return usd ?? usdOf(charge);
}

function checkModels(swaps: Swaps, prices: PriceList): void {
  for (const [who, model] of swaps) {
    if (model === OFF ? who === 'advisor' : isAlias(model) || prices.knows(model)) continue;
    const why = model === OFF ? 'only the advisor can be off' : `"${model}" is no model with a price`;
    throw new InputError(
      `--what-if ${who}=${model}: ${why}. Give a family (${FAMILIES.join(', ')}) or an id such as claude-opus-5-5.`,
    );
  }
}

export function whatIfOf(cost: Cost, swaps: Swaps, prices: PriceList): WhatIf {
  checkModels(swaps, prices);
  const unmatched = new Set(swaps.keys());
  const swapped = cost.charges.map((charge) => {
    const { role, agentType } = charge;
    const who = role === 'subagents' && agentType !== undefined && swaps.has(agentType) ? agentType : role;
    const model = role === 'other' ? undefined : swaps.get(who);
    if (model === undefined) return charge;
    unmatched.delete(who);
    return { ...charge, usd: repriced(charge, model, prices) };
  });
  const byRole = { ...usdByRole(swapped), other: cost.byRole.other };
  return {
    totalUsd: withoutRoundingNoise(sum(ROLES, (role) => byRole[role])),
    byRole,
    flag: [...swaps].map(([who, model]) => `${who}=${model}`).join(','),
    note: WHAT_IF_NOTE + (unmatched.size > 0 ? ` The input shows no cost of ${[...unmatched].join(', ')}.` : ''),
  };
}
