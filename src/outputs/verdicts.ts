// Guard's verdicts as text, Markdown and JSON.

import type { Ruling, Verdict } from '../analysis/guard/judge.ts';
import { type JudgedRun, worstRulings, worstVerdict } from '../analysis/guard/runs.ts';
import { counted } from '../basics/figures.ts';
import { table } from '../basics/width.ts';
import { SCHEMA_VERSION } from './json.ts';
import * as markup from './markup.ts';

export interface Verdicts {
  readonly runs: readonly JudgedRun[];
  /** Sessions that are in the logs, and were not asked about. */
  readonly unjudgedSessions: number;
}

const rulingJson = ({ rule, verdict, evidence }: Ruling) => ({ rule, verdict, evidence });

export const verdictsJson = ({ runs, unjudgedSessions }: Verdicts) => ({
  schemaVersion: SCHEMA_VERSION,
  sessionId: runs.length === 1 ? (runs[0]?.sessionId ?? null) : null,
  verdict: worstVerdict(runs),
  rules: worstRulings(runs).map(rulingJson),
  unjudgedSessions,
  runs: runs.map(({ target, sessionId, verdict, rulings, error }) => ({
    target,
    sessionId,
    verdict,
    rules: rulings.map(rulingJson),
    error: error ?? null,
  })),
});

const resultOf = ({ verdict, error }: JudgedRun) => (error === undefined ? verdict : 'unreadable');

/** `3 runs: 1 broken, 2 hold`. */
function tally(runs: readonly JudgedRun[]): string {
  const parts = (['broken', 'unreadable', 'unknown', 'holds'] as const).flatMap((result) => {
    const count = runs.filter((run) => resultOf(run) === result).length;
    return count === 0 ? [] : result === 'holds' ? counted(count, 'holds', 'hold') : `${count} ${result}`;
  });
  return `${counted(runs.length, 'run')}: ${parts.join(', ')}`;
}

const unjudgedInWords = (count: number, flag: string) =>
  `${counted(count, 'session')} left unjudged${count > 0 ? `: ${flag} judges each session in a log` : ''}`;

export function judgedRunText({ sessionId, verdict, rulings }: JudgedRun, prefix = ''): string[] {
  const rows = rulings.map((ruling) => [ruling.verdict, `--${ruling.rule}`, ruling.evidence]);
  return [
    `${prefix}${sessionId ? `session ${sessionId}` : 'no session in the input'}: ${verdict}`,
    ...table(rows, '  '),
  ];
}

export function verdictsText({ runs, unjudgedSessions }: Verdicts): string[] {
  const unjudged = unjudgedInWords(unjudgedSessions, '--every-session');
  if (runs.length === 1) return [...runs.flatMap((run) => judgedRunText(run)), unjudged];
  const blocks = runs.flatMap((run) =>
    run.error === undefined ? judgedRunText(run, `${run.target}, `) : [`${run.target}: unreadable`, `  ${run.error}`],
  );
  return [...blocks, '', tally(runs), unjudged];
}

const emphasised = (result: Verdict | 'unreadable') => (result === 'holds' ? result : `**${result}**`);

/** A run that holds gets its evidence only when it stands alone, so that a night's table stays short. */
function evidenceList({ target, rulings, error }: JudgedRun, isAlone: boolean): string[] {
  const name = markup.code(target);
  if (error !== undefined) return [`- ${name}: ${markup.code(error)}`];
  return rulings
    .filter(({ verdict }) => isAlone || verdict !== 'holds')
    .map(({ rule, verdict, evidence }) => `- ${name}, ${rule} ${emphasised(verdict)}: ${markup.code(evidence)}`);
}

export function verdictsMarkdown({ runs, unjudgedSessions }: Verdicts): string[] {
  const rules = worstRulings(runs).map(({ rule }) => rule);
  const rows = runs.map((run) => [
    markup.code(run.target),
    markup.code(run.sessionId?.slice(0, 8)),
    emphasised(resultOf(run)),
    ...run.rulings.map(({ verdict }) => emphasised(verdict)),
  ]);
  const evidence = runs.flatMap((run) => evidenceList(run, runs.length === 1));
  return [
    `## crewtop guard: ${worstVerdict(runs)}`,
    '',
    `${tally(runs)}. ${unjudgedInWords(unjudgedSessions, '`--every-session`')}.`,
    '',
    ...markup.table(['Run', 'Session', 'Verdict', ...rules], rows),
    ...markup.section('Evidence', evidence),
  ];
}
