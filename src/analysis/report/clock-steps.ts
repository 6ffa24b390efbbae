// Times order the threads among themselves. After the machine's clock has stepped back, they would put new calls among old.
import { SECOND } from '../../basics/figures.ts';
import { sum } from '../../basics/lists.ts';
import { memo } from '../../basics/memo.ts';
import type { Place } from '../../client/records/events.ts';
import type { StretchDetail } from '../summaries/summary.ts';
import { agentById, type Report } from './report.ts';

/** Replies can be written a little out of order without any change of the clock. */
const SMALLEST_STEP = 10 * SECOND;

interface ClockStep {
  /** The last line that is known to come before it. */
  readonly after: number;
  readonly by: number;
}

function stepBetween(before: Place | undefined, next: Place | undefined): ClockStep[] {
  const by = before && next?.at ? before.at - next.at : 0;
  return before && by >= SMALLEST_STEP ? [{ after: before.seq, by }] : [];
}

const stepsWithin = memo(({ replies }: StretchDetail) =>
  replies.flatMap((reply, index) => stepBetween(reply, replies[index + 1])),
);

/** By subagent, and under null for the main thread. Only threads that saw a step are listed. */
const stepsByAgent = memo(({ details, threadOwners }: Report) => {
  const steps = new Map<string | null, ClockStep[]>();
  for (const stretches of details.byThread) {
    for (const [index, detail] of stretches.entries()) {
      const found = stepBetween(stretches[index - 1]?.replies.at(-1), detail.replies[0]).concat(stepsWithin(detail));
      const agentId = found.length > 0 ? threadOwners.get(detail.thread) : undefined;
      if (agentId !== undefined) steps.set(agentId, [...(steps.get(agentId) ?? []), ...found]);
    }
  }
  return steps;
});

export const hasClockSteppedBack = (report: Report): boolean => stepsByAgent(report).size > 0;

const linesOfCalls = memo(
  ({ details }: Report) =>
    new Map(details.byThread.flat().flatMap(({ calls }) => calls.map(({ call }) => [call.id, call.seq] as const))),
);

/** How far the clock had stepped back by this line of a thread. A subagent starts from where its launch stood. */
export function timeLostBy(report: Report, agentId: string | null, seq: number): number {
  if (!hasClockSteppedBack(report)) return 0;
  const own = sum(stepsByAgent(report).get(agentId) ?? [], ({ after, by }) => (seq > after ? by : 0));
  const agent = agentById(report, agentId);
  const launch = agent?.callId && linesOfCalls(report).get(agent.callId);
  return own + (launch ? timeLostBy(report, agent.parentId, launch) : 0);
}
