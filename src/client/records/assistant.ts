import * as z from 'zod/mini';
import { label, maskedText } from '../../basics/excerpt.ts';
import { NO_TOKENS } from '../models/tokens.ts';
import { amount, anything, flag, maybe, nested, type Parsed, recordParser, text } from '../parsing/schema.ts';
import { readCall } from './calls.ts';
import { type Advice, type Event, type Excerpt, MAIN } from './events.ts';
import { isLimitNotice } from './limits.ts';
import { epochMs, excerptOf, factOf, markOf, type Row, type RowReader } from './row.ts';
import { readUsage } from './usage.ts';

const parseAssistant = recordParser(() =>
  z.object({
    message: z.object({
      id: z.string(),
      model: z.string(),
      stop_reason: text,
      usage: anything,
      content: z.array(nested),
    }),
    requestedModel: text,
    attributionSkill: text,
    effort: text,
    error: text,
    quotaLimits: maybe(z.object({ rateLimitType: text, resetsAt: amount })),
    isApiErrorMessage: flag,
    apiErrorStatus: amount,
    api_error_status: amount,
  }),
);

const parseBlock = recordParser(() =>
  z.object({
    type: z.string(),
    id: text,
    name: text,
    text,
    input: anything,
    tool_use_id: text,
    content: maybe(z.object({ type: text, text, error_code: text })),
  }),
);
type Block = Parsed<typeof parseBlock>;

const parseFallbackBlock = recordParser(() =>
  z.object({ from: z.object({ model: z.string() }), to: z.object({ model: z.string() }) }),
);

const ADVICE_OUTCOMES = new Map<unknown, Advice['outcome']>([
  ['advisor_result', 'readable'],
  ['advisor_redacted_result', 'encrypted'],
]);

/** The client writes its own notices, API errors among them, as replies by the model `<synthetic>`. */
function readSynthetic(record: Parsed<typeof parseAssistant>, row: Row): Event[] {
  const words = label(parseBlock(record.message.content[0])?.text ?? record.error ?? 'API error', 400);
  if (!record.isApiErrorMessage && !record.error && !words.startsWith('API Error')) return [];
  const status = record.apiErrorStatus ?? record.api_error_status;
  const limited = record.error === 'rate_limit' || status === 429 || isLimitNotice(words);
  const failure = markOf(row, { type: 'failure', text: words });
  const { rateLimitType: window, resetsAt: reset } = record.quotaLimits ?? {};
  if (!limited && !window) return [failure];
  const resetsAt = epochMs(reset);
  const full = window ? [markOf(row, { type: 'plan-limit', window: label(window), used: 1, resetsAt })] : [];
  return [failure, markOf(row, { type: 'limit', text: words, resetsAt }), ...full];
}

function readBlock(raw: unknown, block: Block, replyId: string, row: Row): Event | undefined {
  if (block.type === 'tool_use' && block.id && block.name) return readCall(block.id, block.name, block.input, row);
  if (block.type === 'server_tool_use' && block.name === 'advisor' && block.id) {
    return factOf('consult', block.id, row, { replyId });
  }
  if (block.type === 'advisor_tool_result' && block.tool_use_id) {
    const outcome = ADVICE_OUTCOMES.get(block.content?.type) ?? 'error';
    const error = block.content?.error_code ? label(block.content.error_code) : undefined;
    return factOf('advice', block.tool_use_id, row, { replyId, outcome, error, source: row.source });
  }
  const fallback = block.type === 'fallback' ? parseFallbackBlock(raw) : undefined;
  return (
    fallback &&
    markOf(row, {
      type: 'fallback',
      from: label(fallback.from.model),
      to: label(fallback.to.model),
      reason: 'refusal',
      inReply: true,
    })
  );
}

export const readAssistant: RowReader = (raw, row) => {
  const misfit = () => markOf(row, { type: 'misfit', version: row.version });
  const record = parseAssistant(raw);
  if (!record) return [misfit()];
  const { message } = record;
  if (message.model === '<synthetic>') return readSynthetic(record, row);

  const events: Event[] = [];
  const keepsWords = row.thread === MAIN || message.stop_reason !== 'tool_use';
  let words: Excerpt | undefined;
  for (const rawBlock of message.content) {
    const block = parseBlock(rawBlock);
    const event = block && readBlock(rawBlock, block, message.id, row);
    if (event) events.push(event);
    if (block?.type === 'text' && keepsWords) words = excerptOf(row, block.text) ?? words;
  }
  const usage = readUsage(message.usage);
  events.push({
    kind: 'reply',
    id: message.id,
    thread: row.thread,
    at: row.at,
    seq: row.seq,
    stretch: row.stretch,
    endedAt: row.at,
    model: message.model,
    requestedModel: record.requestedModel ?? undefined,
    usage: usage ?? { tokens: NO_TOKENS },
    stop: (usage && message.stop_reason) ?? undefined,
    usesTool: message.stop_reason === 'tool_use' || events.some(({ kind }) => kind === 'call' || kind === 'consult'),
    skill: record.attributionSkill ? label(record.attributionSkill) : undefined,
    effort: record.effort ? label(record.effort) : undefined,
    branch: row.branch,
    words,
  });
  if (!usage) events.push(misfit());
  return events;
};

/** The text of a readable consultation, if this record holds it. */
export function readAdviceText(raw: unknown, consultationId: string): string | undefined {
  const blocks = parseAssistant(raw)?.message.content.map(parseBlock);
  const advice = blocks?.find((block) => block?.tool_use_id === consultationId)?.content?.text;
  return advice ? maskedText(advice) : undefined;
}
