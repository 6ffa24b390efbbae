// The plan's usage limits: how much of each is used, and the client's notices that one refused a request.
import * as z from 'zod/mini';
import { label } from '../../basics/excerpt.ts';
import { amount, flag, maybe, recordParser, text } from '../parsing/schema.ts';
import { plausibleCount } from './numbers.ts';
import { epochMs, markOf, type RowReader } from './row.ts';

const LIMIT_NOTICE =
  /^(You've (hit|reached) your|You're out of (extra )?usage|Your org is out of usage|Claude AI usage limit|(Weekly|Session|Usage|Daily|Monthly|\d+-hour|(Opus|Sonnet|Fable)( weekly)?) limit reached|Limit reached|API Error: (429|Rate limit reached))/i;

export const isLimitNotice = (words: string): boolean => LIMIT_NOTICE.test(words);

/** A request may run a little past a limit. Much more than this is no share at all: it has been seen to be a time. */
const MOST_OVERRUN = 1.5;

/** From 0 to 1, of a figure that runs from 0 to `whole`. */
export const shareUsed = (figure: number | null | undefined, whole: number): number | undefined =>
  typeof figure === 'number' && figure <= whole * MOST_OVERRUN ? Math.min(1, figure / whole) : undefined;

const windowFields = { status: text, utilization: maybe(plausibleCount), resetsAt: amount };

const parseRateLimit = recordParser(() =>
  z.object({
    rate_limit_info: z.object({
      ...windowFields,
      rateLimitType: text,
      isUsingOverage: flag,
      unifiedWindows: maybe(z.record(z.string(), maybe(z.object(windowFields)))),
    }),
  }),
);

export const readRateLimit: RowReader = (raw, row) => {
  const info = parseRateLimit(raw)?.rate_limit_info;
  if (!info) return [];
  const named = label(info.rateLimitType ?? 'usage');
  const windows = { ...((info.rateLimitType || !info.unifiedWindows) && { [named]: info }), ...info.unifiedWindows };
  const states = Object.entries(windows).map(([name, state]) => {
    const window = label(name);
    const used = shareUsed(state?.utilization, 1) ?? (state?.status === 'rejected' ? 1 : undefined);
    return markOf(row, { type: 'plan-limit', window, used, resetsAt: epochMs(state?.resetsAt) }, `${window}:${row.id}`);
  });
  if (info.status !== 'rejected' || info.isUsingOverage) return states;
  const refusal = { type: 'limit', text: `the ${named} limit was reached`, resetsAt: epochMs(info.resetsAt) } as const;
  return [...states, markOf(row, refusal)];
};
