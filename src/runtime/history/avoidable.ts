// The remedies that would have saved most in a period, in words.

import { MISS_FIXES } from '../../analysis/findings/run-health.ts';
import { groupBy, sum } from '../../basics/lists.ts';
import type { Remedy } from './savings.ts';

export interface SavingInWords {
  readonly code: Remedy['code'];
  readonly usd: number;
  readonly what: string;
  readonly fix: string;
}

const SMALLEST_USD = 0.01;
const MOST_LISTED = 3;
const MISS_CAUSES = { pause: 'after a pause', 'model change': 'after a change of model', other: 'in mid-session' };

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
