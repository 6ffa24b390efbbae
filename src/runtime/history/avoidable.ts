// What a period would have saved, and how.

import { MISS_FIXES } from '../../analysis/findings/run-health.ts';
import type { Charge } from '../../analysis/money/charges.ts';
import { repriced } from '../../analysis/money/what-if.ts';
import { groupBy, sum } from '../../basics/lists.ts';
import { type Family, familyOf } from '../../client/models/identity.ts';
import type { PriceList } from '../../client/models/prices.ts';

/** One change that the user could make. `family` is the cheaper one. */
export type Remedy =
  | { readonly code: 'cache-misses'; readonly cause: keyof typeof MISS_FIXES }
  | { readonly code: 'advisor' | 'fast-mode' }
  | { readonly code: 'main-model'; readonly family: Family }
  | { readonly code: 'subagent-model'; readonly family: Family; readonly agentType: string };

/** What a remedy would have saved on one spend. */
export interface PossibleSaving {
  readonly remedy: Remedy;
  readonly usd: number;
}

export const NO_SAVINGS: readonly PossibleSaving[] = [];

export interface AvoidableCost {
  readonly code: Remedy['code'];
  readonly usd: number;
  readonly what: string;
  readonly fix: string;
}

const SMALLEST_USD = 0.01;
const ONE_DOWN: Partial<Record<Family, Family>> = { fable: 'sonnet', opus: 'sonnet', sonnet: 'haiku' };
const MISS_CAUSES = { pause: 'after a pause', 'model change': 'after a change of model', other: 'in mid-session' };

/** The advisor off, a main model above Sonnet on Sonnet, Explore on Haiku, and any other subagent one family down. */
function swapIn(charge: Charge, prices: PriceList): PossibleSaving | undefined {
  const { role, agentType, usd = 0 } = charge;
  if (role === 'advisor') return { remedy: { code: 'advisor' }, usd };
  const own = familyOf(charge.model);
  const lower = own && ONE_DOWN[own];
  if (role === 'main' && lower === 'sonnet') {
    return { remedy: { code: 'main-model', family: lower }, usd: usd - repriced(charge, lower, prices) };
  }
  if (role !== 'subagents' || !agentType || !lower) return undefined;
  const family = agentType === 'Explore' ? 'haiku' : lower;
  return { remedy: { code: 'subagent-model', family, agentType }, usd: usd - repriced(charge, family, prices) };
}

export function savingsIn(charge: Charge, prices: PriceList): readonly PossibleSaving[] {
  const { usd, terms, billedAs } = charge;
  if (!usd) return NO_SAVINGS;
  const swap = swapIn(charge, prices);
  const savings = swap ? [swap] : NO_SAVINGS;
  if (!terms?.fast) return savings;
  const atStandardSpeed = repriced({ ...charge, terms: { ...terms, fast: false } }, billedAs, prices);
  return [...savings, { remedy: { code: 'fast-mode' }, usd: usd - atStandardSpeed }];
}

function inWords(remedy: Remedy): Pick<AvoidableCost, 'what' | 'fix'> {
  switch (remedy.code) {
    case 'cache-misses':
      return { what: `Cache misses ${MISS_CAUSES[remedy.cause]}`, fix: MISS_FIXES[remedy.cause] };
    case 'advisor':
      return { what: 'The advisor', fix: 'Turn it off with /advisor off, or use /model opusplan for planning only.' };
    case 'fast-mode':
      return { what: 'Fast mode, beyond the same tokens at standard speed', fix: 'Turn it off with /fast.' };
    case 'main-model':
      return {
        what: `The main model, beyond the same tokens on ${remedy.family}`,
        fix: `Use /model ${remedy.family} for routine work, or /model opusplan to keep Opus for planning only.`,
      };
    case 'subagent-model': {
      const { agentType, family } = remedy;
      const builtIn = `Write .claude/agents/${agentType.toLowerCase()}.md with "name: ${agentType}", a description and "model: ${family}".`;
      const isBuiltIn = ['Explore', 'Plan', 'general-purpose'].includes(agentType);
      return {
        what: `${agentType} subagents, beyond the same tokens on ${family}`,
        fix: isBuiltIn ? builtIn : `Set "model: ${family}" in the definition of ${agentType}.`,
      };
    }
  }
}

/** The remedies that would have saved most. Equal remedies need not be one object in `saved`. */
export function largestAvoidable(saved: ReadonlyMap<Remedy, number>, count: number): AvoidableCost[] {
  return [...groupBy(saved, ([remedy]) => JSON.stringify(remedy)).values()]
    .flatMap((alike) => alike.slice(0, 1).map(([remedy]) => ({ remedy, usd: sum(alike, ([, usd]) => usd) })))
    .filter(({ usd }) => usd >= SMALLEST_USD)
    .sort((a, b) => b.usd - a.usd)
    .slice(0, count)
    .map(({ remedy, usd }) => ({ code: remedy.code, usd, ...inWords(remedy) }));
}
