// What the main thread is doing, and the state of its prompt cache.
import { counted, HOUR, MINUTE, some } from '../basics/figures.ts';
import { unique } from '../basics/lists.ts';
import { nameOf } from '../findings/finding.ts';
import { MAIN } from '../formats/events.ts';
import { cacheWrites, promptSize } from '../models/tokens.ts';
import { ofType } from '../session/facts.ts';
import { lastPass } from '../session/main-thread.ts';
import type { AgentReport, Report } from './report.ts';

const consults = ({ consultations }: Report, id: string | null) =>
  consultations.some(({ agentId, outcome }) => agentId === id && outcome === 'pending');

function whileWorking(report: Report): string {
  const { main, marks, subagents } = report;
  if (consults(report, null)) return 'consulting the advisor';
  const tool = main.lastTool?.state === 'running' ? main.lastTool : undefined;
  if (tool && tool.tool !== 'Agent' && tool.tool !== 'Task') return `${tool.tool} ${tool.summary}`;

  const lastReply = main.work.at(-1);
  const since = (type: 'retry' | 'prompt') =>
    ofType(marks, type).findLast(({ thread, at }) => thread === MAIN && at > (lastReply?.endedAt ?? 0));
  const retry = since('retry');
  if (retry) return `retrying: ${retry.text}`;
  const running = subagents.filter(({ status, parentId }) => status === 'running' && parentId === null);
  const isAwaiting = tool !== undefined || (lastReply?.stop === 'end_turn' && !since('prompt'));
  if (!isAwaiting || running.length === 0) return 'thinking';
  return `waiting on ${running.length > 3 ? counted(running.length, 'subagent') : some(unique(running.map(nameOf)))}`;
}

export function mainActivity(report: Report): string {
  const { status, waitingFor, outcome, error } = report.session;
  if (status === 'working') return whileWorking(report);
  if (status === 'waiting') return waitingFor ?? 'it needs an answer';
  if (status === 'lost') return 'stopped without finishing';
  if (outcome === 'error') return `failed: ${error}`;
  return status === 'idle' ? 'ready for a prompt' : 'finished';
}

export function agentActivity(report: Report, agent: AgentReport): string | undefined {
  if (agent.status !== 'running') return undefined;
  if (consults(report, agent.id)) return 'consulting the advisor';
  const use = agent.recentTools.findLast(({ state }) => state === 'running') ?? agent.recentTools.at(-1);
  return use && `${use.state === 'running' ? '' : 'after '}${use.tool} ${use.summary}`.trim();
}

export interface CacheState {
  /** Of the last request's prompt. */
  readonly readShare: number;
  /** Absent where no time or no lifetime is recorded. */
  readonly warmUntil?: number;
}

export function cacheOf({ main }: Report): CacheState | undefined {
  const last = main.work.at(-1);
  const tokens = last && lastPass(last.usage);
  if (!tokens || promptSize(tokens) === 0) return undefined;
  // A read renews an entry for as long as it was written for.
  const written = main.work.findLast(({ usage }) => cacheWrites(usage.tokens) > 0)?.usage.tokens;
  const lifetime = written && (written.cacheWrite5m > 0 ? 5 * MINUTE : HOUR);
  return {
    readShare: tokens.cacheRead / promptSize(tokens),
    warmUntil: lifetime && last.at ? last.at + lifetime : undefined,
  };
}
