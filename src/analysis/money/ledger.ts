// Squares a run's books with the client's own total, at one price list.
import type { CostBasis } from '../../basics/figures.ts';
import { sum, unique } from '../../basics/lists.ts';
import { sameModel, shortName } from '../../client/models/identity.ts';
import { addTokens, NO_TOKENS, type Tokens, tokensMissing, tokenTotal } from '../../client/models/tokens.ts';
import type { Bill } from '../../client/records/events.ts';
import { gapInWords } from '../session/gaps.ts';
import { mergeBills, NEGLIGIBLE_USD } from './bills.ts';
import type { BookedTotal, Books, Role } from './books.ts';
import { type CacheMiss, type Charge, chargeOf, type Pricing, priceMiss, usdOf } from './charges.ts';

export interface Cost {
  readonly totalUsd: number;
  readonly reportedUsd?: number;
  readonly runUsd: number;
  readonly basis: CostBasis;
  /** Why the total is a floor. */
  readonly gaps: readonly string[];
  readonly byRole: Readonly<Record<Role, number>>;
  readonly byModel: ReadonlyMap<string, number>;
  /** What the replies come to, before they are squared with the client's total. */
  readonly repliesUsd: number;
  /** Behind `totalUsd`. */
  readonly tokens: Tokens;
  readonly charges: readonly Charge[];
  readonly cacheMisses: readonly CacheMiss[];
  readonly cacheMissUsd: number;
}

/** Without the noise of floating point, which depends on the order of adding and could tip a half cent either way. */
export const withoutRoundingNoise = (usd: number): number => Math.round(usd * 1e10) / 1e10;

export const tokensOf = (items: readonly { readonly tokens?: Tokens }[]): Tokens =>
  items.reduce((total, { tokens }) => (tokens ? addTokens(total, tokens) : total), NO_TOKENS);

const billedTo = (bill: Bill, charges: readonly Charge[]) =>
  charges.filter(({ covered, billedAs }) => covered && sameModel(billedAs, bill.model));

/** Where only the client knows a model's price, its replies take their share of the client's own bill for it. */
function withClientPrices(charges: readonly Charge[], bills: readonly Bill[]): readonly Charge[] {
  if (charges.every(({ usd }) => usd !== undefined)) return charges;
  const usdPerToken = bills.map((bill) => {
    const seen = sum(billedTo(bill, charges), ({ tokens }) => tokenTotal(tokens));
    return { model: bill.model, rate: bill.usd / Math.max(1, seen, tokenTotal(bill.tokens)) };
  });
  return charges.map((charge) => {
    if (charge.usd !== undefined || !charge.covered) return charge;
    const rate = usdPerToken.find(({ model }) => sameModel(model, charge.billedAs))?.rate;
    return rate === undefined ? charge : { ...charge, usd: rate * tokenTotal(charge.tokens) };
  });
}

export const chargesOf = (books: Books, pricing: Pricing): readonly Charge[] =>
  withClientPrices(
    books.rows.map((row) => chargeOf(row, pricing, books.version)),
    books.runBills,
  );

function scaledTo(limit: number, charges: readonly Charge[]): readonly Charge[] {
  const covered = sum(charges, (charge) => (charge.covered ? usdOf(charge) : 0));
  if (covered <= limit + NEGLIGIBLE_USD) return charges;
  return charges.map((charge) =>
    charge.covered && charge.usd ? { ...charge, usd: (charge.usd * limit) / covered } : charge,
  );
}

/** What the client billed that no charge explains, by model. */
export function unexplained(total: Pick<BookedTotal, 'usd' | 'bills'>, charges: readonly Charge[]): Bill[] {
  const rest = total.usd - sum(charges, (charge) => (charge.covered ? usdOf(charge) : 0));
  const shares = mergeBills(total.bills).map((bill) => {
    const explained = billedTo(bill, charges);
    return {
      model: charges.find(({ model }) => sameModel(model, bill.model))?.model ?? bill.model,
      usd: Math.max(0, bill.usd - sum(explained, usdOf)),
      tokens: tokensMissing(bill.tokens, tokensOf(explained)),
    };
  });
  const named = sum(shares, usdOf);
  const scale = named > rest ? Math.max(0, rest) / (named || 1) : 1;
  return [
    ...shares.map((share) => ({ ...share, usd: share.usd * scale })),
    { model: 'unknown', usd: Math.max(0, rest - named), tokens: NO_TOKENS },
  ];
}

interface Extras {
  /** In place of the books' own, where a log's results explain more than its replies. */
  readonly charges?: readonly Charge[];
  /** The status line's total, which has no place in time. */
  readonly statusLineUsd?: number;
}

export function costOf(
  books: Books,
  pricing: Pricing,
  { charges: priced = chargesOf(books, pricing), statusLineUsd = -1 }: Extras = {},
): Cost {
  const { carriedUsd, isFork, version } = books;
  const total = books.totals.at(-1);
  const charges = total ? scaledTo(total.usd - carriedUsd, priced) : priced;
  const later = charges.filter(({ covered }) => !covered);
  const ownUsd = (total?.usd ?? 0) + withoutRoundingNoise(sum(later, usdOf));
  const byStatusLine = statusLineUsd > 0 && statusLineUsd > ownUsd - NEGLIGIBLE_USD;
  const totalUsd = byStatusLine ? Math.max(statusLineUsd, ownUsd) : ownUsd;

  const byRole = { main: 0, advisor: 0, subagents: 0, other: 0 };
  const byModel = new Map<string, number>();
  const book = (role: Role, model: string, usd: number) => {
    byRole[role] += usd;
    byModel.set(model, (byModel.get(model) ?? 0) + usd);
  };
  const rest = total ? unexplained(total, charges) : [];
  for (const { role, model, usd } of charges) if (usd !== undefined) book(role, model, usd);
  for (const { model, usd } of rest) if (usd > NEGLIGIBLE_USD) book('other', model, usd);
  if (totalUsd - ownUsd > NEGLIGIBLE_USD) book('other', 'unknown', totalUsd - ownUsd);

  const unpriced = unique(later.filter(({ usd }) => usd === undefined).map(({ model }) => shortName(model)));
  // The status line's total is the client's own, and so lacks only what another session is billed for.
  const gaps = byStatusLine
    ? books.gaps.filter(({ kind }) => kind === 'teammates-apart').map(gapInWords)
    : [...(unpriced.length > 0 ? [`no price for ${unpriced.join(', ')}`] : []), ...books.gaps.map(gapInWords)];
  const isReported = byStatusLine || (total !== undefined && later.length === 0);
  const cacheMisses = books.misses.map((miss) => priceMiss(miss, pricing, version));
  const { main, advisor, subagents, other } = byRole;
  return {
    totalUsd,
    reportedUsd: byStatusLine ? statusLineUsd : total?.usd,
    runUsd: isFork ? withoutRoundingNoise(sum(charges, usdOf)) : totalUsd - carriedUsd,
    basis: gaps.length > 0 ? 'floor' : isReported ? 'reported' : 'computed',
    gaps,
    byRole: {
      main: withoutRoundingNoise(main),
      advisor: withoutRoundingNoise(advisor),
      subagents: withoutRoundingNoise(subagents),
      other: withoutRoundingNoise(other),
    },
    byModel: new Map([...byModel].map(([model, usd]) => [model, withoutRoundingNoise(usd)])),
    repliesUsd: withoutRoundingNoise(sum(priced, (charge) => (charge.replies > 0 ? usdOf(charge) : 0))),
    tokens: addTokens(tokensOf(charges), tokensOf(rest)),
    charges,
    cacheMisses,
    cacheMissUsd: withoutRoundingNoise(sum(cacheMisses, usdOf)),
  };
}
