import { MAIN } from '../../client/records/events.ts';
import { type ActivityEntry, activityOf } from '../report/activity.ts';
import type { Report } from '../report/report.ts';
import type { Turn } from './turns.ts';

/** What the main thread did in a turn, and all that its subagents did, without its prompt. */
export function activityOfTurn(report: Report, { id, end, subagentIds }: Turn): ActivityEntry[] {
  const from = report.turns[report.turns.findIndex((turn) => turn.id === id) - 1]?.end?.seq ?? 0;
  const agents = new Set(subagentIds);
  return activityOf(report).filter(({ kind, agentId, seq }) =>
    agentId === MAIN ? kind !== 'prompt' && seq >= from && seq < (end?.seq ?? Infinity) : agents.has(agentId),
  );
}
