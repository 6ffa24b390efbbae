import { type Family, identify } from './identity.ts';

/** For each main model, the oldest generation of each family that may advise it. */
const ACCEPTED: Record<string, Partial<Record<Family, number>>> = {
  'haiku-4-5': { fable: 5, opus: 0, sonnet: 0, haiku: 5.5 },
  'sonnet-4-6': { fable: 5, opus: 0, sonnet: 0, haiku: 5.5 },
  'opus-4-6': { fable: 5, opus: 0, sonnet: 5, haiku: 5.5 },
  'sonnet-5': { fable: 5, opus: 4.7, sonnet: 5, haiku: 5.5 },
  'haiku-5-5': { fable: 5, opus: 4.7, sonnet: 5, haiku: 5.5 },
  'opus-4-7': { fable: 5, opus: 4.7, sonnet: 5.5 },
  'opus-4-8': { fable: 5, opus: 4.7, sonnet: 5.5 },
  'sonnet-5-5': { fable: 5, opus: 5, sonnet: 5.5 },
  'opus-5': { fable: 5, opus: 5 },
  'opus-5-5': { fable: 5, opus: 5 },
  'fable-5': { fable: 5 },
  'fable-5-1': { fable: 5.1 },
  'fable-5-2': { fable: 5.2 },
  // No Fable, whichever the alias stands for, takes advice from another family.
  fable: { fable: 5 },
};

const FIRST_GENERATION_WITH_ADVISOR = 4.6;

/** False only where the documentation rules the pair out. An alias stands for its family's newest model. */
export function mayAdvise(advisor: string, main: string): boolean {
  const [adviser, advised] = [identify(advisor), identify(main)];
  const accepted = Object.hasOwn(ACCEPTED, advised.name) ? ACCEPTED[advised.name] : undefined;
  if (adviser.name === 'haiku-4-5') return false;
  if (!accepted) return (advised.generation ?? Infinity) >= FIRST_GENERATION_WITH_ADVISOR;
  return !adviser.family || (adviser.generation ?? 99) >= (accepted[adviser.family] ?? Infinity);
}
