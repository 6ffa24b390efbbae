import * as z from 'zod/mini';
import type { Rates, Tariff } from '../models/catalog.ts';
import type { CustomPrices } from '../models/prices.ts';
import { type Parsed, parser } from '../parsing/schema.ts';

const rate = () => z.number().check(z.gte(0), z.lte(10_000));
const rateFields = () => ({
  input: rate(),
  output: rate(),
  cacheRead: rate(),
  cacheWrite: z.optional(rate()),
  cacheWrite5m: z.optional(rate()),
  cacheWrite1h: z.optional(rate()),
});

const parseRow = parser(() =>
  z.object({ ...rateFields(), longPrompt: z.optional(z.object({ ...rateFields(), abovePromptTokens: z.number() })) }),
);

const parsePricing = parser(() =>
  z.object({
    multiplier: z.optional(z.number().check(z.gt(0), z.lte(10))),
    overrides: z.optional(z.record(z.string(), z.unknown())),
  }),
);

function ratesOf(row: Omit<Parsed<typeof parseRow>, 'longPrompt'>): Rates | undefined {
  const { input, output, cacheRead, cacheWrite, cacheWrite5m = cacheWrite, cacheWrite1h = cacheWrite } = row;
  if (cacheWrite5m === undefined || cacheWrite1h === undefined) return undefined;
  return { input, output, cacheRead, cacheWrite5m, cacheWrite1h };
}

function tariffOf(raw: unknown): Tariff | undefined {
  const row = parseRow(raw);
  const rates = row && ratesOf(row);
  if (!rates || !row.longPrompt) return rates && { rates };
  const dearer = ratesOf(row.longPrompt);
  return dearer && { rates, longPrompt: { above: row.longPrompt.abovePromptTokens, rates: dearer } };
}

/** Several managed files, the strongest first. The client merges them key by key. */
export const mergedPrices = (layers: readonly CustomPrices[]): CustomPrices => ({
  multiplier: layers.find(({ multiplier }) => multiplier !== undefined)?.multiplier,
  overrides: Object.fromEntries(layers.toReversed().flatMap(({ overrides }) => Object.entries(overrides))),
});

/** The client's `modelPricing` value. `skipped` names the rows that the client would pass over too. */
export function readPricing(raw: unknown): { prices: CustomPrices; skipped: string[] } | undefined {
  const pricing = parsePricing(raw);
  if (!pricing || (pricing.multiplier === undefined && !pricing.overrides)) return undefined;
  const rows = Object.entries(pricing.overrides ?? {}).map(([model, row]) => ({ model, tariff: tariffOf(row) }));
  const overrides = Object.fromEntries(rows.flatMap(({ model, tariff }) => (tariff ? [[model, tariff]] : [])));
  return {
    prices: { multiplier: pricing.multiplier, overrides },
    skipped: rows.filter(({ tariff }) => !tariff).map(({ model }) => model),
  };
}
