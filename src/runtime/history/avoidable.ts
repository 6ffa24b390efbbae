// What a period would have saved, and how.

import { MISS_FIXES } from '../../analysis/findings/run-health.ts';
import type { Charge, MissCharge } from '../../analysis/money/charges.ts';
import { repriced } from '../../analysis/money/what-if.ts';
import { groupBy, sum } from '../../basics/lists.ts';
import { type Family, familyOf } from '../../client/models/identity.ts';
import type { PriceList } from '../../client/models/prices.ts';
import { type CacheLifetime, otherLifetimeSaving, savingOnMiss } from './cache-lifetime.ts';

/** One change that the user could make. `family` is the cheaper one. */
export type Remedy =
  | { readonly code: 'cache-misses'; readonly cause: keyof typeof MISS_FIXES }
  | { readonly code: 'cache-lifetime'; readonly lifetime: CacheLifetime }
  | { readonly code: 'advisor' | 'fast-mode' }
  | { readonly code: 'main-model'; readonly family: Family }
  | { readonly code: 'subagent-model'; readonly family: Family; readonly agentType: string };

/** What a remedy would have saved on one spend. It is negative where the remedy would have cost more. */
export interface PossibleSaving {
  readonly remedy: Remedy;
  readonly usd: number;
}

export const NO_SAVINGS: readonly PossibleSaving[] = [];

export interface SavingInWords {
  readonly code: Remedy['code'];
  readonly usd: number;
  readonly what: string;
  readonly fix: string;
}

const SMALLEST_USD = 0.01;
const MOST_LISTED = 3;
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

function fastModeIn(charge: Charge, prices: PriceList): PossibleSaving | undefined {
  const { usd = 0, terms, billedAs } = charge;
  if (!terms?.fast) return undefined;
  const atStandardSpeed = repriced({ ...charge, terms: { ...terms, fast: false } }, billedAs, prices);
  return { remedy: { code: 'fast-mode' }, usd: usd - atStandardSpeed };
}

const byLifetime = (saving: ReturnType<typeof savingOnMiss>): PossibleSaving | undefined =>
  saving && { remedy: { code: 'cache-lifetime', lifetime: saving.lifetime }, usd: saving.usd };

export function savingsIn(charge: Charge, prices: PriceList): readonly PossibleSaving[] {
  if (!charge.usd) return NO_SAVINGS;
  const savings = [
    swapIn(charge, prices),
    fastModeIn(charge, prices),
    ...otherLifetimeSaving(charge, prices).map(byLifetime),
  ];
  return savings.filter((saving) => saving !== undefined);
}

export function savingsInMiss(miss: MissCharge, prices: PriceList): readonly PossibleSaving[] {
  const whole: PossibleSaving = { remedy: { code: 'cache-misses', cause: miss.cause ?? 'other' }, usd: miss.usd };
  const byLongerLife = byLifetime(savingOnMiss(miss, prices));
  return byLongerLife ? [whole, byLongerLife] : [whole];
}

function inWords(remedy: Remedy): Pick<SavingInWords, 'what' | 'fix'> {
  switch (remedy.code) {
    case 'cache-misses':
      return { what: `Cache misses ${MISS_CAUSES[remedy.cause]}`, fix: MISS_FIXES[remedy.cause] };
    case 'cache-lifetime': {
      const [used, other] = remedy.lifetime === '1h' ? ['5-minute', '1-hour'] : ['1-hour', '5-minute'];
      return {
        what: `The ${used} cache, beyond the ${other} one over the same pauses`,
        fix: `Set "promptCacheTtl": "${remedy.lifetime}" in ~/.claude/settings.json.`,
      };
    }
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

/** A cheaper model is cheaper for everyone, and no record shows that it would have done the work. Explore only searches. */
const restsOnPriceAlone = (remedy: Remedy) =>
  remedy.code === 'main-model' || (remedy.code === 'subagent-model' && remedy.agentType !== 'Explore');

/** The remedies that would have saved most. Equal remedies need not be one object in `saved`. */
export function largestSavings(saved: ReadonlyMap<Remedy, number>): Record<'avoidable' | 'whatIf', SavingInWords[]> {
  const all = [...groupBy(saved, ([remedy]) => JSON.stringify(remedy)).values()]
    .flatMap((alike) => alike.slice(0, 1).map(([remedy]) => ({ remedy, usd: sum(alike, ([, usd]) => usd) })))
    .filter(({ usd }) => usd >= SMALLEST_USD)
    .sort((a, b) => b.usd - a.usd);
  const largest = (isWhatIf: boolean) =>
    all
      .filter(({ remedy }) => restsOnPriceAlone(remedy) === isWhatIf)
      .slice(0, MOST_LISTED)
      .map(({ remedy, usd }) => ({ code: remedy.code, usd, ...inWords(remedy) }));
  return { avoidable: largest(false), whatIf: largest(true) };
}
