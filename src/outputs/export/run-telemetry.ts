import type { Judgement } from '../../analysis/guard/rules.ts';
import { repliesOf } from '../../analysis/report/replies.ts';
import type { Report } from '../../analysis/report/report.ts';
import type { RunPeriod } from '../../analysis/session/join.ts';
import { type RunIdentity, shortSha256 } from './receipts.ts';
import { crewSpans } from './spans.ts';
import { stepSpans } from './step-spans.ts';
import { runSums } from './sums.ts';
import type { Telemetry } from './telemetry.ts';

/** A resumed session holds several runs. Each is known by its main thread's replies, and a bare result by its figures. */
export function identityOf(report: Report): RunIdentity {
  const { session, cost } = report;
  const replies = repliesOf(report).flatMap(({ id, agentId }) => (agentId === null ? id : []));
  const ending = [cost.totalUsd.toFixed(6), cost.runUsd.toFixed(6), session.outcome].join(' ');
  return { sessionId: session.id ?? '', parts: [...replies, ending] };
}

/** An input with no times is dated now. */
function periodOf({ session: { startedAt, updatedAt }, now }: Report): RunPeriod {
  const to = updatedAt || now;
  return { from: Math.min(startedAt || to, to), to };
}

export function telemetryOf(report: Report, judgement: Judgement | undefined, steps = false): Telemetry {
  const period = periodOf(report);
  const run = { report, period, judgement, steps };
  const { sessionId, parts } = identityOf(report);
  return {
    runId: shortSha256(`${sessionId} ${parts[0]}`, 32),
    ...period,
    spans: [...crewSpans(run), ...(steps ? stepSpans(run) : [])],
    sums: runSums(run),
  };
}
