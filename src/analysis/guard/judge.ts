// A job's verdicts: which part of the job each rule looks at.
import { counted } from '../../basics/figures.ts';
import type { Report } from '../report/report.ts';
import { broken, holdsUnless, inEach } from './assessments.ts';
import { assessConsultations, assessCost, timeRulings } from './caps.ts';
import { allSessionsOf, type Job, jobOf } from './job.ts';
import { type Assessment, type GuardRules, type Judgement, judgementOf } from './rules.ts';
import {
  assessChecks,
  assessDenials,
  assessLoops,
  assessMainModel,
  assessSubagentModels,
  assessSuccess,
} from './session-rules.ts';

/** As with a subagent, these rules do not look at an agent that was started from a shell. */
const OF_OWN_SESSIONS = ['model', 'succeeded', 'checks-pass'];

/** What is missing from a job, and could have broken a rule that its records keep. */
function doubtAbout({ missing, stoppedFor }: Job, rule: string): string | undefined {
  if (missing.clients > 0) return `no records were found of ${counted(missing.clients, 'client')} that the job ran`;
  if (missing.startedAgents > 0 && !OF_OWN_SESSIONS.includes(rule))
    return `no records were found of ${counted(missing.startedAgents, 'agent')} started from the agent's shell`;
  if (rule === stoppedFor) return 'the job was stopped for breaking this rule';
  if (stoppedFor && rule === 'max-cost') return 'the job was stopped, and a request under way is billed unrecorded';
  return undefined;
}

export function judgeJob(job: Job, rules: GuardRules): Judgement {
  const { model, noSubagentModel, maxCost, maxConsultations, strict = false } = rules;
  const { sessions, startedSessions, stoppedFor, timing } = job;
  const all = allSessionsOf(job);
  const finishing = job.wasHandedOver ? sessions.slice(-1) : sessions;
  const byRecords: Record<string, Assessment | false | undefined> = {
    model: model && inEach(sessions, (report) => assessMainModel(report, model, strict)),
    'no-subagent-model':
      noSubagentModel &&
      inEach(all, (report) => assessSubagentModels(report, noSubagentModel, startedSessions.includes(report))),
    'max-cost': maxCost !== undefined && assessCost(all, maxCost, strict),
    'max-consultations': maxConsultations !== undefined && assessConsultations(all, maxConsultations),
    'no-denials': rules.noDenials && inEach(all, assessDenials),
    'no-loops': rules.noLoops && inEach(all, assessLoops),
    succeeded:
      rules.succeeded &&
      (stoppedFor ? broken(`the job was stopped for breaking --${stoppedFor}`) : inEach(finishing, assessSuccess)),
    'checks-pass': rules.checksPass && inEach(sessions, assessChecks),
  };
  const rulings = Object.entries(byRecords).flatMap(([rule, seen]) => {
    if (!seen) return [];
    return { rule, ...(seen.verdict === 'holds' ? holdsUnless(doubtAbout(job, rule), seen.evidence) : seen) };
  });
  return judgementOf([...rulings, ...(timing ? timeRulings(timing, rules) : [])]);
}

/** One session, as a job of its own. */
export const judge = (report: Report, rules: GuardRules): Judgement => judgeJob(jobOf([report]), rules);
