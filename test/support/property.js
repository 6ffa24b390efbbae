import fc from 'fast-check';

const SEED = Number(process.env.PROPERTY_SEED ?? 20_261_201);
const EFFORT = Number(process.env.PROPERTY_EFFORT ?? 1);

/** Checks a property on the same inputs every time. `PROPERTY_SEED` and `PROPERTY_EFFORT` try others, and more. */
export const forAll = (runs, ...arbitrariesAndCheck) =>
  fc.assert(fc.property(...arbitrariesAndCheck), { seed: SEED, numRuns: runs * EFFORT });

/** Any whole number, spread evenly: fast-check otherwise favours the smallest and the largest. */
export const pick = fc.noBias(fc.nat());

export const forAllAsync = (runs, ...arbitrariesAndCheck) =>
  fc.assert(fc.asyncProperty(...arbitrariesAndCheck), { seed: SEED, numRuns: runs * EFFORT });
