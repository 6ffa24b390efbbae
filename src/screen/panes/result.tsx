import { sum } from '../../basics/lists.ts';
import { ELLIPSIS } from '../../basics/plain.ts';
import { reuser } from '../../basics/reuse.ts';
import { fieldLabel, LABEL_WIDTH } from '../components/field.tsx';
import { Lines } from '../components/lines.tsx';
import { Panel } from '../components/panel.tsx';
import { inside } from '../geometry.ts';
import type { Shown } from '../shown.ts';
import { clipPath, dim, dotted, joined, type Line, line, measure, packed, spread } from '../text/line.ts';
import { markdownInLine, markdownLines } from '../text/markdown.ts';
import { hasTurnEnded, turnOfLastWords } from '../text/phrases.ts';
import { resultGroupsOf, resultSummary } from '../text/result.ts';
import { type RowGroup, shareLines, type WorkRow, workLine } from '../text/work.ts';
import { GroupList } from './group-list.tsx';
import type { Pane, PaneProps } from './pane.ts';

/** Without the focus, a group is given no more lines than this, and so only its first rows are looked at. */
const GROUP = { mostLines: 4, mostRows: 40 };
const LONGEST_PATH = 40;
const WANTED_SAID_LINES = 2;
/** More than the pane can show. */
const LONGEST_SAID = 10_000;

const reuseSaid = reuser<Line[]>();

/** Without the empty lines, which a pane cannot spare. */
const saidLines = ({ report, lastWords = '' }: Shown, width: number): Line[] =>
  reuseSaid(report, [lastWords, width], () =>
    markdownLines(lastWords.slice(0, LONGEST_SAID), width - LABEL_WIDTH).filter(({ length }) => length > 0),
  );

/** A file's added and removed lines are shown only with the focus. */
function cellOf(row: WorkRow, width: number): Line {
  if (row.isPath) return clipPath(row.text, Math.min(width, LONGEST_PATH));
  const whole = joined('  ', [row.text, row.right]);
  return measure(whole) <= width ? whole : workLine(row, width);
}

/** The group's rows side by side, on as many lines as they take. */
function packedRows({ rows }: RowGroup, width: number): Line[][] {
  const room = width - LABEL_WIDTH;
  return packed(
    rows.slice(0, GROUP.mostRows).map((row) => cellOf(row, room)),
    room,
  );
}

const labelled = (label: string, lines: readonly Line[]): Line[] =>
  lines.map((text, index) => line(fieldLabel(index === 0 ? label : ''), text));

/** Up to `count` lines. The last counts the rows that are left out. */
function groupLines(group: RowGroup, width: number, count: number): Line[] {
  const rows = packedRows(group, width).slice(0, count);
  const hidden = group.rows.length - rows.flat().length;
  const lines = rows.map((cells) => dotted(...cells));
  return labelled(group.heading, lines).map((text, index) =>
    hidden > 0 && index === lines.length - 1 ? spread(text, dim(`+${hidden}`), width) : text,
  );
}

function ResultAtAGlance({ shown, frame }: PaneProps) {
  const { width, height } = inside(frame.size);
  const groups = resultGroupsOf(shown.report);
  const said = saidLines(shown, width);
  const wanted = groups.map((group) => Math.min(GROUP.mostLines, packedRows(group, width).length));
  // The last words get one line after each group but git has one, and then the lines that the groups leave.
  const before = groups.filter(({ heading }) => heading !== 'git').length;
  const counts = shareLines(wanted, Math.max(before, height - Math.min(said.length, 1)));
  const saidCount = Math.max(0, height - sum(counts, (count) => count));
  const kept = said
    .slice(0, saidCount)
    .map((text, index) => line(text, index === saidCount - 1 && said.length > saidCount && dim(` ${ELLIPSIS}`)));
  return (
    <Panel {...frame} summary={resultSummary(shown.report)}>
      <Lines lines={labelled('said', kept)} />
      <Lines lines={groups.flatMap((group, index) => groupLines(group, width, counts[index] ?? 0))} />
    </Panel>
  );
}

function groupsWithSaid({ report }: Shown): RowGroup[] {
  const turn = turnOfLastWords(report);
  const rows: WorkRow[] = turn
    ? [{ text: markdownInLine(turn.lastWords?.text ?? ''), subject: { kind: 'answer', key: turn.id } }]
    : [];
  return [{ heading: 'said', rows }, ...resultGroupsOf(report)];
}

function ResultPane(props: PaneProps) {
  const { shown, frame } = props;
  if (!frame.isFocused) return <ResultAtAGlance {...props} />;
  const summary = dotted(!hasTurnEnded(shown.report) && dim('so far'), resultSummary(shown.report));
  return <GroupList {...props} groups={groupsWithSaid(shown)} summary={summary} />;
}

export const resultPane: Pane = {
  name: 'Result',
  Component: ResultPane,
  listWidth: 64,
  isHidden: ({ report }) => !hasTurnEnded(report),
  whyEmpty: ({ report }) => (report.session.lastWords || resultGroupsOf(report).length > 0 ? undefined : 'none'),
  brief: ({ report }) => dotted(resultSummary(report), markdownInLine(report.session.lastWords ?? '')),
  need(shown, width, isFocused) {
    if (isFocused) {
      const rows = sum(groupsWithSaid(shown), ({ rows }) => rows.length);
      return { least: Math.min(rows, 3), wanted: rows, most: rows };
    }
    const heights = resultGroupsOf(shown.report).map((group) => packedRows(group, width).length);
    const said = saidLines(shown, width).length;
    const upTo = (ofGroup: number, ofSaid: number) =>
      sum(heights, (height) => Math.min(height, ofGroup)) + Math.min(said, ofSaid);
    return {
      least: upTo(1, heights.length > 0 ? 0 : 1),
      urgent: upTo(1, 1),
      wanted: upTo(3, WANTED_SAID_LINES),
      most: upTo(GROUP.mostLines, Infinity),
    };
  },
};
