// One verdict over many runs.
import { counted } from '../../basics/figures.ts';
import { groupBy, unique } from '../../basics/lists.ts';
import type { Job } from './job.ts';
import { judgeJob } from './judge.ts';
import { type GuardRules, type GuardRuling, type Judgement, worstVerdict } from './rules.ts';

/** All that is kept of a job once it has been judged, so that any number of them fit in memory. */
export interface JudgedRun extends Judgement {
  readonly target: string;
  /** In order. The last is the one that the job goes by. */
  readonly sessionIds: readonly string[];
  /** Why the target could not be read. */
  readonly error?: string;
}

export const judgeRun = (target: string, job: Job, rules: GuardRules): JudgedRun => ({
  target,
  sessionIds: unique(job.sessions.flatMap(({ session }) => session.id ?? []).reverse()).reverse(),
  ...judgeJob(job, rules),
});

export const unreadableRun = (target: string, ruleNames: readonly string[], error: string): JudgedRun => ({
  target,
  sessionIds: [],
  verdict: 'unknown',
  rulings: ruleNames.map((rule) => ({ rule, verdict: 'unknown', evidence: error })),
  error,
});

/** Each rule's worst verdict, with the evidence of the first run that has it. */
export function worstRulings(runs: readonly JudgedRun[]): readonly GuardRuling[] {
  if (runs.length === 1) return runs[0]?.rulings ?? [];
  const all = runs.flatMap(({ target, rulings }) => rulings.map((ruling) => ({ ...ruling, target })));
  return [...groupBy(all, ({ rule }) => rule)].map(([rule, rulings]) => {
    const verdict = worstVerdict(rulings);
    const worst = rulings.filter((ruling) => ruling.verdict === verdict);
    const share = `${verdict} in ${worst.length} of ${counted(runs.length, 'run')}`;
    const example = verdict === 'holds' ? '' : `, first in ${worst[0]?.target}: ${worst[0]?.evidence}`;
    return { rule, verdict, evidence: share + example };
  });
}
