// What a call was given, as far as anything reads it. One shape serves every tool.
import * as z from 'zod/mini';
import { anything, maybe, type Parsed, recordParser, text } from '../parsing/schema.ts';

const replacement = { old_string: text, new_string: text };

const parseInput = recordParser(() =>
  z.object({
    command: text,
    file_path: text,
    notebook_path: text,
    url: text,
    pattern: text,
    query: text,
    skill: text,
    description: text,
    path: text,
    to: text,
    name: text,
    prompt: text,
    subagent_type: text,
    model: text,
    isolation: text,
    subject: text,
    taskId: text,
    task_id: text,
    bash_id: text,
    status: text,
    limit: anything,
    ...replacement,
    edits: maybe(z.array(z.object(replacement))),
    questions: maybe(z.array(z.object({ question: text }))),
  }),
);

export type CallInput = Partial<Parsed<typeof parseInput>>;

export const callInputOf = (raw: unknown): CallInput => parseInput(raw) ?? {};
