import { MAIN, type Place, type Thread } from '../../client/records/events.ts';
import type { Roster } from './roster.ts';
import type { Subagent } from './subagents.ts';

/** The line of the main thread that led to each subagent. Launch times cannot be trusted once a clock has stepped back. */
export function rootLaunchesOf(subagents: readonly Subagent[], { calls }: Roster): Map<Thread, Place> {
  const workflows = new Map<string | undefined, Place>();
  for (const { call, answer } of subagents.some(({ workflow }) => workflow) ? calls : []) {
    if (answer?.workflow) workflows.set(answer.workflow.taskId, call).set(answer.workflow.runId, call);
  }
  const roots = new Map<Thread, Place>();
  for (const { id, parentId, workflow, launch = workflows.get(workflow) } of subagents) {
    const root = launch?.thread === MAIN ? launch : roots.get(parentId);
    if (root) roots.set(id, root);
  }
  return roots;
}
