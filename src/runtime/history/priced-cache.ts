// Stored entries as they were last priced. Opening and pricing a year of them takes three times as long as loading this.
// It is only a cache, kept apart from the store: it holds for one build and one set of prices, and each session in it
// holds only while its entry's file is unchanged.

import type { Role } from '../../analysis/money/books.ts';
import type { CostBasis } from '../../basics/figures.ts';
import { loadSealed, saveSealed } from '../checkpoint/sealed-files.ts';
import { NO_SAVINGS, type PossibleSaving, type Remedy } from './savings.ts';
import type { SessionSpending, Spend } from './spending.ts';

export interface Priced {
  /** The stamp of the transcript that it is true of, or empty if that must be read again. */
  readonly stamp: string;
  /** The stamp of its entry's file. Absent if it is not stored. */
  readonly fileStamp: string | undefined;
  /** As in its entry. */
  readonly opening: number;
  readonly spending: SessionSpending;
}

type Packed = readonly [
  name: string,
  stamp: string,
  fileStamp: string,
  opening: number,
  id: string,
  project: number,
  usd: number,
  basis: CostBasis,
  gaps: readonly string[],
  spends: readonly number[],
];

interface Content {
  /** What the numbers in `sessions` stand for, where they are no figures. */
  readonly values: readonly (string | Remedy)[];
  readonly sessions: readonly Packed[];
}

/** Pricing fewer entries than this is quicker than writing the cache. */
const WORTH_SAVING = 100;

function pack(known: ReadonlyMap<string, Priced>): Content {
  const values: (string | Remedy)[] = [];
  const indices = new Map<string, number>();
  const index = (value: string | Remedy) => {
    const key = typeof value === 'string' ? `'${value}` : JSON.stringify(value);
    if (!indices.has(key)) indices.set(key, values.push(value) - 1);
    return indices.get(key) as number;
  };
  const sessions: Packed[] = [];
  for (const [name, { stamp, fileStamp, opening, spending }] of known) {
    if (!fileStamp) continue;
    const numbers: number[] = [];
    for (const { at, role, agent, branch, skill, model, usd, tokens, savings, ...counts } of spending.spends) {
      numbers.push(at, index(role), index(agent), index(branch), index(skill), index(model), usd);
      numbers.push(tokens.input, tokens.output, tokens.cacheRead, tokens.cacheWrite5m, tokens.cacheWrite1h);
      numbers.push(counts.cacheMissUsd, counts.consultations, counts.denials, counts.prompts, savings.length);
      for (const saving of savings) numbers.push(index(saving.remedy), saving.usd);
    }
    const { id, project, usd, basis, gaps } = spending;
    sessions.push([name, stamp, fileStamp, opening, id, index(project), usd, basis, gaps, numbers]);
  }
  return { values, sessions };
}

/** Reads the numbers in the order in which `pack` wrote them. */
function unpackSpends(numbers: readonly number[], values: Content['values']): Spend[] {
  let place = 0;
  const next = () => numbers[place++] as number;
  const savings = (count: number) => {
    const found: PossibleSaving[] = [];
    while (found.length < count) found.push({ remedy: values[next()] as Remedy, usd: next() });
    return count > 0 ? found : NO_SAVINGS;
  };
  const spends: Spend[] = [];
  while (place < numbers.length) {
    spends.push({
      at: next(),
      role: values[next()] as Role,
      agent: values[next()] as string,
      branch: values[next()] as string,
      skill: values[next()] as string,
      model: values[next()] as string,
      usd: next(),
      tokens: { input: next(), output: next(), cacheRead: next(), cacheWrite5m: next(), cacheWrite1h: next() },
      cacheMissUsd: next(),
      consultations: next(),
      denials: next(),
      prompts: next(),
      savings: savings(next()),
    });
  }
  return spends;
}

export class PricedCache {
  readonly #folder: string;
  readonly #key: string;
  #pricedSinceSave = 0;

  /** `key` names the store and the prices. */
  constructor(folder: string, key: string) {
    this.#folder = folder;
    this.#key = key;
  }

  /** By name: the sessions whose entries' files still have the stamps that they had. */
  load(fileStampOf: (name: string) => string | undefined): Map<string, Priced> {
    const { values = [], sessions = [] } = loadSealed<Content>(this.#folder, this.#key) ?? {};
    const known = new Map<string, Priced>();
    for (const [name, stamp, fileStamp, opening, id, project, usd, basis, gaps, numbers] of sessions) {
      if (fileStampOf(name) !== fileStamp) continue;
      const spends = unpackSpends(numbers, values);
      const spending = { id, project: values[project] as string, path: undefined, usd, basis, gaps, spends };
      known.set(name, { stamp, fileStamp, opening, spending });
    }
    return known;
  }

  /** `priced` is how many of them had to be priced since the last call. */
  offer(known: ReadonlyMap<string, Priced>, priced: number): void {
    this.#pricedSinceSave += priced;
    if (this.#pricedSinceSave < WORTH_SAVING) return;
    this.#pricedSinceSave = 0;
    saveSealed(this.#folder, this.#key, JSON.stringify(pack(known)));
  }
}
