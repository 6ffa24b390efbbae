export function sum<T>(items: Iterable<T>, amount: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += amount(item);
  return total;
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The first of the items that score highest. */
export function maxBy<T>(items: Iterable<T>, score: (item: T) => number): T | undefined {
  let best: T | undefined;
  let highest = -Infinity;
  for (const item of items) {
    const value = score(item);
    if (best !== undefined && value <= highest) continue;
    best = item;
    highest = value;
  }
  return best;
}

/** How many items at the front pass a test that all the rest fail. It halves the list, and so tries only a few. */
export function countWhile<T>(items: readonly T[], passes: (item: T) => boolean): number {
  let low = 0;
  for (let high = items.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (passes(items[middle] as T)) low = middle + 1;
    else high = middle;
  }
  return low;
}

export const unique = <T>(items: Iterable<T>): T[] => [...new Set(items)];

export const clamp = (value: number, low: number, high: number): number => Math.max(low, Math.min(high, value));

/** Code-point order: the same on every machine, and cheaper to start than a collator. */
export const byText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);
