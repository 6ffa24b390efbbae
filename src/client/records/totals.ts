import * as z from 'zod/mini';
import { label } from '../../basics/excerpt.ts';
import { tokenTotal } from '../models/tokens.ts';
import { amount, anything, flag, maybe, type Parsed, recordParser, text } from '../parsing/schema.ts';
import { readCall } from './calls.ts';
import type { Bill, Event, Refusal, Total } from './events.ts';
import { isLimitNotice } from './limits.ts';
import { plausibleCount, plausibleUsd } from './numbers.ts';
import { factOf, markOf, type Row, type RowReader } from './row.ts';
import { readLastReplyUsage, readUsage } from './usage.ts';

const parseBills = recordParser(() =>
  z.record(
    z.string(),
    z.object({
      costUSD: maybe(plausibleUsd),
      inputTokens: maybe(plausibleCount),
      outputTokens: maybe(plausibleCount),
      cacheReadInputTokens: maybe(plausibleCount),
      cacheCreationInputTokens: maybe(plausibleCount),
      cacheCreationEphemeral1hInputTokens: maybe(plausibleCount),
      webSearchRequests: maybe(plausibleCount),
      contextWindow: maybe(plausibleCount),
    }),
  ),
);

function readBills(raw: unknown): Bill[] | undefined {
  const rows = parseBills(raw);
  return (
    rows &&
    Object.entries(rows).map(([model, row]) => {
      const cacheWrite1h = row.cacheCreationEphemeral1hInputTokens ?? 0;
      const tokens = {
        input: row.inputTokens ?? 0,
        output: row.outputTokens ?? 0,
        cacheRead: row.cacheReadInputTokens ?? 0,
        cacheWrite5m: Math.max(0, (row.cacheCreationInputTokens ?? 0) - cacheWrite1h),
        cacheWrite1h,
      };
      return {
        model: label(model),
        usd: row.costUSD ?? 0,
        tokens,
        webSearches: row.webSearchRequests ?? undefined,
        contextWindow: row.contextWindow ?? undefined,
      };
    })
  );
}

const parseCostState = recordParser(() => z.object({ totalCostUSD: plausibleUsd, modelUsage: anything }));

export const readCostState: RowReader = (raw, row) => {
  const state = parseCostState(raw);
  if (!state) return [];
  // It has no uuid. Within one pause in the transcript, a repeat is the same fact.
  const id = `state:${row.at}:${state.totalCostUSD}`;
  return [factOf('total', id, row, { usd: state.totalCostUSD, bills: readBills(state.modelUsage) ?? [] })];
};

const parseResult = recordParser(() =>
  z.object({
    subtype: z.string(),
    is_error: flag,
    result: text,
    errors: maybe(z.array(z.string())),
    api_error_status: amount,
    num_turns: maybe(plausibleCount),
    permission_denials_count: maybe(plausibleCount),
    total_cost_usd: maybe(plausibleUsd),
    usage: anything,
    modelUsage: anything,
    model_usage_since_last_result: anything,
    permission_denials: maybe(z.array(z.unknown())),
  }),
);
type Result = Parsed<typeof parseResult>;

/** A run that the API refused still has the subtype `success`. The text is empty where the result gives no words. */
function errorOf({ subtype, is_error, errors, result }: Result): string | undefined {
  if (subtype === 'success' && !is_error) return undefined;
  return label(errors?.join('; ') || result || (subtype === 'success' ? '' : subtype), 400);
}

const parseDenied = recordParser(() => z.object({ tool_name: z.string(), tool_use_id: text, tool_input: anything }));

/** An entry of another shape is still counted, by the length of the list. */
const refusalsOf = (result: Result, row: Row): Refusal[] =>
  (result.permission_denials ?? [])
    .flatMap((entry) => parseDenied(entry) ?? [])
    .map(({ tool_name, tool_use_id, tool_input }, index) => {
      const { id, tool, summary, subject } = readCall(tool_use_id ?? `${row.id}:${index}`, tool_name, tool_input, {
        ...row,
        depth: 'inputs',
      });
      return factOf('refusal', id, row, { cause: 'unknown', detail: 0, tool, summary, subject });
    });

/**
 * Older clients let their total run on over `/clear`, into the next session of the log. The result of that command
 * repeats the total and has no tokens, and so shows what the session started from.
 */
export function withCarriedTotal(usdBefore: number | undefined, total: Total): Total {
  const { result, usd } = total;
  const addsNothing = usd === usdBefore && result?.mainTokens && tokenTotal(result.mainTokens) === 0;
  return addsNothing ? { ...total, result: { ...result, sinceLast: result.sinceLast ?? [] } } : total;
}

export const readResult: RowReader = (raw, row) => {
  const record = parseResult(raw);
  if (!record) return [];
  const usage = readUsage(record.usage);
  const error = errorOf(record);
  const usd = record.total_cost_usd ?? 0;
  const events: Event[] = refusalsOf(record, row);
  events.push(
    factOf('total', row.id, row, {
      usd,
      inLog: true,
      bills: readBills(record.modelUsage) ?? [],
      result: {
        error,
        mainTokens: usage?.tokens,
        terms: usage?.terms,
        lastUsage: readLastReplyUsage(record.usage),
        sinceLast: readBills(record.model_usage_since_last_result),
        denials: record.permission_denials?.length ?? record.permission_denials_count ?? undefined,
        turns: record.num_turns ?? undefined,
      },
    }),
  );
  if (error !== undefined && (record.api_error_status === 429 || isLimitNotice(error))) {
    events.push(markOf(row, { type: 'limit', text: error || 'status 429' }));
  }
  if (typeof record.total_cost_usd !== 'number') events.push(markOf(row, { type: 'misfit', version: row.version }));
  return events;
};
