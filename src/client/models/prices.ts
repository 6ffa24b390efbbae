import { unique } from '../../basics/lists.ts';
import {
  BATCH_FACTOR,
  catalogEntry,
  PROMPT_TIERS,
  type Rates,
  type Tariff,
  US_INFERENCE_FACTOR,
  WEB_SEARCH_USD,
} from './catalog.ts';
import { identify, sameModel } from './identity.ts';
import { promptSize, type Tokens } from './tokens.ts';

/** Rates that beat the built-in ones: the client's managed `modelPricing`, or `--prices`. */
export interface CustomPrices {
  readonly multiplier?: number;
  readonly overrides: Readonly<Record<string, Tariff>>;
}

/** What, besides the model and the tokens, decides a request's price. */
export interface Terms {
  readonly fast?: boolean;
  readonly usOnly?: boolean;
  readonly batch?: boolean;
}

/** Less than this is the noise of floating point. */
export const NEGLIGIBLE_USD = 1e-9;

/** A sum that was added up or subtracted in floating point may miss its limit by a hair. */
export const exceeds = (usd: number, limit: number): boolean => usd > limit + NEGLIGIBLE_USD;

export class PriceList {
  /** The prompt sizes above which some model's rates change, ascending. */
  readonly promptTiers: readonly number[];
  readonly multiplier: number;
  readonly #layers: readonly CustomPrices[];
  readonly #overrides = new Map<string, Tariff | undefined>();

  /** Earlier layers win. */
  constructor(...layers: (CustomPrices | undefined)[]) {
    this.#layers = layers.filter((layer) => layer !== undefined);
    this.multiplier = this.#layers.find((layer) => layer.multiplier)?.multiplier ?? 1;
    const custom = this.#layers.flatMap(({ overrides }) =>
      Object.values(overrides).flatMap(({ longPrompt }) => longPrompt?.above ?? []),
    );
    this.promptTiers = unique([...PROMPT_TIERS, ...custom]).sort((a, b) => a - b);
  }

  get isCustom(): boolean {
    return this.#layers.length > 0;
  }

  knows(model: string): boolean {
    return Boolean(this.#override(model) ?? catalogEntry(model));
  }

  agreesWith(other: PriceList, model: string): boolean {
    return this.multiplier === other.multiplier && this.#override(model) === other.#override(model);
  }

  /** The rates for one request with a prompt of this size at this time (0: today). Never a guess. */
  rates(model: string, prompt: number, at: number, terms: Terms = {}): { rates: Rates; factor: number } | undefined {
    const override = this.#override(model);
    const tariff = override ?? catalogEntry(model);
    if (!tariff) return undefined;
    const { longPrompt, earlier } = tariff;
    const heldThen = (until: number | undefined) => until === undefined || (at > 0 && at < until);
    let { rates } = earlier && heldThen(earlier.until) ? earlier : tariff;
    if (longPrompt && prompt > longPrompt.above && heldThen(longPrompt.until)) rates = longPrompt.rates;

    let factor = this.multiplier;
    if (!override && terms.fast) factor *= tariff.fast ?? 1;
    if (!override && terms.usOnly && (identify(model).generation ?? 0) >= 4.6) factor *= US_INFERENCE_FACTOR;
    if (terms.batch) factor *= BATCH_FACTOR;
    return { rates, factor: factor / 1e6 };
  }

  /** `prompt` picks the tier, and must be given when `tokens` adds up several requests. */
  price(model: string, tokens: Tokens, at: number, terms?: Terms, prompt = promptSize(tokens)): number | undefined {
    const found = this.rates(model, prompt, at, terms);
    if (!found) return undefined;
    const { rates, factor } = found;
    return (
      factor *
      (tokens.input * rates.input +
        tokens.output * rates.output +
        tokens.cacheRead * rates.cacheRead +
        tokens.cacheWrite5m * rates.cacheWrite5m +
        tokens.cacheWrite1h * rates.cacheWrite1h)
    );
  }

  webSearches(count: number): number {
    return count * WEB_SEARCH_USD * this.multiplier;
  }

  #override(model: string): Tariff | undefined {
    if (this.#layers.length === 0) return undefined;
    if (!this.#overrides.has(model)) {
      const found = this.#layers.map(({ overrides }) => {
        const rows = Object.entries(overrides);
        const exact = rows.find(([key]) => key.toLowerCase() === model.toLowerCase());
        // As in the client: only a built-in id stands for its other spellings too.
        return (exact ?? rows.find(([key]) => isBuiltInId(key) && sameModel(key, model)))?.[1];
      });
      this.#overrides.set(model, found.find(Boolean));
    }
    return this.#overrides.get(model);
  }
}

const isBuiltInId = (key: string) => /^claude-[\w-]+$/i.test(key) && catalogEntry(key) !== undefined;
