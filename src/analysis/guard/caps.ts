// The rules that cap a whole job: its cost, its consultations and its time.
import { type CostBasis, counted, exactDollars, some, stopwatch, weakestBasis } from '../../basics/figures.ts';
import { sum } from '../../basics/lists.ts';
import { exceeds } from '../../client/models/prices.ts';
import type { Report } from '../report/report.ts';
import { broken, doubtIn, firstDoubt, holdsUnless, NO_SESSION, unknown } from './assessments.ts';
import { allSessionsOf, type Job, type Timing } from './job.ts';
import type { Assessment, GuardRules, GuardRuling } from './rules.ts';

const COST_BASES: Record<CostBasis, string> = {
  floor: 'at least',
  computed: 'computed, with housekeeping uncounted',
  reported: "by the client's own total",
};

/** The client prices the model that it asked for, and another may have served the replies. */
const spentIn = ({ cost }: Report): number => Math.max(cost.runUsd, cost.servedUsd);

export const spentInJob = (job: Job): number => sum(allSessionsOf(job), spentIn);

function costDoubt(report: Report): string | undefined {
  const { basis, gaps, unpricedModels } = report.cost;
  if (unpricedModels.length > 0) return `there is no price for ${some(unpricedModels)}: give its rates with --prices`;
  if (basis === 'floor') return gaps.join('; ');
  // A fork's own cost is always added up from its replies.
  const isAddedUp = basis === 'computed' || report.books.isFork;
  return isAddedUp ? doubtIn(report, 'tokens', 'subagentReplies') : doubtIn(report, 'tokens');
}

function costInWords(sessions: readonly Report[]): string {
  const who = sessions.length > 1 ? `the ${sessions.length} sessions` : 'the run';
  const basis = COST_BASES[weakestBasis(sessions.map(({ cost }) => cost.basis))];
  const [spent, billed] = [sum(sessions, spentIn), sum(sessions, ({ cost }) => cost.runUsd)].map(exactDollars);
  return spent === billed
    ? `${who} cost ${billed} (${basis})`
    : `${who} cost ${spent} at the prices of the models that replied, and ${billed} (${basis})`;
}

export function assessCost(sessions: readonly Report[], limit: number, strict: boolean): Assessment {
  if (sessions.length === 0) return unknown(NO_SESSION);
  const evidence = `${costInWords(sessions)} against a limit of $${limit}`;
  const accepted = sessions.filter(({ cost }) => !strict || cost.basis !== 'computed');
  if (exceeds(sum(accepted, spentIn), limit)) return broken(evidence);
  if (accepted.length < sessions.length) return unknown(`${evidence}, which --strict does not accept`);
  const most = sum(sessions, ({ cost }) => Math.max(cost.runUsd, cost.mostServedUsd));
  const unattributed = exceeds(most, limit) ? 'the log does not show which model wrote how much' : undefined;
  return holdsUnless(firstDoubt(sessions, costDoubt) ?? unattributed, evidence);
}

export function assessConsultations(sessions: readonly Report[], limit: number): Assessment {
  if (sessions.length === 0) return unknown(NO_SESSION);
  const count = sum(sessions, ({ consultations }) => consultations.length);
  const evidence = `${counted(count, 'consultation')} seen against a limit of ${limit}`;
  const doubt = firstDoubt(sessions, (report) => doubtIn(report, 'consultations'));
  return count > limit ? broken(evidence) : holdsUnless(doubt, evidence);
}

export function timeRulings({ elapsed, longestSilence }: Timing, { timeout, maxSilence }: GuardRules): GuardRuling[] {
  return [
    { rule: 'timeout', what: 'the job ran for', measured: elapsed, limit: timeout },
    { rule: 'max-silence', what: 'the longest silence was', measured: longestSilence, limit: maxSilence },
  ].flatMap(({ rule, what, measured, limit }) => {
    if (limit === undefined) return [];
    const isOver = measured > limit;
    const evidence = `${what} ${stopwatch(measured)}, ${isOver ? 'past' : 'within'} the limit of ${stopwatch(limit)}`;
    return { rule, verdict: isOver ? 'broken' : 'holds', evidence };
  });
}
