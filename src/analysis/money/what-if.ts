// The same tokens at other models' prices.
import { InputError } from '../../basics/errors.ts';
import { newestOf } from '../../client/models/catalog.ts';
import { FAMILIES, familyOf, isAlias } from '../../client/models/identity.ts';
import type { PriceList } from '../../client/models/prices.ts';
import { tokenTotal } from '../../client/models/tokens.ts';
import type { Role } from './books.ts';
import { type Charge, usdOf } from './charges.ts';
import { type Cost, withoutRoundingNoise } from './ledger.ts';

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
  const { tokens, at, terms, largestPrompt, webSearches = 0 } = charge;
  const family = isAlias(model) ? familyOf(model) : undefined;
  const usd = prices.price(family ? newestOf(family) : model, tokens, at, terms, largestPrompt);
  return usd === undefined || tokenTotal(tokens) === 0 ? usdOf(charge) : usd + prices.webSearches(webSearches);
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
  const byRole = { ...cost.byRole };
  const unmatched = new Set(swaps.keys());
  let totalUsd = cost.totalUsd;
  for (const charge of cost.charges) {
    const { role, agentType } = charge;
    const who = role === 'subagents' && agentType !== undefined && swaps.has(agentType) ? agentType : role;
    const model = role === 'other' ? undefined : swaps.get(who);
    if (model === undefined) continue;
    unmatched.delete(who);
    const change = repriced(charge, model, prices) - usdOf(charge);
    byRole[role] = Math.max(0, byRole[role] + change);
    totalUsd += change;
  }
  const { main, advisor, subagents, other } = byRole;
  return {
    totalUsd: withoutRoundingNoise(Math.max(0, totalUsd)),
    byRole: {
      main: withoutRoundingNoise(main),
      advisor: withoutRoundingNoise(advisor),
      subagents: withoutRoundingNoise(subagents),
      other,
    },
    flag: [...swaps].map(([who, model]) => `${who}=${model}`).join(','),
    note: WHAT_IF_NOTE + (unmatched.size > 0 ? ` The input shows no cost of ${[...unmatched].join(', ')}.` : ''),
  };
}
