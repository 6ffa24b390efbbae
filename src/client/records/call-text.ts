// The whole input and result of one call, for a page that asks for them.
import * as z from 'zod/mini';
import { anything, maybe, parser, text } from '../parsing/schema.ts';

export interface CallText {
  readonly input?: string;
  readonly output?: string;
  /** The lines of a unified diff. */
  readonly diff?: readonly string[];
}

const parseRecord = parser(() => {
  const content = maybe(z.union([z.string(), z.array(z.object({ type: text, text }))]));
  return z.object({
    message: z.object({ content: z.array(z.object({ id: text, tool_use_id: text, input: anything, content })) }),
    toolUseResult: anything,
    tool_use_result: anything,
  });
});

const parseInput = parser(() => z.record(z.string(), z.unknown()));
const parseReplacement = parser(() => z.object({ old_string: z.string(), new_string: z.string() }));

const parsePatch = parser(() =>
  z.object({
    structuredPatch: z
      .array(z.object({ oldStart: z.number(), newStart: z.number(), lines: z.array(z.string()) }))
      .check(z.minLength(1)),
  }),
);

const marked = (sign: string, lines: string) => lines.split('\n').map((line) => sign + line);

/** A subagent's file has no patches, so an edit's two strings stand in for one. */
export function readCallInput(raw: unknown, callId: string): CallText | undefined {
  const block = parseRecord(raw)?.message.content.find(({ id }) => id === callId);
  if (!block) return undefined;
  const edit = parseReplacement(block.input);
  const fields = Object.entries(parseInput(block.input) ?? {}).filter(([key]) => !edit || !(key in edit));
  return {
    input: fields
      .map(([key, value]) => `${key}: ${typeof value === 'string' ? value : JSON.stringify(value, null, 2)}`)
      .join('\n'),
    diff: edit && [...marked('-', edit.old_string), ...marked('+', edit.new_string)],
  };
}

export function readCallResult(raw: unknown, callId: string): CallText | undefined {
  const record = parseRecord(raw);
  const block = record?.message.content.find(({ tool_use_id }) => tool_use_id === callId);
  if (!record || !block) return undefined;
  const { content } = block;
  const hunks = parsePatch(record.toolUseResult ?? record.tool_use_result)?.structuredPatch;
  return {
    output: Array.isArray(content) ? content.map((part) => part.text ?? `[${part.type}]`).join('\n') : (content ?? ''),
    diff: hunks?.flatMap(({ oldStart, newStart, lines }) => [`@@ -${oldStart} +${newStart} @@`, ...lines]),
  };
}
