import * as z from 'zod/mini';
import { label } from '../../basics/plain.ts';
import { amount, maybe, parser, text } from '../parsing/schema.ts';
import { count, dollars } from './numbers.ts';
import { epochMs } from './row.ts';

/** What the client said of one of the plan's limits at one moment. */
export interface LimitReading {
  readonly window: string;
  /** From 0 to 1. */
  readonly used?: number;
  readonly resetsAt?: number;
  readonly seenAt?: number;
}

/** What the client gives its `statusLine` command on stdin. */
export interface StatusLineInput {
  readonly sessionId?: string;
  readonly transcriptPath?: string;
  readonly model?: string;
  readonly totalUsd?: number;
  readonly contextWindow?: number;
  readonly planLimits: readonly LimitReading[];
}

const parseInput = parser(() =>
  z.object({
    session_id: text,
    transcript_path: text,
    model: maybe(z.object({ id: text })),
    cost: maybe(z.object({ total_cost_usd: maybe(dollars) })),
    context_window: maybe(z.object({ context_window_size: maybe(count) })),
    rate_limits: maybe(z.record(z.string(), maybe(z.object({ used_percentage: maybe(count), resets_at: amount })))),
  }),
);

export function readStatusLine(raw: unknown): StatusLineInput | undefined {
  const input = parseInput(raw);
  if (!input) return undefined;
  return {
    sessionId: input.session_id ?? undefined,
    transcriptPath: input.transcript_path ?? undefined,
    model: input.model?.id ?? undefined,
    totalUsd: input.cost?.total_cost_usd ?? undefined,
    contextWindow: input.context_window?.context_window_size ?? undefined,
    planLimits: Object.entries(input.rate_limits ?? {}).flatMap(([window, limit]) =>
      typeof limit?.used_percentage === 'number'
        ? { window: label(window), used: limit.used_percentage / 100, resetsAt: epochMs(limit.resets_at) }
        : [],
    ),
  };
}

const parseKept = parser(() =>
  z.array(
    z.object({
      window: z.string(),
      used: z.optional(count),
      resetsAt: z.optional(z.number()),
      seenAt: z.optional(z.number()),
    }),
  ),
);

export const readKeptLimits = (raw: unknown): LimitReading[] => parseKept(raw) ?? [];
