// Findings and denied calls as one list, the gravest first.
import { counted } from '../../basics/figures.ts';
import { groupBy } from '../../basics/lists.ts';
import { memo } from '../../basics/memo.ts';
import type { Finding, Severity } from '../findings/finding.ts';
import type { ExplainedDenial } from './denials.ts';
import type { Report } from './report.ts';
import { callInWords, whoIs } from './words.ts';

export interface Problem {
  readonly key: string;
  readonly kind: Severity | 'denial';
  readonly code?: string;
  readonly message: string;
  readonly evidence: string;
  readonly fix: string;
  readonly agentId?: string | null;
  readonly at?: number;
  /** How many identical calls were denied. */
  readonly times?: number;
  /** It follows from the finding above it, and shares its fix. */
  readonly isConsequence?: boolean;
}

const ofFinding = ({ severity, ...finding }: Finding): Problem => ({ ...finding, kind: severity });

function ofDenials(report: Report, cause: Finding | undefined): Problem[] {
  const keyOf = (denial: ExplainedDenial) =>
    `denial:${[whoIs(report, denial.agentId), denial.tool, denial.input, denial.why].join()}`;
  // A call that the person refused is no problem.
  const denials = report.denials.filter(({ cause }) => cause !== 'person').reverse();
  return [...groupBy(denials, keyOf)].flatMap(([key, [latest, ...repeats]]) => {
    if (!latest) return [];
    const { agentId, at, why, ignoredRule } = latest;
    const times = repeats.length + 1;
    const reason = ignoredRule ? ', which an ignored rule allows' : `: ${why}`;
    return {
      key,
      kind: 'denial',
      message: `${whoIs(report, agentId)} was denied ${callInWords(latest)}${times > 1 ? ` ${times} times` : ''}${reason}.`,
      evidence: ignoredRule
        ? `The allow rule ${ignoredRule} would have permitted it.`
        : `It was denied because ${why}.`,
      fix: ignoredRule && cause ? cause.fix : latest.fix,
      agentId,
      at,
      times,
      isConsequence: Boolean(ignoredRule && cause),
    };
  });
}

const ofDamage = (count: number): Problem => ({
  key: 'damage',
  kind: 'info',
  message: `${counted(count, 'damaged line')} could not be read.`,
  evidence: 'A line was torn, was not valid JSON, or was longer than 64 MB.',
  fix: 'Nothing to do: every other line counts, and the total is marked ≥ if it may lack a reply.',
});

export const problemsOf = memo((report: Report): Problem[] => {
  const { findings, session } = report;
  const untrusted = findings.find(({ code }) => code === 'allow-rules-untrusted');
  const denials = ofDenials(report, untrusted);
  const consequences = denials.filter(({ isConsequence }) => isConsequence);
  const listed = (finding: Finding) => [ofFinding(finding), ...(finding === untrusted ? consequences : [])];
  return [
    ...findings.filter(({ severity }) => severity !== 'info').flatMap(listed),
    ...denials.filter(({ isConsequence }) => !isConsequence),
    ...findings.filter(({ severity }) => severity === 'info').flatMap(listed),
    ...(session.damagedLines > 0 ? [ofDamage(session.damagedLines)] : []),
  ];
});
