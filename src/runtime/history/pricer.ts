// Applies today's prices to stored entries.

import { isCovered, type UsageRow } from '../../analysis/money/books.ts';
import { hasGivenPrice, type Pricing, pricingOf } from '../../analysis/money/charges.ts';
import { type Cost, costOf } from '../../analysis/money/ledger.ts';
import type { CustomPrices } from '../../client/models/prices.ts';
import type { Entry } from './entry.ts';
import { type SessionSpending, spendingOf } from './spending.ts';

const SPANNED = 'its stored sums run across a long-prompt threshold of your prices';

export class EntryPricer {
  readonly #pricing: Pricing;
  /** Every long-prompt threshold of these prices, for whoever sums replies. */
  readonly thresholds: CustomPrices;

  constructor(custom: CustomPrices | undefined, managed: CustomPrices | undefined) {
    this.#pricing = pricingOf(custom, managed);
    const tariffs = [custom, managed].flatMap((prices) => Object.values(prices?.overrides ?? {}));
    this.thresholds = { overrides: Object.fromEntries(tariffs.entries()) };
  }

  get isCustom(): boolean {
    return this.#pricing.ours.isCustom;
  }

  /** False if it was summed before one of the thresholds was known, and so should be counted again. */
  canPriceExactly({ books }: Entry): boolean {
    return !books.rows.some(this.#spansThreshold);
  }

  price(entry: Entry): SessionSpending {
    const cost = this.canPriceExactly(entry) ? costOf(entry.books, this.#pricing) : this.#leastCost(entry);
    return spendingOf(entry, cost, this.#pricing.ours, undefined);
  }

  /** Takes every prompt of a sum that spans a threshold for short. Under a client's total, only the split is unsure. */
  #leastCost({ books }: Entry): Cost {
    const spanning = books.rows.filter(this.#spansThreshold);
    const rows = books.rows.map((row) =>
      spanning.includes(row) ? { ...row, largestPrompt: row.smallestPrompt } : row,
    );
    const cost = costOf({ ...books, rows }, this.#pricing);
    const isExact = !books.isFork && spanning.every((row) => isCovered(row) && !hasGivenPrice(row, this.#pricing));
    return isExact ? cost : { ...cost, basis: 'floor', gaps: [...cost.gaps, SPANNED] };
  }

  readonly #spansThreshold = ({ billedAs, smallestPrompt, largestPrompt, at }: UsageRow): boolean => {
    const prices = this.#pricing.ours;
    if (!prices.promptTiers.some((tier) => smallestPrompt <= tier && tier < largestPrompt)) return false;
    return prices.rates(billedAs, smallestPrompt, at)?.rates !== prices.rates(billedAs, largestPrompt, at)?.rates;
  };
}
