import * as z from 'zod/mini';
import { label } from '../../basics/excerpt.ts';
import { amount, anything, maybe, parser, text } from '../parsing/schema.ts';
import { shareUsed } from './limits.ts';
import { plausibleCount, plausibleUsd } from './numbers.ts';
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
  readonly version?: string;
  readonly model?: string;
  readonly totalUsd?: number;
  /** The time spent in requests. It moves only with one. */
  readonly apiMs?: number;
  readonly contextWindow?: number;
  /** The client says that this session has had no reply. */
  readonly isContextEmpty?: boolean;
  readonly planLimits: readonly LimitReading[];
}

const parseInput = parser(() =>
  z.object({
    session_id: text,
    transcript_path: text,
    version: text,
    model: maybe(z.object({ id: text })),
    cost: maybe(z.object({ total_cost_usd: maybe(plausibleUsd), total_api_duration_ms: amount })),
    context_window: maybe(z.object({ context_window_size: maybe(plausibleCount), current_usage: anything })),
    rate_limits: maybe(
      z.record(z.string(), maybe(z.object({ used_percentage: maybe(plausibleCount), resets_at: amount }))),
    ),
  }),
);

export function readStatusLine(raw: unknown): StatusLineInput | undefined {
  const input = parseInput(raw);
  if (!input) return undefined;
  return {
    sessionId: input.session_id ?? undefined,
    transcriptPath: input.transcript_path ?? undefined,
    version: input.version ?? undefined,
    model: input.model?.id ?? undefined,
    totalUsd: input.cost?.total_cost_usd ?? undefined,
    apiMs: input.cost?.total_api_duration_ms ?? undefined,
    contextWindow: input.context_window?.context_window_size ?? undefined,
    isContextEmpty: input.context_window?.current_usage === null,
    planLimits: Object.entries(input.rate_limits ?? {}).flatMap(([window, limit]) => {
      const used = shareUsed(limit?.used_percentage, 100);
      return used === undefined ? [] : { window: label(window), used, resetsAt: epochMs(limit?.resets_at) };
    }),
  };
}

const parseKept = parser(() =>
  z.array(
    z.object({
      window: z.string(),
      used: z.optional(z.number()),
      resetsAt: z.optional(z.number()),
      seenAt: z.optional(z.number()),
    }),
  ),
);

export const readKeptLimits = (raw: unknown): LimitReading[] =>
  (parseKept(raw) ?? []).filter(({ used = 0 }) => used <= 1);

export const readSightings = parser(() =>
  z.array(z.tuple([z.string(), z.object({ request: z.number(), used: z.number() })])),
);
