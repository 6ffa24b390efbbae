// The texts of a record that a search looks at: what the person and the main thread said, the title and the branch.
import * as z from 'zod/mini';
import { flag, maybe, recordParser, text } from '../parsing/schema.ts';
import { MAIN, type Mark } from './events.ts';
import { ADDED_BLOCK, asTyped } from './messages.ts';
import { RecordReader } from './reader.ts';

export interface SearchedText {
  readonly kind: 'title' | 'branch' | 'prompt' | 'reply';
  readonly text: string;
}

const parseRecord = recordParser(() => {
  const content = maybe(z.union([z.string(), z.array(z.object({ type: text, text }))]));
  return z.object({
    type: text,
    isSidechain: flag,
    isApiErrorMessage: flag,
    gitBranch: text,
    message: maybe(z.object({ content })),
    attachment: maybe(z.object({ prompt: content })),
  });
});

/** Most of a transcript's bytes are in such lines. Inside a string its quotes would be escaped. */
export const isToolResultLine = (line: string): boolean => line.includes('"type":"tool_result"');

function marksOf(raw: unknown): Mark[] {
  const marks: Mark[] = [];
  new RecordReader({ path: '', sessionId: 'searched' }, (_origin, _session, event) => {
    if (event.kind === 'mark' && event.thread === MAIN) marks.push(event);
  }).record(raw, 0);
  return marks;
}

export function searchedTextsOf(raw: unknown): SearchedText[] {
  const record = parseRecord(raw);
  if (!record || record.isSidechain) return [];
  const content = record.message?.content ?? record.attachment?.prompt ?? [];
  const texts = typeof content === 'string' ? [content] : content.flatMap((block) => block.text ?? []);
  const branch: SearchedText[] = record.gitBranch ? [{ kind: 'branch', text: record.gitBranch }] : [];
  if (record.type === 'assistant') {
    return record.isApiErrorMessage ? branch : [...texts.map((text) => ({ kind: 'reply', text }) as const), ...branch];
  }
  const marks = marksOf(raw);
  const isTyped = marks.some((mark) =>
    mark.type === 'command' ? mark.typed : mark.type === 'prompt' && !mark.automatic,
  );
  const prompts = isTyped ? texts.filter((text) => !ADDED_BLOCK.test(text)) : [];
  return [
    ...marks.flatMap((mark) => (mark.type === 'title' ? ({ kind: 'title', text: mark.text } as const) : [])),
    ...prompts.map((prompt) => ({ kind: 'prompt', text: asTyped(prompt) }) as const),
    ...branch,
  ];
}
