// One verdict over many runs.
import { counted } from '../../basics/figures.ts';
import { groupBy } from '../../basics/lists.ts';
import type { Report } from '../report/report.ts';
import { judge, type Rules, type Ruling, type Verdict } from './judge.ts';

/** All that is kept of a run once it has been judged, so that any number of them fit in memory. */
export interface JudgedRun {
  readonly target: string;
  readonly sessionId: string | null;
  readonly verdict: Verdict;
  readonly rulings: readonly Ruling[];
  /** Why the target could not be read. */
  readonly error?: string;
}

export function judgeRun(target: string, report: Report, rules: Rules): JudgedRun {
  const { verdict, rulings } = judge(report, rules);
  return { target, sessionId: report.session.id ?? null, verdict, rulings };
}

export const unreadableRun = (target: string, ruleNames: readonly string[], error: string): JudgedRun => ({
  target,
  sessionId: null,
  verdict: 'unknown',
  rulings: ruleNames.map((rule) => ({ rule, verdict: 'unknown', evidence: error })),
  error,
});

export const worstVerdict = (judged: readonly { verdict: Verdict }[]): Verdict =>
  (['broken', 'unknown'] as const).find((worst) => judged.some(({ verdict }) => verdict === worst)) ?? 'holds';

/** Each rule's worst verdict, with the evidence of the first run that has it. */
export function worstRulings(runs: readonly JudgedRun[]): readonly Ruling[] {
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
