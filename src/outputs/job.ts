// What `run` says of its job.

import { basename, dirname } from 'node:path';
import { spentInJob } from '../analysis/guard/caps.ts';
import { allSessionsOf, type Job } from '../analysis/guard/job.ts';
import type { GuardRuling } from '../analysis/guard/rules.ts';
import { markedDollars, some, weakestBasis } from '../basics/figures.ts';
import type { Conclusion } from '../runtime/job/conclusion.ts';
import type { JobEnding } from '../runtime/job/supervisor.ts';

export const LOG_FLAGS = '--output-format stream-json --verbose';

const ADD_FLAGS = `Give claude -p these flags: ${LOG_FLAGS}`;
export const NO_LOG = `the job's output is no Claude Code log, and no transcript of a client was found. ${ADD_FLAGS}`;
export const RESULT_ONLY = `the job printed only its result, so it could not be followed as it ran. ${ADD_FLAGS}`;

/** A temporary log's own folder has a random name, which gives nothing away. */
export const logInWords = (path: string, redact: boolean | undefined): string =>
  `the job's log is ${redact ? `in ${basename(dirname(path))}, in the temporary folder` : path}`;

export const breachInWords = (rulings: readonly GuardRuling[]): string =>
  rulings.map(({ rule, evidence }) => `--${rule} is broken: ${evidence}`).join('; ');

export const pidsInWords = (pids: readonly number[]): string => some(pids.map(String), 10);

/** A request that was under way when a session was cut short is billed, and not recorded. */
function spentInWords(job: Job): string {
  const bases = allSessionsOf(job).map(({ cost, session }) => (session.outcome ? cost.basis : 'floor'));
  const isShort = job.stoppedFor !== undefined || job.missing.clients + job.missing.startedAgents > 0;
  return markedDollars(spentInJob(job), isShort ? 'floor' : weakestBasis(bases));
}

function howItEnded({ exit, breaches, wasStopped }: JobEnding): string {
  const broken = breaches.map(({ rule }) => `--${rule}`).join(' and ');
  if (wasStopped) return `was stopped for breaking ${broken}`;
  if (broken) return `broke ${broken}, and some of its processes would not end`;
  return exit.signal ? `was ended by ${exit.signal}` : `exited with code ${exit.code}`;
}

/** The last line: how the job ended, and what it had spent by then. */
export const endingInWords = ({ job, ending }: Conclusion): string =>
  `The job ${howItEnded(ending)}.${job.sessions.length > 0 ? ` It had spent ${spentInWords(job)}.` : ''}`;
