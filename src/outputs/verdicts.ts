// Guard's verdicts as text, Markdown and JSON.

import { type GuardRuling, type Verdict, worstVerdict } from '../analysis/guard/rules.ts';
import { type JudgedRun, worstRulings } from '../analysis/guard/runs.ts';
import { counted, shortId, some } from '../basics/figures.ts';
import { table } from '../basics/width.ts';
import { SCHEMA_VERSION } from './json.ts';
import * as markup from './markup.ts';

interface Verdicts {
  readonly runs: readonly JudgedRun[];
  /** Sessions that are in the logs, and were not asked about. */
  readonly unjudgedSessions: number;
  /** Each session was judged apart. */
  readonly isBySession?: boolean;
}

const rulingJson = ({ rule, verdict, evidence }: GuardRuling) => ({ rule, verdict, evidence });

export const verdictsJson = ({ runs, unjudgedSessions, isBySession }: Verdicts) => ({
  schemaVersion: SCHEMA_VERSION,
  sessionId: runs.length === 1 && !isBySession ? (runs[0]?.sessionIds.at(-1) ?? null) : null,
  verdict: worstVerdict(runs),
  rules: worstRulings(runs).map(rulingJson),
  unjudgedSessions,
  runs: runs.map(({ target, sessionIds, verdict, rulings, error }) => ({
    target,
    sessionId: sessionIds.at(-1) ?? null,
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

const unjudgedInWords = (count: number) => (count > 0 ? [`${counted(count, 'session')} left unjudged`] : []);

function sessionsInWords(ids: readonly string[]): string {
  if (ids.length > 1) return `${ids.length} sessions (${some(ids.map(shortId))})`;
  return ids[0] ? `session ${ids[0]}` : 'no session in the input';
}

export function judgedRunText({ sessionIds, verdict, rulings }: JudgedRun, prefix = ''): string[] {
  const rows = rulings.map((ruling) => [ruling.verdict, `--${ruling.rule}`, ruling.evidence]);
  return [`${prefix}${sessionsInWords(sessionIds)}: ${verdict}`, ...table(rows, '  ')];
}

export function verdictsText({ runs, unjudgedSessions }: Verdicts): string[] {
  const unjudged = unjudgedInWords(unjudgedSessions);
  if (runs.length === 1) return [...runs.flatMap((run) => judgedRunText(run)), ...unjudged];
  const blocks = runs.flatMap((run) =>
    run.error === undefined ? judgedRunText(run, `${run.target}, `) : [`${run.target}: unreadable`, `  ${run.error}`],
  );
  return [...blocks, '', tally(runs), ...unjudged];
}

export const emphasised = (result: Verdict | 'unreadable') => (result === 'holds' ? result : `**${result}**`);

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
    markup.code(some(run.sessionIds.map(shortId))),
    emphasised(resultOf(run)),
    ...run.rulings.map(({ verdict }) => emphasised(verdict)),
  ]);
  const evidence = runs.flatMap((run) => evidenceList(run, runs.length === 1));
  return [
    `## crewtop guard: ${worstVerdict(runs)}`,
    '',
    `${[tally(runs), ...unjudgedInWords(unjudgedSessions)].join('. ')}.`,
    '',
    ...markup.grid(['Run', 'Session', 'Verdict', ...rules], rows),
    ...markup.underHeading('Evidence', evidence),
  ];
}
