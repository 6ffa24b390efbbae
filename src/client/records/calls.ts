import { normalize } from 'node:path';
import * as z from 'zod/mini';
import { label, maskedText, NO_TEXT } from '../../basics/excerpt.ts';
import { fingerprint } from '../../basics/plain.ts';
import type { ConversationText } from '../../basics/private-text.ts';
import { recordParser, text } from '../parsing/schema.ts';
import { pathIn } from '../shell/folders.ts';
import { worktreeAround } from '../worktree-paths.ts';
import { type CallInput, callInputOf } from './call-input.ts';
import { effectsOfCall } from './effects.ts';
import type { Call, Launch } from './events.ts';
import { excerptOf, factOf, type Row, type RowReader } from './row.ts';
import { taskChangeOf } from './task-list.ts';
import { currentToolName, EDITING_TOOLS } from './tool-names.ts';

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

/** Most calls are of these, and no cost or status depends on what they were given. */
const EVERYDAY_TOOLS = new Set(['Bash', 'Read', 'Grep', 'Glob', ...EDITING_TOOLS]);

const optionalLabel = (value: string | null | undefined) => (value ? label(value) : undefined);

const LONGEST_PATH = 500;

/** The path from `folder`, if it lies inside. It is absolute wherever the row gives a folder. */
function inside(folder: string | undefined, path: string): string | undefined {
  if (folder && path.startsWith(`${folder}/`)) return path.slice(folder.length + 1);
  return /^(\/|~\/|\.\.)/.test(path) ? undefined : path;
}

const inCheckout = (path: string, { cwd = '', startCwd }: Row) => inside(worktreeAround(cwd) ?? startCwd, path);

/** Absolute, unless it opens with `~` or the row gives no folder. */
const resolved = (path: string, { workingDir }: Row): string =>
  workingDir && !path.startsWith('~/') ? pathIn(workingDir, path) : normalize(path);

/** Longer than any command that a rule can allow by its text, and too long to keep for every call. */
const LONGEST_SUBJECT = 20_000;

function subjectOf(tool: string, input: CallInput, path: string | undefined): ConversationText | undefined {
  const agentType = tool === 'Agent' ? (input.subagent_type ?? 'general-purpose') : undefined;
  const subject = input.command ?? path ?? input.url ?? input.skill ?? agentType;
  return subject && subject.length <= LONGEST_SUBJECT ? maskedText(subject) : undefined;
}

function summaryOf(input: CallInput, path: string | undefined, subject: string | undefined): ConversationText {
  const { command, taskId, status } = input;
  if (taskId && status) return label(`#${taskId} ${status.replace('_', ' ')}`);
  if (command) {
    // A line break separates commands, which a space would hide from the reader. A secret may span lines.
    const masked = subject ?? maskedText(command.slice(0, LONGEST_SUBJECT));
    return label(masked.trim().replaceAll('\n', '; '));
  }
  const question = input.questions?.map((one) => one.question).join(' ');
  const field = SUMMARY_FIELDS.find((name) => input[name]);
  return label(question ?? path ?? (field && input[field]) ?? '');
}

/** The model chooses a command's description and timeout anew each time, so they are no part of what makes two calls the same. */
const signatureOf = (tool: string, rawInput: unknown): number =>
  fingerprint(
    tool +
      JSON.stringify(
        tool === 'Bash' ? { ...(rawInput as object), description: undefined, timeout: undefined } : rawInput,
      ),
  );

const launchOf = (input: CallInput, row: Row): Launch => ({
  type: optionalLabel(input.subagent_type),
  description: optionalLabel(input.description),
  model: optionalLabel(input.model),
  name: optionalLabel(input.name),
  isolated: input.isolation === 'worktree',
  brief: excerptOf(row, input.prompt),
  briefHash: fingerprint(input.prompt ?? ''),
});

const parseHandback = recordParser(() => z.object({ message: text }));

export function readCall(id: string, name: string, rawInput: unknown, row: Row): Call {
  const tool = currentToolName(name);
  if (row.depth === 'counts' && EVERYDAY_TOOLS.has(tool))
    return factOf('call', id, row, { tool, summary: NO_TEXT, signature: 0 });
  const input = callInputOf(rawInput);
  const named = input.file_path ?? input.notebook_path;
  const file = named ? resolved(named, row) : undefined;
  const inner = file && inCheckout(file, row);
  const edits = file && EDITING_TOOLS.has(tool);
  const subject = subjectOf(tool, input, file);
  const { effects, conduct } = row.depth === 'effects' ? effectsOfCall(id, tool, input, row) : {};
  return {
    kind: 'call',
    id,
    thread: row.thread,
    at: row.at,
    seq: row.seq,
    stretch: row.stretch,
    tool,
    effects,
    conduct,
    summary: summaryOf(input, inner, subject),
    subject,
    signature: signatureOf(tool, rawInput),
    source: row.source,
    launch: tool === 'Agent' ? launchOf(input, row) : undefined,
    file: edits ? label(inside(row.startCwd, file) ?? file, LONGEST_PATH) : undefined,
    fileInCheckout: edits && inner ? label(inner, LONGEST_PATH) : undefined,
    taskChange: taskChangeOf(tool, rawInput),
    recipient: tool === 'SendMessage' ? optionalLabel(input.to) : undefined,
    handback: tool === 'SubagentHandback' ? excerptOf(row, parseHandback(rawInput)?.message) : undefined,
  };
}

const parseStart = recordParser(() => z.object({ toolUseId: z.string() }));

export const readCallStart: RowReader = (raw, row) => {
  const start = parseStart(raw);
  return start ? [factOf('start', start.toolUseId, row, {})] : [];
};
