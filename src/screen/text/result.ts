// Whether the result can be believed, in groups of rows.
import type { Report } from '../../analysis/report/report.ts';
import { CHECKED_MARKS, CHECKED_TONES, CHECKED_WORDS, RISK_WORDS } from '../../analysis/report/result-words.ts';
import type { Checked } from '../../analysis/trust/checked.ts';
import type { Check } from '../../analysis/trust/trust.ts';
import { memo } from '../../basics/memo.ts';
import { BOLD, bold, DIM, dim, joined, type Line, line, PLAIN, type Style, span } from './line.ts';
import { ERROR, WARNING } from './marks.ts';
import { fileGroup, gitGroup, type WorkGroup, type WorkRow } from './work.ts';

const TONE_STYLES = { good: PLAIN, bad: ERROR, doubt: WARNING, plain: DIM } satisfies Record<string, Style>;

const styleOfChecked = (checked: Checked): Style => TONE_STYLES[CHECKED_TONES[checked]];

/** Such as `✗ failed`. Empty where there was no check. */
export const checkedLabel = (checked: Checked): Line =>
  checked === 'none' ? [] : span(`${CHECKED_MARKS[checked]} ${checked}`, styleOfChecked(checked));

/** Empty where nothing was edited and nothing checked. */
export function verdictOf({ trust: { checked, wasEdited } }: Report): Line {
  if (checked === 'none') return wasEdited ? span('edits not checked', WARNING) : [];
  return span(`${CHECKED_MARKS[checked]} ${CHECKED_WORDS[checked]}`, { ...styleOfChecked(checked), ...BOLD });
}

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
    right: joined(dim(', '), [span(outcome, style), isStale && dim('before the last edit')]),
    subject: { kind: 'entry', key: callId },
  };
}

function checkGroup({ trust }: Report): WorkGroup {
  const standing = trust.checks.filter(({ standing }) => standing === 'current' || standing === 'stale');
  const order = ({ result, standing }: Check) => (standing === 'stale' ? 2 : 0) + Number(result !== 'failed');
  const checks = latestOfEach(standing, ({ command }) => command).sort((a, b) => order(a) - order(b));
  return { heading: 'checks', summary: '', rows: checks.map(checkRow) };
}

const riskGroup = ({ trust, redacted }: Report): WorkGroup => ({
  heading: 'look at',
  summary: '',
  rows: latestOfEach(trust.risks, ({ kind, input, callId }) => kind + (redacted ? callId : input)).map(
    ({ kind, input, callId }) => ({
      text: line(bold(RISK_WORDS[kind]), ' ', input),
      subject: { kind: 'entry', key: callId },
    }),
  ),
});

/** Those that have rows. In each, what matters most comes first. */
export const resultGroupsOf = memo((report: Report): WorkGroup[] => {
  const [files, git] = [fileGroup(report), gitGroup(report)];
  return [
    checkGroup(report),
    riskGroup(report),
    { ...files, heading: 'changed', rows: files.rows.toReversed() },
    { heading: 'git', summary: git.rows.length > 1 ? git.summary : '', rows: git.rows.toReversed() },
  ].filter(({ rows }) => rows.length > 0);
});
