// Who worked when, and what happened to them.
import { groupBy } from '../../basics/lists.ts';
import { memo } from '../../basics/memo.ts';
import { MAIN, type Thread } from '../../client/records/events.ts';
import { ofType } from '../session/marks.ts';
import { endsTurn } from '../session/status.ts';
import { lastOf } from '../summaries/reply-groups.ts';
import type { Report } from './report.ts';
import { agentTree, type Branch } from './tree.ts';

interface Stroke {
  readonly from: number;
  /** Infinity while it goes on. */
  readonly to: number;
  readonly model: string | undefined;
}

export interface Moment {
  readonly kind: 'compaction' | 'consultation' | 'denial';
  readonly at: number;
  readonly model?: string;
}

export interface Lane {
  /** Absent for the main thread. */
  readonly branch?: Branch;
  readonly strokes: readonly Stroke[];
  /** The least important first. */
  readonly moments: readonly Moment[];
}

/** The main thread works from a prompt, or from its last reply, to its next one. */
function mainStrokes({ main, marks, session, now }: Report): Stroke[] {
  const prompts = ofType(marks, 'prompt').filter(({ thread }) => thread === MAIN);
  let next = 0;
  let from = session.startedAt;
  const startFor = (at: number) => {
    for (; (prompts[next]?.at ?? Infinity) <= at; next++) from = Math.max(from, prompts[next]?.at ?? 0);
    return from;
  };
  const strokes = main.work.map((group) => {
    const [{ at, model }, { endedAt }] = [group.first, lastOf(group)];
    const stroke = { from: startFor(at), to: endedAt, model };
    from = endedAt;
    return stroke;
  });
  const lastGroup = main.work.at(-1);
  const last = lastGroup && lastOf(lastGroup);
  const isMidTurn = session.status === 'working' && (!last || !endsTurn(last) || startFor(now) > last.endedAt);
  return isMidTurn ? [...strokes, { from: startFor(now), to: Infinity, model: main.model }] : strokes;
}

export const lanesOf = memo((report: Report): Lane[] => {
  const { consultations, denials, marks, advisor } = report;
  const moments = groupBy<Moment & { thread: Thread }, Thread>(
    [
      ...ofType(marks, 'compaction').map(({ thread, at }) => ({ kind: 'compaction' as const, thread, at })),
      ...consultations.map(({ agentId, at, model = advisor.model }) => ({
        kind: 'consultation' as const,
        thread: agentId,
        at,
        model,
      })),
      ...denials.map(({ agentId, at }) => ({ kind: 'denial' as const, thread: agentId, at })),
    ],
    ({ thread }) => thread,
  );
  return [
    { strokes: mainStrokes(report), moments: moments.get(MAIN) ?? [] },
    ...agentTree(report.subagents).map((branch) => ({
      branch,
      strokes: branch.agent.stints.map(({ from, to = Infinity }) => ({ from, to, model: branch.agent.model })),
      moments: moments.get(branch.agent.id) ?? [],
    })),
  ];
});
