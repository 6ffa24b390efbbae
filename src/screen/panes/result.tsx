import { sum } from '../../basics/lists.ts';
import { ELLIPSIS } from '../../basics/plain.ts';
import { reuser } from '../../basics/reuse.ts';
import { Field, LABEL_WIDTH } from '../components/field.tsx';
import { Panel } from '../components/panel.tsx';
import { inside } from '../geometry.ts';
import type { Shown } from '../shown.ts';
import { clipPath, dim, dotted, joined, type Line, line, measure, packed } from '../text/line.ts';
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

/** A file's own figures wait for the focus. */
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

function GroupLines({
  group,
  width,
  count,
}: {
  readonly group: RowGroup;
  readonly width: number;
  readonly count: number;
}) {
  const lines = packedRows(group, width).slice(0, count);
  const hidden = group.rows.length - lines.flat().length;
  return lines.map((cells, index) => (
    <Field
      // biome-ignore lint/suspicious/noArrayIndexKey: a line is known by its place alone
      key={index}
      label={index === 0 ? group.heading : ''}
      value={dotted(...cells)}
      right={hidden > 0 && index === lines.length - 1 && dim(`+${hidden}`)}
    />
  ));
}

function ResultAtAGlance({ shown, frame }: PaneProps) {
  const { width, height } = inside(frame.size);
  const groups = resultGroupsOf(shown.report);
  const said = saidLines(shown, width);
  const wanted = groups.map((group) => Math.min(GROUP.mostLines, packedRows(group, width).length));
  // The claim gets a line once each group but the commits has one, and more only once the groups are whole.
  const before = groups.filter(({ heading }) => heading !== 'git').length;
  const counts = shareLines(wanted, Math.max(before, height - Math.min(said.length, 1)));
  const saidCount = Math.max(0, height - sum(counts, (count) => count));
  return (
    <Panel {...frame} summary={resultSummary(shown.report)}>
      {said.slice(0, saidCount).map((text, index) => (
        <Field
          // biome-ignore lint/suspicious/noArrayIndexKey: a line is known by its place alone
          key={index}
          label={index === 0 ? 'said' : ''}
          value={line(text, index === saidCount - 1 && said.length > saidCount && dim(` ${ELLIPSIS}`))}
        />
      ))}
      {groups.map((group, index) => (
        <GroupLines key={group.heading} group={group} width={width} count={counts[index] ?? 0} />
      ))}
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
  isPremature: ({ report }) => !hasTurnEnded(report),
  whyEmpty: ({ report }) => (report.session.lastWords || resultGroupsOf(report).length > 0 ? undefined : 'none'),
  brief: ({ report }) => dotted(resultSummary(report), markdownInLine(report.session.lastWords ?? '')),
  need(shown, width, isFocused) {
    if (isFocused) {
      const rows = sum(groupsWithSaid(shown), ({ rows }) => rows.length);
      return { least: Math.min(rows, 3), wanted: rows, most: rows };
    }
    const heights = resultGroupsOf(shown.report).map((group) => packedRows(group, width).length);
    const said = saidLines(shown, width).length;
    const upTo = (groupLines: number, saidLines: number) =>
      sum(heights, (height) => Math.min(height, groupLines)) + Math.min(said, saidLines);
    return {
      least: upTo(1, heights.length > 0 ? 0 : 1),
      urgent: upTo(1, 1),
      wanted: upTo(3, WANTED_SAID_LINES),
      most: upTo(GROUP.mostLines, Infinity),
    };
  },
};
