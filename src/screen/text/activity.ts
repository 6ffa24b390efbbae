// How an entry of the activity looks, in its pane and in details.

import type { ActivityEntry } from '../../analysis/report/activity.ts';
import { agentById, type Report } from '../../analysis/report/report.ts';
import { whoIs } from '../../analysis/report/words.ts';
import { isBusy } from '../../analysis/session/status.ts';
import { duration, tokenCount } from '../../basics/figures.ts';
import { partsOfTool } from '../../client/records/tool-names.ts';
import { BOLD, bold, dim, joined, type Line, span } from './line.ts';
import { DENIAL_MARK, ERROR, SEVERITY_MARKS, styleOfModel, WARNING } from './marks.ts';
import { withTilde } from './paths.ts';
import { timeTaken } from './times.ts';

type CallState = Exclude<NonNullable<ActivityEntry['state']>, 'open'> | 'waiting' | 'running' | 'queued' | 'unanswered';

const CALL_MARKS: Record<CallState, Line> = {
  waiting: span('?', { ...WARNING, bold: true }),
  running: bold('●'),
  queued: dim('○'),
  unanswered: dim('○'),
  done: dim('✓'),
  failed: span('✗', ERROR),
  denied: DENIAL_MARK,
  interrupted: dim('○'),
};

const OTHER_MARKS: Record<Exclude<ActivityEntry['kind'], 'call'>, Line> = {
  prompt: bold('>'),
  hook: SEVERITY_MARKS.warning,
  retry: SEVERITY_MARKS.warning,
  compaction: bold('▼'),
  error: SEVERITY_MARKS.error,
};

/** The records say only that a call is open. The session's status tells what that means. */
function stateOfCall(report: Report, { state = 'done', callId, agentId, tool }: ActivityEntry): CallState {
  if (state !== 'open') return state;
  const { session, main } = report;
  if (session.status === 'waiting' && session.waitingCandidates.some(({ id }) => id === callId)) return 'waiting';
  if (agentId) return agentById(report, agentId)?.status === 'running' ? 'running' : 'unanswered';
  if (!isBusy(session.status)) return 'unanswered';
  return main.running?.id === callId || tool === 'Agent' ? 'running' : 'queued';
}

export const markOfEntry = (report: Report, entry: ActivityEntry): Line =>
  entry.kind === 'call' ? CALL_MARKS[stateOfCall(report, entry)] : OTHER_MARKS[entry.kind];

export const toolInWords = (tool: string): string => Object.values(partsOfTool(tool)).filter(Boolean).join(' ');

/** Such as `+13 −2`. Empty where neither count is known. */
export const linesChanged = (added?: number | null, removed?: number | null): string =>
  [typeof added === 'number' && `+${added}`, typeof removed === 'number' && `−${removed}`].filter(Boolean).join(' ');

/** Who did what. */
export function wordsOfEntry(report: Report, entry: ActivityEntry): Line {
  const { kind, agentId, tool, text, commits } = entry;
  const subjects = commits?.flatMap(({ subject }) => subject ?? []).join(' · ');
  const who = agentId
    ? span(whoIs(report, agentId), styleOfModel(agentById(report, agentId)?.model))
    : kind === 'prompt' && bold('you');
  const what =
    kind === 'call'
      ? joined(' ', [toolInWords(tool ?? ''), withTilde(text)])
      : span(text, kind === 'prompt' ? BOLD : undefined);
  const committed = subjects && joined(' ', [bold('commit'), subjects]);
  return joined(kind === 'prompt' ? '  ' : ' ', [who, committed || what]);
}

/** How it ended, where the mark alone does not say. */
export function outcomeOfEntry(report: Report, entry: ActivityEntry): Line {
  const { kind, times, exitCode, added, removed, isFailure, tally, commits = [] } = entry;
  const state = kind === 'call' ? stateOfCall(report, entry) : 'done';
  const shas = commits.flatMap(({ sha }) => sha?.slice(0, 7) ?? []).join(' ');
  const failed = tally ?? (exitCode ? `exit ${exitCode}` : 'failed');
  const words = { done: linesChanged(added, removed) || shas, running: '', failed };
  const style = state === 'failed' ? ERROR : state === 'denied' || state === 'waiting' ? WARNING : undefined;
  const outcome = state === 'done' || state === 'running' || state === 'failed' ? words[state] : state;
  return joined(' ', [
    times > 1 && span(`×${times}`, isFailure ? { ...WARNING, bold: true } : BOLD),
    span(outcome, style),
  ]);
}

/** How long it took, or how long it has been open. */
export function timeOfEntry(report: Report, entry: ActivityEntry, now: number): string {
  if (entry.ms !== undefined) return timeTaken(entry.ms);
  const isOpen = entry.kind === 'call' && /running|waiting/.test(stateOfCall(report, entry));
  return isOpen && entry.at > 0 ? duration(now - entry.at) : '';
}

export const tokensOfEntry = ({ tokens }: ActivityEntry): string => (tokens ? `+${tokenCount(tokens)}` : '');
