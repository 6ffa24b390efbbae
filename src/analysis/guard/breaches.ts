// Which broken rules may stop a job that is still running.
import type { Job } from './job.ts';
import { judgeJob } from './judge.ts';
import type { Rules, Ruling } from './rules.ts';

/** The broken rules that no later record can mend. An unknown verdict is never among them. */
export function lastingBreaches(job: Job, { model, strict, ...others }: Rules): Ruling[] {
  // Until a reply calls a tool or the run ends, all its replies so far may turn out to be housekeeping.
  const settled = job.sessions.filter(({ main, session }) => main.isSettled || session.complete);
  const ofModel = judgeJob({ ...job, sessions: settled }, { model, strict });
  // A later turn may succeed, and a later check pass. `strict` is left out: the cost of a running job is computed, and
  // what that leaves uncounted can only add to it.
  const ofOthers = judgeJob(job, { ...others, succeeded: false, checksPass: false });
  return [...ofModel.rulings, ...ofOthers.rulings].filter(({ verdict }) => verdict === 'broken');
}
