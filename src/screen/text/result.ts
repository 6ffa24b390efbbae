// Whether the result can be believed, in groups of rows.
import type { Report } from '../../analysis/report/report.ts';
import {
  CHECKED_MARKS,
  CHECKED_TONES,
  CHECKED_WORDS,
  type ResultPhrase,
  RISK_WORDS,
  resultPhrases,
} from '../../analysis/report/result-words.ts';
import type { Checked } from '../../analysis/trust/checked.ts';
import type { Check } from '../../analysis/trust/trust.ts';
import { memo } from '../../basics/memo.ts';
import { BOLD, bold, DIM, dim, dotted, joined, type Line, line, PLAIN, type Style, span } from './line.ts';
import { ERROR, WARNING } from './marks.ts';
import { withTilde } from './paths.ts';
import { fileGroup, gitGroup, type RowGroup, type WorkRow } from './work.ts';

export const TONE_STYLES: Record<ResultPhrase['tone'], Style> = {
  good: PLAIN,
  bad: ERROR,
  doubt: WARNING,
  plain: PLAIN,
};

export const styleOfChecked = (checked: Checked): Style => TONE_STYLES[CHECKED_TONES[checked]];

/** Such as `✗ failed`. Empty where there was no check. */
export const checkedLabel = (checked: Checked): Line =>
  checked === 'none' ? [] : span(`${CHECKED_MARKS[checked]} ${checked}`, styleOfChecked(checked));

/** Empty where nothing was edited and nothing checked. */
function verdictOf({ trust: { checked, wasEdited } }: Report): Line {
  if (checked === 'none') return wasEdited ? span('edits not checked', WARNING) : [];
  return span(`${CHECKED_MARKS[checked]} ${CHECKED_WORDS[checked]}`, { ...styleOfChecked(checked), ...BOLD });
}

/** The verdict, and how many files, commits and risks there are. */
export const resultSummary = (report: Report): Line =>
  dotted(verdictOf(report), ...resultPhrases(report).flatMap(({ topic, text }) => (topic === 'checks' ? [] : text)));

/** Of the items that share a key, only the latest. The latest comes first. */
const latestOfEach = <Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] => {
  const latest = new Map(items.map((item) => [keyOf(item), item]));
  return items.filter((item) => latest.get(keyOf(item)) === item).reverse();
};

function checkRow({ command, result, tally, standing, callId }: Check): WorkRow {
  const isStale = standing === 'stale';
  const style = isStale && result === 'passed' ? DIM : styleOfChecked(result);
  const outcome = tally ?? (result === 'passed' ? '' : result);
  return {
    text: line(span(CHECKED_MARKS[result], style), ' ', command),
    right: joined(dim(', '), [span(outcome, style), isStale && dim('edited since')]),
    subject: { kind: 'call', key: callId },
  };
}

function checkGroup({ trust }: Report): RowGroup {
  const standing = trust.checks.filter(({ standing }) => standing === 'current' || standing === 'stale');
  const order = ({ result, standing }: Check) => (standing === 'stale' ? 2 : 0) + Number(result !== 'failed');
  const checks = latestOfEach(standing, ({ command }) => command).sort((a, b) => order(a) - order(b));
  return { heading: 'checks', rows: checks.map(checkRow) };
}

const riskGroup = ({ trust, redacted }: Report): RowGroup => ({
  heading: 'look at',
  // A push is mostly what was asked for, so it comes last.
  rows: latestOfEach(trust.risks, ({ kind, input, callId }) => kind + (redacted ? callId : input))
    .sort((a, b) => Number(a.kind === 'publishes') - Number(b.kind === 'publishes'))
    .map(({ kind, input, callId }) => ({
      text: line(bold(RISK_WORDS[kind]), dim(': '), withTilde(input)),
      subject: { kind: 'call', key: callId },
    })),
});

/** Those that have rows. In each, what matters most comes first. */
export const resultGroupsOf = memo((report: Report): RowGroup[] =>
  [
    checkGroup(report),
    riskGroup(report),
    { heading: 'changed', rows: fileGroup(report).rows.toReversed() },
    { heading: 'git', rows: gitGroup(report).rows.toReversed() },
  ].filter(({ rows }) => rows.length > 0),
);
