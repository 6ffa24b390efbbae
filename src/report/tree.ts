import { groupBy } from '../basics/lists.ts';
import type { AgentReport } from './report.ts';

export interface Branch {
  readonly agent: AgentReport;
  readonly depth: number;
}

/** Each subagent under its parent. `liveFirst` puts families that still run on top, and the rest newest first. */
export function agentTree(agents: readonly AgentReport[], liveFirst = false): Branch[] {
  const ids = new Set(agents.map(({ id }) => id));
  const children = groupBy(agents, ({ parentId }) => (parentId && ids.has(parentId) ? parentId : null));
  const placed = new Set<AgentReport>();
  const family = (agent: AgentReport, depth: number): Branch[] => {
    if (placed.has(agent)) return [];
    placed.add(agent);
    return [{ agent, depth }, ...level(children.get(agent.id) ?? [], depth + 1)];
  };
  const level = (siblings: readonly AgentReport[], depth: number): Branch[] => {
    const families = siblings.map((agent) => family(agent, depth));
    if (!liveFirst) return families.flat();
    const runs = (members: Branch[]) => members.some(({ agent }) => agent.status === 'running');
    return [...families.filter(runs), ...families.filter((members) => !runs(members)).reverse()].flat();
  };
  // The second pass finds agents that damaged records make each other's parents.
  return [...level(children.get(null) ?? [], 0), ...level(agents, 0)];
}
