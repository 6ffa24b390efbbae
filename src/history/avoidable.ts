// What a period would have saved, and how.
import { MISS_FIXES } from '../findings/run-health.ts';
import { type Family, familyOf } from '../models/identity.ts';
import type { PriceList } from '../models/prices.ts';
import type { Charge } from '../session/charges.ts';
import { repriced } from '../session/what-if.ts';

/** What one change would have saved on one spend. */
export type Saving = { readonly usd: number } & (
  | { readonly code: 'cache-misses'; readonly detail: keyof typeof MISS_FIXES }
  | { readonly code: 'advisor' | 'fast-mode'; readonly detail?: undefined }
  /** `detail` is the cheaper family. */
  | { readonly code: 'main-model'; readonly detail: Family }
  | { readonly code: 'subagent-model'; readonly detail: Family; readonly agentType: string }
);

export interface AvoidableCost {
  readonly code: Saving['code'];
  readonly usd: number;
  readonly what: string;
  readonly fix: string;
}

const SMALLEST_USD = 0.01;
const ONE_DOWN: Partial<Record<Family, Family>> = { fable: 'sonnet', opus: 'sonnet', sonnet: 'haiku' };
const MISS_CAUSES = { pause: 'after a pause', 'model change': 'after a change of model', other: 'in mid-session' };

/** The advisor off, a main model above Sonnet on Sonnet, Explore on Haiku, and any other subagent one family down. */
function swapIn(charge: Charge, prices: PriceList): Saving | undefined {
  const { role, agentType, usd = 0 } = charge;
  if (role === 'advisor') return { code: 'advisor', usd };
  const family = familyOf(charge.model);
  const lower = family && ONE_DOWN[family];
  if (role === 'main' && lower === 'sonnet') {
    return { code: 'main-model', detail: lower, usd: usd - repriced(charge, lower, prices) };
  }
  if (role !== 'subagents' || !agentType || !lower) return undefined;
  const detail = agentType === 'Explore' ? 'haiku' : lower;
  return { code: 'subagent-model', detail, agentType, usd: usd - repriced(charge, detail, prices) };
}

export function savingsIn(charge: Charge, prices: PriceList): Saving[] | undefined {
  const { usd, terms, billedAs } = charge;
  if (!usd) return undefined;
  const swap = swapIn(charge, prices);
  if (!terms?.fast) return swap && [swap];
  const atStandardSpeed = repriced({ ...charge, terms: { ...terms, fast: false } }, billedAs, prices);
  return [{ code: 'fast-mode', usd: usd - atStandardSpeed }, ...(swap ? [swap] : [])];
}

function inWords(saving: Saving): Pick<AvoidableCost, 'what' | 'fix'> {
  switch (saving.code) {
    case 'cache-misses':
      return { what: `Cache misses ${MISS_CAUSES[saving.detail]}`, fix: MISS_FIXES[saving.detail] };
    case 'advisor':
      return { what: 'The advisor', fix: 'Turn it off with /advisor off, or use /model opusplan for planning only.' };
    case 'fast-mode':
      return { what: 'Fast mode, beyond the same tokens at standard speed', fix: 'Turn it off with /fast.' };
    case 'main-model':
      return {
        what: `The main model, beyond the same tokens on ${saving.detail}`,
        fix: `Use /model ${saving.detail} for routine work, or /model opusplan to keep Opus for planning only.`,
      };
    case 'subagent-model': {
      const { agentType, detail } = saving;
      const builtIn = `Write .claude/agents/${agentType.toLowerCase()}.md with "name: ${agentType}", a description and "model: ${detail}".`;
      const isBuiltIn = ['Explore', 'Plan', 'general-purpose'].includes(agentType);
      return {
        what: `${agentType} subagents, beyond the same tokens on ${detail}`,
        fix: isBuiltIn ? builtIn : `Set "model: ${detail}" in the definition of ${agentType}.`,
      };
    }
  }
}

/** Adds up the savings that one change would bring. */
export class AvoidableCosts {
  readonly #sums = new Map<string, { readonly first: Saving; usd: number }>();

  add(saving: Saving): void {
    const key = `${saving.code} ${saving.detail} ${'agentType' in saving && saving.agentType}`;
    const sum = this.#sums.get(key);
    if (sum) sum.usd += saving.usd;
    else this.#sums.set(key, { first: saving, usd: saving.usd });
  }

  largest(count: number): AvoidableCost[] {
    return [...this.#sums.values()]
      .filter(({ usd }) => usd >= SMALLEST_USD)
      .sort((a, b) => b.usd - a.usd)
      .slice(0, count)
      .map(({ first, usd }) => ({ code: first.code, usd, ...inWords(first) }));
  }
}
