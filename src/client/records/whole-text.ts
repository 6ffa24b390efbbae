// The whole of a text of which only an excerpt was kept: a prompt, a reply, a brief or an answer.
import * as z from 'zod/mini';
import { labelOfEnds, maskedText } from '../../basics/excerpt.ts';
import { maybe, parser, text } from '../parsing/schema.ts';
import { asTyped } from './messages.ts';
import { resultIn } from './notifications.ts';

const parseRecord = parser(() => {
  const block = z.object({ text, input: maybe(z.object({ prompt: text, message: text })) });
  const content = maybe(z.union([z.string(), z.array(block)]));
  const holder = maybe(z.object({ content, prompt: content }));
  return z.object({
    content,
    prompt: content,
    message: holder,
    attachment: holder,
    toolUseResult: holder,
    tool_use_result: holder,
  });
});

function textsIn(raw: unknown): string[] {
  const record = parseRecord(raw);
  return [record, record?.message, record?.attachment, record?.toolUseResult, record?.tool_use_result]
    .flatMap((holder) => [holder?.content ?? [], holder?.prompt ?? []].flat())
    .flatMap((part) => (typeof part === 'string' ? part : [part.text, part.input?.prompt, part.input?.message]))
    .flatMap((found) => (found ? [found, asTyped(found), resultIn(found) ?? found] : []));
}

/** A record may hold several texts, and a line several records, so the right one is known by its excerpt. */
export function wholeTextIn(raw: unknown, excerpt: string): string | undefined {
  const whole = [...new Set(textsIn(raw))].find((found) => labelOfEnds(found) === excerpt);
  return whole && maskedText(whole);
}
