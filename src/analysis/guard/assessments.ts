// How the records of a session, or of several, answer a rule.
import { counted, shortId } from '../../basics/figures.ts';
import type { Report } from '../report/report.ts';
import type { Aspect } from '../session/coverage.ts';
import { gapInWords } from '../session/gaps.ts';
import { type Assessment, worstVerdict } from './rules.ts';

export const broken = (evidence: string): Assessment => ({ verdict: 'broken', evidence });
export const unknown = (evidence: string): Assessment => ({ verdict: 'unknown', evidence });

/** Holds, unless something that is not known could have broken it. */
export const holdsUnless = (doubt: string | undefined, evidence: string): Assessment =>
  doubt ? unknown(`${evidence}, but ${doubt}`) : { verdict: 'holds', evidence };

/** The first gap in these aspects of a session. Every rule needs the end too: a run that goes on may still break it. */
export function doubtIn({ coverage }: Report, ...needs: readonly Aspect[]): string | undefined {
  const [gap] = ['end' as const, ...needs].flatMap((aspect) => coverage[aspect]);
  return gap && gapInWords(gap);
}

/** A rule holds only if the input shows completely each aspect of the session that the rule needs. */
export const unbroken = (report: Report, evidence: string, ...needs: readonly Aspect[]): Assessment =>
  holdsUnless(doubtIn(report, ...needs), evidence);

export const NO_SESSION = 'no session of the job is recorded';

const nameOfSession = ({ session }: Report) => `session ${session.id ? shortId(session.id) : 'without an id'}`;

/** The first doubt about any of the sessions. Among several, it says which. */
export function firstDoubt(sessions: readonly Report[], doubtOf: (report: Report) => string | undefined) {
  for (const report of sessions) {
    const doubt = doubtOf(report);
    if (doubt) return sessions.length > 1 ? `in ${nameOfSession(report)} ${doubt}` : doubt;
  }
  return undefined;
}

/** For a rule that must hold in every session: the worst verdict, with the evidence of one session that has it. */
export function inEach(sessions: readonly Report[], assess: (report: Report) => Assessment): Assessment {
  const all = sessions.map((report) => ({ ...assess(report), report }));
  const verdict = worstVerdict(all);
  const worst = all.filter((one) => one.verdict === verdict);
  const example = worst.find(({ isLenient }) => isLenient) ?? worst[0];
  if (!example) return unknown(NO_SESSION);
  const share = `in ${worst.length} of ${counted(all.length, 'session')}, as in ${nameOfSession(example.report)}: `;
  return { verdict, evidence: (all.length > 1 ? share : '') + example.evidence };
}
