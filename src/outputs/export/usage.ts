import { cacheWrites, promptSize, type Tokens } from '../../client/models/tokens.ts';
import { USAGE, usageAttribute } from './conventions.ts';
import type { Attributes } from './telemetry.ts';

type UsageKind = keyof typeof USAGE;
export const USAGE_KINDS = Object.keys(USAGE) as UsageKind[];

/** Tokens as the conventions count them. Unlike in a transcript, input includes the cached ones. */
export const usageOf = (tokens: Tokens): Record<UsageKind, number> => ({
  input: promptSize(tokens),
  output: tokens.output,
  cacheRead: tokens.cacheRead,
  cacheWrite: cacheWrites(tokens),
});

export function usageAttributes(tokens: Tokens, kinds = USAGE_KINDS): Attributes {
  const usage = usageOf(tokens);
  return Object.fromEntries(kinds.map((kind) => [usageAttribute(USAGE[kind]), usage[kind]]));
}
