import { type Family, familyOf, shortName } from './identity.ts';
import type { Tokens } from './tokens.ts';

/** US dollars per million tokens of each kind. */
export type Rates = Tokens;

export interface Tariff {
  readonly rates: Rates;
  /** Higher rates for the whole request, once its prompt passes a size. */
  readonly longPrompt?: { readonly above: number; readonly rates: Rates; readonly until?: number };
  /** Rates that held before a price change. */
  readonly earlier?: { readonly rates: Rates; readonly until: number };
  /** What fast mode multiplies every rate by. */
  readonly fast?: number;
}

interface CatalogEntry extends Tariff {
  /** The context window that the client gives it when it is asked for without `[1m]`. */
  readonly window: number;
}

export const STANDARD_WINDOW = 200_000;
export const LONG_WINDOW = 1_000_000;

const rates = (input: number, output: number, cacheRead: number, cacheWrite5m: number, cacheWrite1h: number) => ({
  input,
  output,
  cacheRead,
  cacheWrite5m,
  cacheWrite1h,
});

const surchargeUntil = (day: string, input: number, output: number) => ({
  above: STANDARD_WINDOW,
  rates: rates(input, output, input / 10, input * 1.25, input * 2),
  until: Date.parse(day),
});

const OPUS = rates(5, 25, 0.5, 6.25, 10);
const SONNET_4 = rates(3, 15, 0.3, 3.75, 6);
const SONNET_5 = rates(2, 10, 0.2, 2.5, 4);
const SONNET_5_5 = rates(2, 10, 0.1, 2.5, 4);

/** Anthropic's list prices on 2026-12-25. */
const TABLE: [names: string, entry: CatalogEntry][] = [
  ['fable-5-2 mythos-5-2', { window: LONG_WINDOW, rates: rates(8, 40, 0.2, 10, 16), fast: 2 }],
  ['fable-5-1 mythos-5-1', { window: LONG_WINDOW, rates: rates(10, 50, 0.25, 12.5, 20) }],
  ['fable-5 mythos-5', { window: LONG_WINDOW, rates: rates(10, 50, 1, 12.5, 20) }],
  ['opus-5-6 opus-5-5', { window: LONG_WINDOW, rates: rates(4, 20, 0.2, 5, 8), fast: 2 }],
  ['opus-5 opus-4-8', { window: LONG_WINDOW, rates: OPUS, fast: 2 }],
  ['opus-4-7', { window: LONG_WINDOW, rates: OPUS, fast: 6 }],
  ['opus-4-6', { window: STANDARD_WINDOW, rates: OPUS, fast: 6, longPrompt: surchargeUntil('2026-03-13', 10, 37.5) }],
  ['opus-4-5', { window: STANDARD_WINDOW, rates: OPUS }],
  ['opus-4-1 opus-4 3-opus', { window: STANDARD_WINDOW, rates: rates(15, 75, 1.5, 18.75, 30) }],
  ['sonnet-5-6', { window: LONG_WINDOW, rates: SONNET_5_5 }],
  [
    'sonnet-5-5',
    { window: LONG_WINDOW, rates: SONNET_5_5, earlier: { rates: SONNET_5, until: Date.parse('2026-10-07') } },
  ],
  ['sonnet-5', { window: LONG_WINDOW, rates: SONNET_5 }],
  ['sonnet-4-6', { window: STANDARD_WINDOW, rates: SONNET_4, longPrompt: surchargeUntil('2026-03-13', 6, 22.5) }],
  [
    'sonnet-4-5 sonnet-4',
    { window: STANDARD_WINDOW, rates: SONNET_4, longPrompt: surchargeUntil('2026-04-30', 6, 22.5) },
  ],
  ['3-7-sonnet 3-5-sonnet', { window: STANDARD_WINDOW, rates: SONNET_4 }],
  [
    'haiku-5-5',
    {
      window: LONG_WINDOW,
      rates: rates(0.1, 0.5, 0.01, 0.125, 0.2),
      longPrompt: { above: 100_000, rates: rates(0.5, 2.5, 0.05, 0.625, 1) },
    },
  ],
  ['haiku-4-5', { window: STANDARD_WINDOW, rates: rates(1, 5, 0.1, 1.25, 2) }],
  ['3-5-haiku', { window: STANDARD_WINDOW, rates: rates(0.8, 4, 0.08, 1, 1.6) }],
  ['3-haiku', { window: STANDARD_WINDOW, rates: rates(0.25, 1.25, 0.03, 0.3, 0.5) }],
];

const CATALOG = new Map(TABLE.flatMap(([names, entry]) => names.split(' ').map((name) => [name, entry] as const)));

export const catalogEntry = (model: string): CatalogEntry | undefined => CATALOG.get(shortName(model));

export const PROMPT_TIERS = TABLE.flatMap(([, { longPrompt }]) => longPrompt?.above ?? []);

/** The table lists each family's newest model first. */
export const newestOf = (family: Family): string =>
  `claude-${[...CATALOG.keys()].find((name) => familyOf(name) === family)}`;

export const WEB_SEARCH_USD = 0.01;
export const US_INFERENCE_FACTOR = 1.1;
export const BATCH_FACTOR = 0.5;
