import * as z from 'zod/mini';
import { label } from '../../basics/excerpt.ts';
import type { Terms } from '../models/prices.ts';
import { addTokens, NO_TOKENS, type Tokens } from '../models/tokens.ts';
import { maybe, type Parsed, recordParser, text } from '../parsing/schema.ts';
import type { Pass, Usage } from './events.ts';
import { plausibleCount } from './numbers.ts';

// A count of another type fails the whole usage, because passing over it would understate the cost.
const counts = {
  input_tokens: plausibleCount,
  output_tokens: plausibleCount,
  cache_read_input_tokens: z.nullish(plausibleCount),
  cache_creation_input_tokens: z.nullish(plausibleCount),
  cache_creation: maybe(
    z.object({ ephemeral_5m_input_tokens: maybe(plausibleCount), ephemeral_1h_input_tokens: maybe(plausibleCount) }),
  ),
};

const parseUsage = recordParser(() =>
  z.object({
    ...counts,
    speed: text,
    inference_geo: text,
    service_tier: text,
    server_tool_use: maybe(z.object({ web_search_requests: maybe(plausibleCount) })),
    iterations: maybe(z.array(z.object({ ...counts, type: text, model: text }))),
  }),
);
type RawUsage = Parsed<typeof parseUsage>;

function tokensOf(raw: Pick<RawUsage, keyof typeof counts>): Tokens {
  const hour = raw.cache_creation?.ephemeral_1h_input_tokens ?? 0;
  const written = raw.cache_creation_input_tokens ?? hour + (raw.cache_creation?.ephemeral_5m_input_tokens ?? 0);
  const cacheWrite1h = Math.min(hour, written);
  return {
    input: raw.input_tokens,
    output: raw.output_tokens,
    cacheRead: raw.cache_read_input_tokens ?? 0,
    cacheWrite5m: written - cacheWrite1h,
    cacheWrite1h,
  };
}

function passesOf(iterations: NonNullable<RawUsage['iterations']>): Pass[] {
  const fellBack = iterations.some(({ type }) => type === 'fallback_message');
  return (
    iterations
      // An attempt that was refused before any output shows tokens, and is free.
      .filter(({ type, output_tokens }) => !(fellBack && type === 'message' && output_tokens === 0))
      .map((iteration) => ({
        by:
          iteration.type === 'advisor_message'
            ? 'advisor'
            : iteration.type === 'compaction'
              ? 'compaction'
              : 'executor',
        model: iteration.model ? label(iteration.model) : undefined,
        tokens: tokensOf(iteration),
      }))
  );
}

function termsOf(raw: RawUsage): Terms | undefined {
  const fast = raw.speed === 'fast';
  const usOnly = raw.inference_geo === 'us';
  const batch = raw.service_tier === 'batch';
  return fast || usOnly || batch ? { fast, usOnly, batch } : undefined;
}

export function readUsage(value: unknown): Usage | undefined {
  const raw = parseUsage(value);
  if (!raw) return undefined;
  return {
    tokens: tokensOf(raw),
    passes: raw.iterations && raw.iterations.length > 1 ? passesOf(raw.iterations) : undefined,
    terms: termsOf(raw),
    webSearches: raw.server_tool_use?.web_search_requests || undefined,
  };
}

/** A result's `iterations` are not the turn's: they are the final usage of the turn's last reply. */
export function readLastReplyUsage(value: unknown): Usage | undefined {
  const raw = parseUsage(value);
  if (!raw?.iterations?.length) return undefined;
  const passes = passesOf(raw.iterations);
  const tokens = passes.flatMap((pass) => (pass.by === 'executor' ? pass.tokens : [])).reduce(addTokens, NO_TOKENS);
  return { tokens, passes: passes.length > 1 ? passes : undefined, terms: termsOf(raw) };
}
