// What the session is doing at this moment: the call that runs or waits, or the silence that it sits in.
import { MAIN, type Mark, type Place, type Reply } from '../../client/records/events.ts';
import { ofType } from '../session/marks.ts';
import type { Roster } from '../session/roster.ts';
import { isBusy, type LastTurn, type Presence, type Status } from '../session/status.ts';
import type { Subagent } from '../session/subagents.ts';
import type { ToolCall } from '../summaries/tool-calls.ts';
import { callsThatMayWait, type OpenCall, openCallOf, openCallsOf } from './open-calls.ts';

export interface Present {
  /** Any of these could be the call that a prompt is open for. */
  readonly waitingCandidates: readonly OpenCall[];
  readonly running?: OpenCall;
  readonly queuedCalls: number;
  /** Since when the main thread has waited for the API. */
  readonly silentSince?: number;
  readonly retry?: Pick<Mark<'retry'>, 'text' | 'attempt' | 'maxAttempts'>;
}

interface Situation {
  readonly status: Status;
  readonly presence: Presence;
  readonly turn: LastTurn;
  readonly roster: Roster;
  readonly subagents: readonly Subagent[];
  readonly mainMarks: readonly Mark[];
  readonly lastWork: Reply | undefined;
}

/** The tools whose start a newer transcript records. */
const MARKS_ITS_START = /^(Bash|Edit|Write|Skill|Monitor|mcp__.*)$/;

const latest = (a?: Place, b?: Place) => (a && b && b.seq > a.seq ? b : (a ?? b));

export function presentOf({ status, presence, turn, roster, subagents, mainMarks, lastWork }: Situation): Present {
  if (!isBusy(status)) return { waitingCandidates: [], queuedCalls: 0 };
  const main = roster.summaryOf(MAIN);
  const prompt = ofType(mainMarks, 'prompt', 'interrupt', 'sent-back').at(-1);
  const since = latest(lastWork, prompt);
  const open = turn.finished ? [] : openCallsOf(main, since);

  const atWork = subagents.filter((agent) => agent.status === 'running');
  const begun = new Set(atWork.filter(({ onDisk, models }) => onDisk || models.length > 0).map(({ callId }) => callId));
  const isUnderWay = ({ call, start }: ToolCall) => start !== undefined || begun.has(call.id);
  const threads = [
    { agentId: MAIN, open, recordsStarts: main.recordsStarts },
    ...atWork.map(({ id }) => ({ agentId: id, open: openCallsOf(roster.summaryOf(id)), recordsStarts: false })),
  ];
  const waitingFor = presence.kind === 'live' ? presence.waitingFor : undefined;
  const waitingCandidates = status === 'waiting' ? callsThatMayWait(threads, waitingFor, isUnderWay) : [];

  // Only a live registry entry rules out that the first call still awaits permission.
  const isKnownBusy = presence.kind === 'live' && presence.status === 'working';
  const mayAwaitPermission = ({ call }: ToolCall) =>
    !isKnownBusy && main.recordsStarts && MARKS_ITS_START.test(call.tool);
  const [first] = open;
  const running =
    open.find(isUnderWay) ?? (first && status === 'working' && !mayAwaitPermission(first) ? first : undefined);

  const isSilent = status === 'working' && !turn.finished && open.length === 0;
  const lastHeard = latest(since, main.notableCalls.at(-1)?.answer);
  const retry = ofType(mainMarks, 'retry').at(-1);
  const isRetrying = isSilent && retry !== undefined && retry.seq > (lastHeard?.seq ?? 0);
  return {
    waitingCandidates,
    running: running && openCallOf(MAIN, running),
    queuedCalls: open.filter(
      (made) => made !== running && !isUnderWay(made) && !waitingCandidates.some(({ id }) => id === made.call.id),
    ).length,
    silentSince: (isSilent && (lastHeard === lastWork ? lastWork?.endedAt : lastHeard?.at)) || undefined,
    retry: isRetrying ? { text: retry.text, attempt: retry.attempt, maxAttempts: retry.maxAttempts } : undefined,
  };
}
