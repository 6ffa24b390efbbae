// What `run` says of its job.
import { basename, dirname } from 'node:path';
import type { Ruling } from '../analysis/guard/judge.ts';
import type { Report } from '../analysis/report/report.ts';
import { markedDollars } from '../basics/figures.ts';
import { sum } from '../basics/lists.ts';

export const LOG_FLAGS = '--output-format stream-json --verbose';

/** The temporary log's own folder has a random name, which gives nothing away. */
export const logInWords = (path: string, redact: boolean | undefined): string =>
  `the job's log is ${redact ? `in ${basename(dirname(path))}, in the temporary folder` : path}`;

export const breachInWords = (rulings: readonly Ruling[]): string =>
  rulings.map(({ rule, evidence }) => `--${rule} is broken: ${evidence}`).join('; ');

/** Over all the sessions of a job. A request that was under way when one was cut short is billed, and not recorded. */
function spentInWords(reports: readonly Report[]): string {
  const bases = reports.map(({ cost, session }) => (session.outcome ? cost.basis : 'floor'));
  const weakest = (['floor', 'computed'] as const).find((basis) => bases.includes(basis));
  const usd = sum(reports, ({ cost }) => cost.runUsd);
  return markedDollars(usd, weakest ?? 'reported');
}

/** The last line: how the job ended, and what it had spent by then. */
export function endingInWords(
  { code, signal }: { code: number | null; signal: string | null },
  stoppedFor: readonly Ruling[] | undefined,
  reports: readonly Report[],
): string {
  const broken = stoppedFor?.map(({ rule }) => `--${rule}`).join(' and ');
  const how = broken
    ? `was stopped for breaking ${broken}`
    : signal
      ? `was ended by ${signal}`
      : `exited with code ${code}`;
  return `The job ${how}.${reports.length > 0 ? ` It had spent ${spentInWords(reports)}.` : ''}`;
}

const ADD_FLAGS = `Give claude -p these flags: ${LOG_FLAGS}`;
export const NO_LOG = `the job's output is no Claude Code log. ${ADD_FLAGS}`;
export const RESULT_ONLY = `the job printed only its result, so it could not be followed as it ran. ${ADD_FLAGS}`;
