import { InputError } from '../basics/errors.ts';
import { catalogEntry } from '../client/models/catalog.ts';
import { shortName } from '../client/models/identity.ts';
import { type CustomPrices, PriceList } from '../client/models/prices.ts';
import { readPricing } from '../client/settings/pricing.ts';
import type { MonitorOptions } from '../runtime/monitor/attachment.ts';
import { homesAt } from '../runtime/sources/client-home.ts';
import { readJsonFile } from './json-file.ts';
import { printRemark } from './output.ts';

/** The flags that several commands take. */
export interface Flags {
  readonly session?: string;
  readonly budget?: number;
  readonly prices?: string;
  readonly redact?: boolean;
  readonly json?: boolean;
  readonly home?: readonly string[];
}

function readPrices(path: string): CustomPrices {
  const raw = readJsonFile('--prices', path) as { modelPricing?: unknown } | null;
  const read = readPricing(raw?.modelPricing ?? raw);
  if (!read) throw new InputError(`--prices ${path} needs "overrides", or a "multiplier" above 0 and at most 10`);
  if (read.skipped.length > 0) {
    const rates = 'input, output, cacheRead, cacheWrite5m and cacheWrite1h';
    throw new InputError(`--prices ${path}: ${read.skipped.join(', ')} needs ${rates}, each a number from 0 to 10000`);
  }
  return read.prices;
}

/** Each file is read once, since a pipe cannot be read again. */
const pricesByPath = new Map<string, CustomPrices>();

function pricesAt(path: string): CustomPrices {
  const prices = pricesByPath.get(path) ?? readPrices(path);
  pricesByPath.set(path, prices);
  return prices;
}

/** Says on stderr which keys of `--prices` match neither a built-in model nor one of these, which the input names. */
export function tellUnmatchedPrices({ prices }: Flags, models: Iterable<string>): void {
  if (prices === undefined) return;
  const used = [...models];
  for (const [key, tariff] of Object.entries(pricesAt(prices).overrides)) {
    const alone = new PriceList({ overrides: { [key]: { rates: tariff.rates } } });
    const builtIn = catalogEntry(key) ? [`claude-${shortName(key)}`] : [];
    if ([...builtIn, ...used].some((model) => alone.rates(model, 0, 0)?.rates === tariff.rates)) continue;
    printRemark(`--prices: "${key}" matches no model, so its rates are not used. Give an id such as claude-opus-5-5.`);
  }
}

export const monitorOptions = ({ session, budget, redact, prices, home }: Flags): MonitorOptions => ({
  ...homesAt(home),
  session: session === 'last' ? undefined : session,
  budget,
  redact,
  prices: prices === undefined ? undefined : pricesAt(prices),
});
