// Whether a subagent is running: it is until a finish is recorded, and again once it is woken.

import { groupBy } from '../../basics/lists.ts';
import type { AgentState, Excerpt, Signal } from '../../client/records/events.ts';
import { inOrder } from '../summaries/order.ts';
import type { Summaries } from '../summaries/summariser.ts';
import { lastBefore, ofType, onMain } from './marks.ts';
import type { Member, Roster } from './roster.ts';

export interface Stint {
  readonly from: number;
  /** Absent while it runs. */
  readonly to?: number;
}

interface Life {
  readonly state: AgentState;
  /** One for each time that it was launched or woken. */
  readonly stints: readonly Stint[];
  readonly lastAt: number;
  /** From the latest notice of its finish. */
  readonly answer?: Excerpt;
}

type StateChange = Pick<Signal, 'id' | 'thread' | 'at' | 'seq' | 'state' | 'answer'>;

const STATE_OF_ANSWER = { done: 'completed', failed: 'failed', interrupted: 'stopped', launched: undefined } as const;

const changeAt = ({ id, thread, at, seq }: Omit<StateChange, 'state'>, state: AgentState): StateChange => ({
  id,
  thread,
  at,
  seq,
  state,
});

function stintsOf(startedAt: number, lastAt: number, changes: readonly StateChange[]) {
  const stints: Stint[] = [];
  let state: AgentState = 'running';
  let from = startedAt;
  for (const change of changes) {
    // Several records tell of one finish, and the first has the most exact time.
    if ((change.state === 'running') === (state === 'running')) continue;
    if (change.state === 'running') from = change.at;
    else stints.push({ from, to: Math.max(from, change.at || lastAt) });
    state = change.state;
  }
  return { state, stints: state === 'running' ? [...stints, { from }] : stints };
}

/** When a typed command ran, by the time of its output. A log shows only a result that took no turn of the main thread. */
function commandRunsOf({ marks, totals }: Summaries): { from: number; to: number }[] {
  const inputs = onMain(ofType(marks, 'prompt', 'command'));
  const onDisk = onMain(ofType(marks, 'command-output')).flatMap((output) => {
    const input = lastBefore(inputs, output);
    const isCommand = input?.type === 'command' || input?.isCommand;
    return isCommand && !output.hasFailed ? { from: input.at, to: output.at } : [];
  });
  const inLog = totals.filter(({ result }) => result?.turns === 0 && result.error === undefined);
  return [...onDisk, ...inLog.map(({ at }) => ({ from: 0, to: at }))];
}

/** The messages that set a finished subagent to work again. */
function wakesIn({ calls, members, agentOf }: Roster): (StateChange & { taskId: string })[] {
  const inOwnSession = new Set(
    members.filter(({ notes }) => notes.some((note) => note.ownSession)).map(({ id }) => id),
  );
  return calls.flatMap(({ call, answer, state }) => {
    // Of a teammate in a session of its own, only the messages to it are recorded here.
    const isToTeammate = state === 'done' && inOwnSession.has(agentOf(call.recipient ?? '') ?? '');
    const taskId = answer?.wakes ?? (isToTeammate ? call.recipient : undefined);
    // The call's time, since a quick agent can finish again before the call's result is written.
    return taskId ? { ...changeAt(call, 'running'), taskId } : [];
  });
}

export function livesOf(summaries: Summaries, roster: Roster) {
  const { signals: told, marks } = summaries;
  const commandRuns = commandRunsOf(summaries);
  const workflows = roster.calls.flatMap(({ answer }) => answer?.workflow ?? []);
  const workflowTasks = new Map(workflows.map(({ runId, taskId }) => [runId, taskId]));
  const signals = groupBy([...told, ...wakesIn(roster)], ({ taskId }) => roster.agentOf(taskId) ?? taskId);
  const endings = groupBy(ofType(marks, 'interrupt', 'failure'), ({ thread }) => roster.agentOf(thread));

  return ({ id, launchedBy, notes, extents }: Member, hasSignedOff: boolean): Life => {
    const { call, answer } = launchedBy ?? {};
    const times = [call, ...extents, ...notes].flatMap((place) => place?.at || []);
    const startedAt = times.length > 0 ? Math.min(...times) : 0;
    const lastAt = Math.max(startedAt, ...extents.map((extent) => extent.lastAt));
    const answered = answer && STATE_OF_ANSWER[answer.outcome];
    const ending = endings.get(id)?.at(-1);
    const changes: StateChange[] = [
      ...(signals.get(id) ?? []),
      ...(answered ? [changeAt(answer, answered)] : []),
      ...(ending?.type === 'interrupt' ? [changeAt(ending, 'stopped')] : []),
    ];

    if (changes.every(({ state }) => state === 'running')) {
      const workflow = notes.find((note) => note.workflow)?.workflow;
      const workflowEnded = workflow !== undefined && signals.has(workflowTasks.get(workflow) ?? workflow);
      // No call waits for a skill that was typed, so nothing else records its end.
      const ranInCommand = commandRuns.some(({ from, to }) => from <= startedAt && lastAt <= to);
      const isForeground = !notes.some((note) => note.background || note.workflow);
      const answeredNobody = !call && (hasSignedOff || ending !== undefined || (ranInCommand && isForeground));
      const end = { id, thread: id, at: lastAt, seq: Infinity };
      if (notes.some((note) => note.finished) || answeredNobody)
        changes.push(changeAt(end, ending ? 'failed' : 'completed'));
      else if (workflowEnded) changes.push(changeAt(end, hasSignedOff ? 'completed' : 'stopped'));
    }
    const notice = signals.get(id)?.findLast((signal) => signal.answer);
    return { ...stintsOf(startedAt, lastAt, inOrder(changes)), lastAt, answer: notice?.answer };
  };
}
