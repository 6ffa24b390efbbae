// Which broken rules may stop a job that is still running.
import type { Report } from '../report/report.ts';
import type { Job } from './job.ts';
import { judgeJob } from './judge.ts';
import type { GuardRules, GuardRuling } from './rules.ts';

/** Until a reply calls a tool or the run ends, all its replies so far may turn out to be housekeeping. */
const isSettled = ({ main, session }: Report) => main.isSettled || session.complete;

/** The broken rules that no later record can mend. An unknown verdict is never among them. */
export function lastingBreaches(job: Job, { model, noSubagentModel, strict, ...others }: GuardRules): GuardRuling[] {
  const ofModel = judgeJob({ ...job, sessions: job.sessions.filter(isSettled) }, { model, strict });
  const ofSubagents = judgeJob({ ...job, startedSessions: job.startedSessions.filter(isSettled) }, { noSubagentModel });
  // A later turn may succeed, and a later check pass. `strict` is left out: the cost of a running job is computed, and
  // what that leaves uncounted can only add to it.
  const ofOthers = judgeJob(job, { ...others, succeeded: false, checksPass: false });
  return [ofModel, ofSubagents, ofOthers]
    .flatMap(({ rulings }) => rulings)
    .filter(({ verdict }) => verdict === 'broken');
}
