// The task list as last seen. Other sessions may share it, so a sight of the list beats this session's own changes.
import type { ConversationText } from '../../basics/private-text.ts';
import { type ListedTask, MAIN, type Mark, type TaskStatus } from '../../client/records/events.ts';
import { ofType } from '../session/marks.ts';
import { interleave } from '../summaries/order.ts';
import type { ToolCall } from '../summaries/tool-calls.ts';

export interface Task {
  readonly subject: ConversationText;
  readonly status: TaskStatus;
}

class TaskList {
  #byId = new Map<string, Task>();
  #created = 0;

  get tasks(): Task[] {
    return [...this.#byId.values()];
  }

  replace(tasks: readonly ListedTask[]): void {
    this.#byId = new Map(tasks.map(({ taskId, subject, status }) => [taskId, { subject, status }]));
  }

  apply({ call: { taskChange: change, thread }, answer }: ToolCall): void {
    const shown = answer?.tasks;
    switch (change?.action) {
      case 'create':
        this.#created++;
        this.#byId.set(answer?.taskId ?? String(this.#created), { subject: change.subject, status: 'pending' });
        break;
      case 'list':
        if (shown) this.replace(shown);
        break;
      // `TodoWrite` keeps a list for each thread, of which the main thread's is shown.
      case 'replace':
        if (thread === MAIN) this.replace(change.tasks);
        break;
      case 'update': {
        const wanted = answer?.hadNoEffect ? undefined : change;
        const known = shown?.[0] ?? this.#byId.get(change.taskId);
        const [subject, status] = [wanted?.subject ?? known?.subject, wanted?.status ?? known?.status ?? 'pending'];
        if (shown?.length === 0 || status === 'deleted') this.#byId.delete(change.taskId);
        else if (subject !== undefined) this.#byId.set(change.taskId, { subject, status });
      }
    }
  }
}

export function tasksOf(succeeded: readonly ToolCall[], marks: readonly Mark[]): Task[] {
  const list = new TaskList();
  const steps = interleave<ToolCall | Mark<'task-list'>>(
    [succeeded.filter(({ call }) => call.taskChange), ofType(marks, 'task-list')],
    (step) => ('call' in step ? (step.answer ?? step.call) : step),
  );
  for (const step of steps) {
    if ('call' in step) list.apply(step);
    else list.replace(step.tasks);
  }
  return list.tasks;
}
