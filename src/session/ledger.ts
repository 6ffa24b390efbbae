// Squares the replies with the client's own total.
import type { CostBasis } from '../basics/figures.ts';
import { sum } from '../basics/lists.ts';
import type { Bill, Total } from '../formats/events.ts';
import { sameModel } from '../models/identity.ts';
import { tokenTotal } from '../models/tokens.ts';
import { mergeBills } from './bills.ts';
import { type Charge, type Role, usdOf } from './charges.ts';

export interface Cost {
  readonly totalUsd: number;
  readonly reportedUsd?: number;
  readonly runUsd: number;
  readonly basis: CostBasis;
  /** Why the total is a floor. */
  readonly gaps: readonly string[];
  readonly byRole: Readonly<Record<Role, number>>;
  readonly byModel: ReadonlyMap<string, number>;
  /** What the replies in sight come to, before they are squared with the client's total. */
  readonly repliesUsd: number;
  readonly charges: readonly Charge[];
}

const NEGLIGIBLE_USD = 1e-9;

/** Without the noise of floating point, which depends on the order of adding and could tip a half cent either way. */
const totalOf = (charges: readonly Charge[]) => Number(sum(charges, usdOf).toFixed(10));

const billedTo = (bill: Bill, charges: readonly Charge[]) =>
  charges.filter(({ covered, billedAs }) => covered && sameModel(billedAs, bill.model));

/** Where only the client knows a model's price, its replies take their share of the client's own bill for it. */
export function withClientPrices(charges: readonly Charge[], bills: readonly Bill[]): readonly Charge[] {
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

function scaledTo(limit: number, charges: readonly Charge[]): readonly Charge[] {
  const covered = sum(charges, (charge) => (charge.covered ? usdOf(charge) : 0));
  if (covered <= limit + NEGLIGIBLE_USD) return charges;
  return charges.map((charge) =>
    charge.covered && charge.usd ? { ...charge, usd: (charge.usd * limit) / covered } : charge,
  );
}

/** What the client billed that no charge explains, by model. */
function unexplained(total: Total, charges: readonly Charge[]): [model: string, usd: number][] {
  const rest = total.usd - sum(charges, (charge) => (charge.covered ? usdOf(charge) : 0));
  const shares = mergeBills(total.bills).map((bill): [string, number] => {
    const spelling = charges.find(({ model }) => sameModel(model, bill.model))?.model ?? bill.model;
    return [spelling, Math.max(0, bill.usd - sum(billedTo(bill, charges), usdOf))];
  });
  const named = sum(shares, ([, usd]) => usd);
  const scale = named > rest ? Math.max(0, rest) / (named || 1) : 1;
  return [...shares.map(([model, usd]): [string, number] => [model, usd * scale]), ['unknown', rest - named]];
}

interface Books {
  readonly charges: readonly Charge[];
  readonly total: Total | undefined;
  readonly carriedUsd: number;
  readonly isFork: boolean;
  readonly gaps: readonly string[];
  /** The status line's total, which has no place in time. */
  readonly statusLineUsd: number | undefined;
}

export function balance({ total, carriedUsd, isFork, gaps, statusLineUsd = -1, ...books }: Books): Cost {
  const charges = total ? scaledTo(total.usd - carriedUsd, books.charges) : books.charges;
  const later = charges.filter(({ covered }) => !covered);
  const ownUsd = (total?.usd ?? 0) + totalOf(later);
  const byStatusLine = statusLineUsd > 0 && statusLineUsd > ownUsd - NEGLIGIBLE_USD;
  const totalUsd = byStatusLine ? Math.max(statusLineUsd, ownUsd) : ownUsd;

  const byRole = { main: 0, advisor: 0, subagents: 0, other: 0 };
  const byModel = new Map<string, number>();
  const book = (role: Role, model: string, usd: number) => {
    byRole[role] += usd;
    byModel.set(model, (byModel.get(model) ?? 0) + usd);
  };
  for (const { role, model, usd } of charges) if (usd !== undefined) book(role, model, usd);
  for (const [model, usd] of [...(total ? unexplained(total, charges) : []), ['unknown', totalUsd - ownUsd] as const]) {
    if (usd > NEGLIGIBLE_USD) book('other', model, usd);
  }

  const basis = byStatusLine
    ? 'reported'
    : gaps.length > 0
      ? 'floor'
      : total && later.length === 0
        ? 'reported'
        : 'computed';
  return {
    totalUsd,
    reportedUsd: byStatusLine ? statusLineUsd : total?.usd,
    runUsd: isFork ? totalOf(charges) : totalUsd - carriedUsd,
    basis,
    gaps: basis === 'floor' ? gaps : [],
    byRole,
    byModel,
    repliesUsd: sum(books.charges, (charge) => (charge.reply ? usdOf(charge) : 0)),
    charges,
  };
}
