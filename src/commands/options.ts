import { readFileSync } from 'node:fs';
import { attempt, causeOf, InputError } from '../basics/errors.ts';
import { readPricing } from '../formats/pricing.ts';
import { decode } from '../formats/schema.ts';
import type { CustomPrices } from '../models/prices.ts';
import type { MonitorOptions } from '../monitor/attachment.ts';
import { clientHome } from '../sources/client-home.ts';

/** The flags that several commands take. */
export interface Flags {
  readonly session?: string;
  readonly budget?: number;
  readonly prices?: string;
  readonly redact?: boolean;
  readonly json?: boolean;
}

function readPrices(path: string): CustomPrices {
  let source: string;
  try {
    source = decode(readFileSync(path));
  } catch (error) {
    throw new InputError(`cannot read --prices ${path}: ${causeOf(error)}`);
  }
  const raw = attempt(() => JSON.parse(source));
  if (raw === undefined) throw new InputError(`--prices ${path} is not valid JSON`);
  const read = readPricing(raw?.modelPricing ?? raw);
  if (!read) throw new InputError(`--prices ${path} needs "overrides", or a "multiplier" above 0 and at most 10`);
  if (read.skipped.length > 0) {
    const rates = 'input, output, cacheRead, cacheWrite5m and cacheWrite1h';
    throw new InputError(`--prices ${path}: ${read.skipped.join(', ')} needs ${rates}, each a number from 0 to 10000`);
  }
  return read.prices;
}

export const monitorOptions = ({ session, budget, redact, prices }: Flags): MonitorOptions => ({
  home: clientHome(),
  session,
  budget,
  redact,
  prices: prices === undefined ? undefined : readPrices(prices),
});
