// What a thread is doing now, in words.
import { counted, duration, SECOND, some } from '../../basics/figures.ts';
import { unique } from '../../basics/lists.ts';
import type { HookStop } from '../../client/records/events.ts';
import { nameOf } from '../findings/finding.ts';
import type { OpenCall } from '../work/open-calls.ts';
import type { AgentReport, Report } from './report.ts';
import { whoIs } from './words.ts';

/** A shorter wait for the API is ordinary thinking. */
const LONG_SILENCE = 20 * SECOND;

const consults = ({ consultations }: Report, id: string | null) =>
  consultations.some(({ agentId, outcome }) => agentId === id && outcome === 'pending');

function silenceInWords({ main: { silentSince, retry } }: Report, now: number): string {
  const silence = now - (silentSince ?? now);
  const attempt = retry?.attempt
    ? `retry ${retry.attempt}${retry.maxAttempts ? ` of ${retry.maxAttempts}` : ''}`
    : 'retrying';
  const parts = [silence >= LONG_SILENCE && `no reply for ${duration(silence)}`, retry && `${attempt}: ${retry.text}`];
  return parts.filter(Boolean).join(', ') || 'thinking';
}

function whileWorking(report: Report, now: number): string {
  const { main, subagents } = report;
  if (consults(report, null)) return 'consulting the advisor';
  if (main.running && main.running.tool !== 'Agent') return `${main.running.tool} ${main.running.input}`.trim();
  if (!main.running && main.queuedCalls > 0) return `${counted(main.queuedCalls, 'call')} not started yet`;
  const awaited = subagents.filter(({ status, parentId }) => status === 'running' && parentId === null);
  if (main.silentSince !== undefined || main.retry || awaited.length === 0) return silenceInWords(report, now);
  return `waiting on ${awaited.length > 3 ? counted(awaited.length, 'subagent') : some(unique(awaited.map(nameOf)))}`;
}

/** The call or the question that waits, and who asks if it is a subagent. */
export function waitInWords(report: Report): string {
  const { waitingCandidates: candidates, waitingFor } = report.session;
  const words = ({ agentId, tool, input }: OpenCall) =>
    `${agentId ? `${whoIs(report, agentId)}: ` : ''}${tool === 'AskUserQuestion' ? input : `${tool} ${input}`}`.trim();
  if (candidates.length > 1) return `one of ${candidates.length} calls: ${some(candidates.map(words))}`;
  return candidates[0] ? words(candidates[0]) : (waitingFor ?? 'it needs an answer');
}

export const HOOK_STOP_WORDS: Record<HookStop, string> = {
  'blocked-prompt': 'a hook blocked the prompt',
  unanswered: 'the prompt got no reply, as when a hook blocks it',
  'cut-turn': 'a hook cut the turn short',
};

export function mainActivity(report: Report, now = report.now): string {
  const { status, outcome, error, hookStop } = report.session;
  if (status === 'working') return whileWorking(report, now);
  if (status === 'waiting') return waitInWords(report);
  if (status === 'lost') return 'stopped without finishing';
  if (hookStop) return HOOK_STOP_WORDS[hookStop];
  if (outcome === 'error') return error ? `failed: ${error}` : 'failed';
  return status === 'idle' ? 'ready for a prompt' : 'finished';
}

export function agentActivity(report: Report, { id, status, current }: AgentReport): string | undefined {
  if (status !== 'running') return undefined;
  if (consults(report, id)) return 'consulting the advisor';
  return current && `${current.state === 'running' ? '' : 'after '}${current.tool} ${current.summary}`.trim();
}
