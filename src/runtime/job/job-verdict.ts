// The verdict on a job that has ended.
import type { Rules, Ruling, Verdict } from '../../analysis/guard/judge.ts';
import { type JudgedRun, judgeRun, worstVerdict } from '../../analysis/guard/runs.ts';
import type { Report } from '../../analysis/report/report.ts';
import type { Ending } from './supervisor.ts';

export interface JobVerdict {
  readonly verdict: Verdict;
  /** Each session of the log. */
  readonly runs: readonly JudgedRun[];
  readonly broken: readonly Ruling[];
  readonly hasFailed: boolean;
}

/** Without `rules`, only the job's own exit counts. */
export function judgeJob(ending: Ending, reports: readonly Report[], rules: Rules | undefined): JobVerdict {
  const runs = rules ? reports.map((report) => judgeRun('the job', report, rules)) : [];
  const broken =
    ending.breach?.rulings ?? runs.flatMap(({ rulings }) => rulings.filter(({ verdict }) => verdict === 'broken'));
  const hasNothingToJudge = rules !== undefined && reports.length === 0;
  // An interrupted client may exit with 0, and has still not done its work.
  const wasCutShort = ending.wasInterrupted && reports.at(-1)?.session.outcome !== 'success';
  return {
    verdict: broken.length > 0 ? 'broken' : hasNothingToJudge ? 'unknown' : worstVerdict(runs),
    runs,
    broken,
    hasFailed: ending.exit.code !== 0 || wasCutShort,
  };
}
