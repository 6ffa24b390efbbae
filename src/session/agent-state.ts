// Whether a subagent is running: it is until a finish is recorded, and again once it is woken.
import { groupBy } from '../basics/lists.ts';
import { type AgentState, inOrder, type Mark, type Reply, type Signal } from '../formats/events.ts';
import { type Facts, ofType } from './facts.ts';
import type { Member, Roster } from './roster.ts';

export interface Stint {
  readonly from: number;
  /** Absent while it runs. */
  readonly to?: number;
}

export interface Life {
  readonly state: AgentState;
  /** One for each time that it was launched or woken. */
  readonly stints: readonly Stint[];
  readonly lastAt: number;
}

type StateChange = Pick<Signal, 'id' | 'at' | 'seq' | 'state'>;

const STATE_OF_ANSWER = { done: 'completed', failed: 'failed', interrupted: 'stopped', launched: undefined } as const;

function stintsOf(startedAt: number, lastAt: number, changes: readonly StateChange[]): Omit<Life, 'lastAt'> {
  const stints: Stint[] = [];
  let state: AgentState = 'running';
  let from = startedAt;
  for (const change of changes) {
    // A finish is told several times over, and the first telling is the most exact.
    if ((change.state === 'running') === (state === 'running')) continue;
    if (change.state === 'running') from = change.at;
    else stints.push({ from, to: Math.max(from, change.at || lastAt) });
    state = change.state;
  }
  return { state, stints: state === 'running' ? [...stints, { from }] : stints };
}

export function livesOf(facts: Facts, roster: Roster, marks: readonly Mark[]) {
  const wakes: Signal[] = [];
  const workflowTasks = new Map<string, string>();
  for (const answer of facts.answer.values()) {
    if (answer.workflow) workflowTasks.set(answer.workflow.runId, answer.workflow.taskId);
    // The call's time, since a quick agent can finish again before the call's result is written.
    if (answer.wakes)
      wakes.push({ ...(facts.call.get(answer.id) ?? answer), kind: 'signal', taskId: answer.wakes, state: 'running' });
  }
  const signals = groupBy([...facts.signal.values(), ...wakes], ({ taskId }) => roster.agentOf(taskId) ?? taskId);
  const endings = groupBy(ofType(marks, 'interrupt', 'failure'), ({ thread }) => roster.agentOf(thread));

  return ({ id, call, notes, extents }: Member, lastReply: Reply | undefined): Life => {
    const times = [call?.at, ...extents.map(({ at }) => at), ...notes.map(({ at }) => at)].filter(
      (at) => at,
    ) as number[];
    const startedAt = times.length > 0 ? Math.min(...times) : 0;
    const lastAt = Math.max(startedAt, ...extents.map((extent) => extent.lastAt));
    const answer = call && facts.answer.get(call.id);
    const answered = answer && STATE_OF_ANSWER[answer.outcome];
    const ending = endings.get(id)?.at(-1);
    const changes: StateChange[] = [
      ...(signals.get(id) ?? []),
      ...(answered ? [{ ...answer, state: answered }] : []),
      ...(ending?.type === 'interrupt' ? [{ ...ending, state: 'stopped' as const }] : []),
    ];

    if (changes.every(({ state }) => state === 'running')) {
      const workflow = notes.find((note) => note.workflow)?.workflow;
      const workflowEnded = workflow !== undefined && signals.has(workflowTasks.get(workflow) ?? workflow);
      const answeredNobody = !call && notes.length === 0 && lastReply?.stop === 'end_turn';
      const end = { id, at: lastAt, seq: Infinity };
      if (notes.some((note) => note.finished) || answeredNobody)
        changes.push({ ...end, state: ending ? 'failed' : 'completed' });
      else if (workflowEnded) changes.push({ ...end, state: lastReply?.stop === 'end_turn' ? 'completed' : 'stopped' });
    }
    return { ...stintsOf(startedAt, lastAt, changes.sort(inOrder)), lastAt };
  };
}
