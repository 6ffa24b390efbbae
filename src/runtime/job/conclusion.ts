// What a job came to, once it has ended.
import type { Job } from '../../analysis/guard/job.ts';
import { type GuardRules, judgementOf } from '../../analysis/guard/rules.ts';
import { type JudgedRun, judgeRun } from '../../analysis/guard/runs.ts';
import type { JobEnding } from './supervisor.ts';

export interface Conclusion {
  readonly job: Job;
  readonly ending: JobEnding;
  readonly judged: JudgedRun;
  readonly hasFailed: boolean;
}

/** Stands in the place of a target in the job's verdicts. */
export const JOB_NAME = 'the job';

export function conclusionOf(read: Job, ending: JobEnding, rules: GuardRules): Conclusion {
  const job = { ...read, stoppedFor: ending.breaches[0]?.rule ?? read.stoppedFor };
  const judged = judgeRun(JOB_NAME, job, rules);
  // A breach stands, though `--strict` would not accept its figure, or the job has since emptied its log.
  const rulings = judged.rulings.map((ruling) =>
    ruling.verdict === 'broken' ? ruling : (ending.breaches.find(({ rule }) => rule === ruling.rule) ?? ruling),
  );
  // An interrupted client may exit with 0, and has still not done its work.
  const wasCutShort = ending.wasInterrupted && job.sessions.at(-1)?.session.outcome !== 'success';
  return {
    job,
    ending,
    judged: { ...judged, ...judgementOf(rulings) },
    hasFailed: ending.exit.code !== 0 || wasCutShort,
  };
}
