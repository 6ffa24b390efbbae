// Which broken rules may stop a job that is still running.
import type { Report } from '../report/report.ts';
import { judge, type Rules, type Ruling } from './judge.ts';

/** The broken rules that no later record can mend. An unknown verdict is never among them. */
export function lastingBreaches(report: Report, rules: Rules): Ruling[] {
  const { main, session } = report;
  const { rulings } = judge(report, {
    ...rules,
    // Until a reply calls a tool or the run ends, all its replies so far may turn out to be housekeeping.
    model: main.isSettled || session.complete ? rules.model : undefined,
    // A failed turn may be followed by one that succeeds.
    succeeded: false,
    // The cost of a running job is computed, and what that leaves uncounted can only add to it.
    strict: rules.strict && main.basis === 'usage',
  });
  return rulings.filter(({ verdict }) => verdict === 'broken');
}
