import { isAbsolute, normalize, relative } from 'node:path';
import * as z from 'zod/mini';
import { fingerprint, label } from '../../basics/plain.ts';
import type { Call, Launch } from '../events.ts';
import { type Parsed, recordParser, text } from '../schema.ts';
import type { Row } from './row.ts';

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
  }),
);
type Input = Partial<Parsed<typeof parseInput>>;

const EDITING_TOOLS = new Set(['Edit', 'Write', 'MultiEdit', 'NotebookEdit']);
/** Relative, with nothing to resolve. Most paths are, and `relative` is slow. */
const PLAIN_PATH = /^[^./][^/]*(\/[^./][^/]*)*$/;
const COMMITS_OR_STASHES = /\bgit(?:\s+-[cC]\s+\S+)*\s+(commit|stash)\b(?! (?:list|show|pop|apply|drop))/;

/** `Agent` was called `Task`, and some records still call it that. */
export const toolName = (name: string): string => (name === 'Task' ? 'Agent' : label(name));

const optionalLabel = (value: string | null | undefined) => (value ? label(value) : undefined);

function insideProject(path: string, cwd: string | undefined): string | undefined {
  const rest = cwd && path.startsWith(`${cwd}/`) ? path.slice(cwd.length + 1) : path;
  if (PLAIN_PATH.test(rest)) return rest;
  const inner = isAbsolute(path) ? cwd && relative(cwd, path) : normalize(path);
  return inner && !inner.startsWith('..') ? inner : undefined;
}

function summaryOf(input: Input, inner: string | undefined): string {
  // A line break separates commands, which a space would hide from the reader and from rule matching.
  const command = input.command?.slice(0, 400).trim().replaceAll('\n', '; ');
  const { file_path, notebook_path, url, pattern, query, skill, description, path, to, name } = input;
  return label(
    command ??
      inner ??
      file_path ??
      notebook_path ??
      url ??
      pattern ??
      query ??
      skill ??
      description ??
      path ??
      to ??
      name ??
      '',
  );
}

const launchOf = (input: Input): Launch => ({
  type: optionalLabel(input.subagent_type),
  description: optionalLabel(input.description),
  model: optionalLabel(input.model),
  name: optionalLabel(input.name),
  isolated: input.isolation === 'worktree',
  briefHash: fingerprint(input.prompt ?? ''),
});

export function readCall(id: string, name: string, rawInput: unknown, row: Row): Call {
  const input: Input = parseInput(rawInput) ?? {};
  const tool = toolName(name);
  const file = input.file_path ?? input.notebook_path;
  const inner = file ? insideProject(file, row.cwd) : undefined;
  return {
    kind: 'call',
    id,
    thread: row.thread,
    at: row.at,
    seq: row.seq,
    tool,
    summary: summaryOf(input, inner),
    launch: tool === 'Agent' ? launchOf(input) : undefined,
    edits: EDITING_TOOLS.has(tool) ? optionalLabel(inner) : undefined,
    git: input.command ? (COMMITS_OR_STASHES.exec(input.command)?.[1] as Call['git']) : undefined,
  };
}
