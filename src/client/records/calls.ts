import { isAbsolute, normalize, relative } from 'node:path';
import * as z from 'zod/mini';
import { fingerprint, label, maskedText, plain } from '../../basics/plain.ts';
import { maybe, type Parsed, recordParser, text } from '../parsing/schema.ts';
import type { Call, Launch, TaskChange } from './events.ts';
import { factOf, type Row, type RowReader } from './row.ts';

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
    status: text,
    questions: maybe(z.array(z.object({ question: text }))),
    todos: maybe(z.array(z.object({ content: text, status: text }))),
  }),
);
type Input = Partial<Parsed<typeof parseInput>>;

/** The first of these that a call has stands for its input. */
const SUMMARY_FIELDS = [
  'file_path',
  'notebook_path',
  'url',
  'pattern',
  'query',
  'skill',
  'subject',
  'description',
  'path',
  'to',
  'name',
  'taskId',
  'task_id',
] as const;

const EDITING_TOOLS = new Set(['Edit', 'Write', 'MultiEdit', 'NotebookEdit']);
/** Relative, with nothing to resolve. Most paths are, and `relative` is slow. */
const PLAIN_PATH = /^[^./][^/]*(\/[^./][^/]*)*$/;
const WRITES_FILES =
  /\b(sed|perl) +-\w*i|\bgit +(apply|checkout|restore)\b|(^|[;&|] *)(patch|tee) |\b(cat|echo|printf)\b[^;&|\n]{0,500}> *(?!&|\/dev\/)[^\s>]/;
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
  const command = (input.command && maskedText(input.command.slice(0, 1400)))?.trim().replaceAll('\n', '; ');
  const question = input.questions?.map((one) => one.question).join(' ');
  if (input.taskId && input.status) return label(`#${input.taskId} ${input.status.replace('_', ' ')}`);
  const field = SUMMARY_FIELDS.find((name) => input[name]);
  // A rule matches a command only with the same spaces.
  if (command !== undefined && command.length <= 200) return plain(command);
  return label(command ?? question ?? inner ?? (field && input[field]) ?? '');
}

const TASK_STATUSES = ['pending', 'in_progress', 'completed'] as const;

function taskChangeOf(tool: string, { subject, taskId, status, todos }: Input): TaskChange | undefined {
  const known = (name: unknown) => TASK_STATUSES.find((other) => other === name);
  if (tool === 'TaskCreate') return { action: 'create', subject: label(subject ?? '') };
  if (tool === 'TaskUpdate' && taskId) {
    const change = { subject: optionalLabel(subject), status: status === 'deleted' ? status : known(status) } as const;
    return { action: 'update', taskId: label(taskId), ...change };
  }
  if (tool !== 'TodoWrite' || !todos) return undefined;
  const tasks = todos.map((todo) => ({ subject: label(todo.content ?? ''), status: known(todo.status) ?? 'pending' }));
  return { action: 'replace', tasks };
}

/** The model chooses a command's description and timeout anew each time, so they are no part of what makes two calls the same. */
const signatureOf = (tool: string, rawInput: unknown): number =>
  fingerprint(
    tool +
      JSON.stringify(
        tool === 'Bash' ? { ...(rawInput as object), description: undefined, timeout: undefined } : rawInput,
      ),
  );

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
  const edits = file && EDITING_TOOLS.has(tool);
  return factOf('call', id, row, {
    tool,
    summary: summaryOf(input, inner),
    signature: signatureOf(tool, rawInput),
    source: row.source,
    launch: tool === 'Agent' ? launchOf(input) : undefined,
    file: edits ? label(inner ?? file, 500) : undefined,
    isOutside: edits && !inner ? true : undefined,
    writes: (input.command && WRITES_FILES.test(input.command.slice(0, 2000))) || undefined,
    git: input.command ? (COMMITS_OR_STASHES.exec(input.command)?.[1] as Call['git']) : undefined,
    taskChange: taskChangeOf(tool, input),
    recipient: tool === 'SendMessage' ? optionalLabel(input.to) : undefined,
  });
}

const parseStart = recordParser(() => z.object({ toolUseId: z.string() }));

export const readCallStart: RowReader = (raw, row) => {
  const start = parseStart(raw);
  return start ? [factOf('start', start.toolUseId, row, {})] : [];
};
