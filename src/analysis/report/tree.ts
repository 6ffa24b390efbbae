import { groupBy } from '../../basics/lists.ts';
import type { AgentReport } from './report.ts';

export interface Branch {
  readonly agent: AgentReport;
  readonly depth: number;
}

/** Each subagent under its parent. `liveFirst` puts families that still run on top, and the rest newest first. */
export function agentTree(agents: readonly AgentReport[], liveFirst = false): Branch[] {
  const ids = new Set(agents.map(({ id }) => id));
  const children = groupBy(agents, ({ parentId }) => (parentId && ids.has(parentId) ? parentId : null));
  const byId = new Map(agents.map((agent) => [agent.id, agent]));
  const live = new Set<AgentReport>();
  for (const running of liveFirst ? agents.filter(({ status }) => status === 'running') : []) {
    let agent: AgentReport | undefined = running;
    while (agent && !live.has(agent)) {
      live.add(agent);
      agent = byId.get(agent.parentId ?? '');
    }
  }
  const ordered = (siblings: readonly AgentReport[] = []) =>
    liveFirst
      ? [...siblings.filter((agent) => live.has(agent)), ...siblings.filter((agent) => !live.has(agent)).reverse()]
      : siblings;

  // Not by recursion, which deep nesting would overflow. All agents follow the roots, in case damaged records form a circle.
  const stack = [...ordered(children.get(null)), ...agents].map((agent) => ({ agent, depth: 0 })).reverse();
  const placed = new Map<AgentReport, Branch>();
  for (let branch = stack.pop(); branch; branch = stack.pop()) {
    if (placed.has(branch.agent)) continue;
    placed.set(branch.agent, branch);
    for (const agent of ordered(children.get(branch.agent.id)).toReversed())
      stack.push({ agent, depth: branch.depth + 1 });
  }
  return [...placed.values()];
}
