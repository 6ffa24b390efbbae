// A run's cost with a time for every part of it.

import { sum } from '../../basics/lists.ts';
import { extended } from '../../basics/objects.ts';
import { shortName } from '../../client/models/identity.ts';
import { combineTokens, NO_TOKENS, tokensBeyond } from '../../client/models/tokens.ts';
import { NEGLIGIBLE_USD } from './bills.ts';
import type { Books } from './books.ts';
import { billedCharge, type Charge, usdOf } from './charges.ts';
import { type Cost, unexplained } from './ledger.ts';

const NOBODY = { role: 'other', agentId: undefined } as const;

/** The charges, and what each of the client's totals added beyond them, at that total's time. They add up to `runUsd`. */
export function datedCharges({ totals, runBills, carriedUsd, isFork }: Books, { charges, runUsd }: Cost): Charge[] {
  const latest = totals.at(-1);
  if (!latest || isFork || runUsd - sum(charges, usdOf) <= NEGLIGIBLE_USD) return [...charges];
  const whole = unexplained({ usd: latest.usd - carriedUsd, bills: runBills }, charges).filter(
    ({ usd }) => usd > NEGLIGIBLE_USD,
  );
  const booked = whole.map(() => ({ usd: 0, tokens: NO_TOKENS }));
  const rest = totals.flatMap((total, index) => {
    // The totals of a resumed log hold earlier runs too, so only its last is used.
    if (total !== latest && carriedUsd > 0) return [];
    const byThen =
      total === latest
        ? whole
        : unexplained(
            total,
            charges.filter(({ coveredBy = Infinity }) => coveredBy <= index),
          );
    return whole.flatMap((all, place) => {
      const share = byThen.find(({ model }) => shortName(model) === shortName(all.model));
      const before = booked[place];
      const usd = share && before ? Math.min(share.usd, all.usd) - before.usd : 0;
      if (!share || !before || usd <= NEGLIGIBLE_USD) return [];
      const tokens = combineTokens(share.tokens, all.tokens, Math.min);
      booked[place] = { usd: before.usd + usd, tokens };
      const added = tokensBeyond(tokens, before.tokens);
      return extended(billedCharge(NOBODY, all.model, usd, added, total.at, index), { branch: total.branch });
    });
  });
  return [...charges, ...rest];
}
