// The bill cut in the ways that explain it: by model, by who asked for advice, and by what is not the work.
import { groupBy, maxBy, sum } from '../../basics/lists.ts';
import { sameModel } from '../../client/models/identity.ts';
import type { Tokens } from '../../client/models/tokens.ts';
import type { Role } from '../money/books.ts';
import { usdOf } from '../money/charges.ts';
import { type Consultation, succeeded } from '../money/consultations.ts';
import { tokensOf } from '../money/ledger.ts';
import type { Report } from './report.ts';

export function costliestModelOf({ cost }: Report, role: Role): string | undefined {
  const byModel = new Map<string, number>();
  for (const charge of cost.charges) {
    if (charge.role === role) byModel.set(charge.model, (byModel.get(charge.model) ?? 0) + usdOf(charge));
  }
  return maxBy(byModel, ([, usd]) => usd)?.[0];
}

export interface Asker {
  readonly agentId: string | null;
  readonly consultations: readonly Consultation[];
  readonly tokens: Tokens;
  /** Null where none of its consultations has a known cost. */
  readonly usd: number | null;
  readonly basis: 'reported' | 'floor';
}

/** Those with a consultation under way first, then the most expensive. */
export function askersOf({ consultations: all }: Report): Asker[] {
  const isAsking = ({ consultations }: Asker) => Number(consultations.some(({ outcome }) => outcome === 'pending'));
  return [...groupBy(all, ({ agentId }) => agentId)]
    .map(([agentId, consultations]): Asker => {
      const costed = consultations.filter(({ usd }) => usd !== undefined);
      return {
        agentId,
        consultations,
        tokens: tokensOf(consultations),
        usd: costed.length > 0 ? sum(costed, usdOf) : null,
        basis: consultations.some((asked) => succeeded(asked) && asked.usd === undefined) ? 'floor' : 'reported',
      };
    })
    .sort((a, b) => isAsking(b) - isAsking(a) || (b.usd ?? 0) - (a.usd ?? 0));
}

/** The models on the bill that nothing shows doing any work, such as the Haiku that writes titles. */
export function modelsSetAside({ cost, main, subagents, consultations }: Report): [model: string, usd: number][] {
  const workers = new Set([main, ...subagents, ...consultations].map(({ model }) => model));
  for (const { role, model } of cost.charges) if (role !== 'other') workers.add(model);
  return [...cost.byModel].filter(
    ([model]) => model !== 'unknown' && ![...workers].some((worker) => worker && sameModel(worker, model)),
  );
}
