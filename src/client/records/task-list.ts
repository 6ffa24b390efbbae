// The agent's task list: what a call does to it, and what a result or a reminder shows of it.
import * as z from 'zod/mini';
import { label } from '../../basics/excerpt.ts';
import { maybe, recordParser, text } from '../parsing/schema.ts';
import type { ListedTask, TaskChange, TaskStatus } from './events.ts';
import { markOf, type RowReader } from './row.ts';

const STATUSES: readonly TaskStatus[] = ['pending', 'in_progress', 'completed'];

const statusNamed = (name: unknown) => STATUSES.find((status) => status === name);

const taskSchema = () => z.object({ id: z.string(), subject: z.string(), status: z.string() });

const listed = (tasks: readonly { id: string; subject: string; status: unknown }[]): ListedTask[] =>
  tasks.map(({ id, subject, status }) => ({
    taskId: label(id),
    subject: label(subject),
    status: statusNamed(status) ?? 'pending',
  }));

const parseInput = recordParser(() =>
  z.object({
    subject: text,
    taskId: text,
    status: text,
    todos: maybe(z.array(z.object({ content: text, status: text }))),
  }),
);

export function taskChangeOf(tool: string, input: unknown): TaskChange | undefined {
  if (!/^(Task(Create|Update|Get|List)|TodoWrite)$/.test(tool)) return undefined;
  const { subject, taskId, status, todos } = parseInput(input) ?? {};
  if (tool === 'TaskList') return { action: 'list' };
  if (tool === 'TaskCreate') return { action: 'create', subject: label(subject ?? '') };
  if (todos) {
    const tasks = todos.map((todo, index) => ({ id: `${index}`, subject: todo.content ?? '', status: todo.status }));
    return { action: 'replace', tasks: listed(tasks) };
  }
  if (!taskId) return undefined;
  return {
    action: 'update',
    taskId: label(taskId),
    subject: subject ? label(subject) : undefined,
    status: status === 'deleted' ? status : statusNamed(status),
  };
}

const parseResult = recordParser(() => z.object({ tasks: maybe(z.array(taskSchema())), task: maybe(taskSchema()) }));

const NO_TASKS = /^(Task not found|No tasks found)$/;
const LIST_LINE = /^#(\w+) \[(pending|in_progress|completed)\] (.*)$/gm;
const ONE_TASK = /^Task #(\w+): (.*)\nStatus: (\w+)/;

/** The tasks in a result of TaskList, TaskGet or TaskUpdate. `wholeText` is read only where there is no other form. */
export function tasksInResult(
  structured: object | undefined,
  opening: string,
  wholeText: () => string,
): ListedTask[] | undefined {
  if (NO_TASKS.test(opening)) return [];
  if (structured) {
    const { tasks, task } = parseResult(structured) ?? {};
    const shown = tasks ?? (task && [task]);
    return shown ? listed(shown) : undefined;
  }
  const [, id, subject, status] = (opening.startsWith('Task #') && ONE_TASK.exec(wholeText())) || [];
  if (id && subject) return listed([{ id, subject, status }]);
  if (!/^#\w+ \[/.test(opening)) return undefined;
  return listed(
    [...wholeText().matchAll(LIST_LINE)].map(([, id = '', status, rest = '']) => ({
      id,
      subject: rest.split(' [blocked by #')[0] ?? rest,
      status,
    })),
  );
}

const parseReminder = recordParser(() => z.object({ attachment: z.object({ content: z.array(taskSchema()) }) }));

export const readTaskReminder: RowReader = (raw, row) => {
  const tasks = parseReminder(raw)?.attachment.content;
  return tasks ? [markOf(row, { type: 'task-list', tasks: listed(tasks) })] : [];
};
