import type { Problem } from '../../analysis/report/problems.ts';
import { sum } from '../../basics/lists.ts';
import { List } from '../components/list.tsx';
import { Panel } from '../components/panel.tsx';
import { Paragraph, paragraphHeight } from '../components/paragraph.tsx';
import { inside } from '../geometry.ts';
import { useList } from '../hooks/use-list.ts';
import { useProblemKeys } from '../hooks/use-problem-keys.ts';
import { useScreen } from '../hooks/use-screen.ts';
import { useWidth } from '../hooks/use-width.ts';
import type { Shown } from '../shown.ts';
import { bold, dim, joined, line, spaces } from '../text/line.ts';
import { markOfProblem, problemCounts } from '../text/marks.ts';
import type { Pane, PaneProps } from './pane.ts';

const FIX_LEAD = line(spaces(2), bold('Fix'), ' ');
/** Only so many are measured, and without the focus no more ask for room. */
const MOST_EXPANDED = 6;

interface Entry {
  readonly problem: Problem;
  /** It stands under the finding that caused it, and shares that one's fix. */
  readonly isNested: boolean;
}

function entriesOf({ problems }: Shown): Entry[] {
  const hasCause = problems.some(({ code }) => code === 'allow-rules-untrusted');
  return problems.map((problem) => ({ problem, isNested: hasCause && problem.isConsequence === true }));
}

const leadOf = ({ problem, isNested }: Entry) => line(isNested && spaces(2), markOfProblem(problem), ' ');

const messageHeight = (entry: Entry, width: number) => paragraphHeight(entry.problem.message, width, leadOf(entry));

const fullHeight = (entry: Entry, width: number) =>
  messageHeight(entry, width) + (entry.isNested ? 0 : paragraphHeight(entry.problem.fix, width, FIX_LEAD));

function ProblemItem({ entry, height }: { readonly entry: Entry; readonly height: number }) {
  const roomForFix = height - messageHeight(entry, useWidth());
  return (
    <>
      <Paragraph lead={leadOf(entry)} text={entry.problem.message} maxLines={height} />
      {roomForFix > 0 && <Paragraph lead={FIX_LEAD} text={entry.problem.fix} maxLines={roomForFix} />}
    </>
  );
}

function WarningsPane({ shown, frame }: PaneProps) {
  const { openDetails } = useScreen();
  const { width, height } = inside(frame.size);
  const list = useList(entriesOf(shown), {
    keyOf: ({ problem }) => problem.key,
    height,
    heightsOf: (entry) => [1, messageHeight(entry, width), fullHeight(entry, width)],
    selectedHeight: (entry) => (frame.isFocused ? fullHeight : messageHeight)(entry, width),
    onOpen: ({ problem }) => openDetails({ kind: 'problem', key: problem.key }),
  });
  useProblemKeys(shown.report, list.selected?.problem);
  const dismissed = shown.dismissedCount > 0 && dim(`${shown.dismissedCount} dismissed`);
  return (
    <Panel {...frame} summary={joined(dim(', '), [...problemCounts(shown.problems), dismissed])} note={list.note}>
      <List list={list}>{(entry, lines) => <ProblemItem entry={entry} height={lines} />}</List>
    </Panel>
  );
}

export const warningsPane: Pane = {
  name: 'Warnings',
  Component: WarningsPane,
  whyEmpty: ({ problems, dismissedCount }) =>
    problems.length > 0 ? undefined : dismissedCount > 0 ? `${dismissedCount} dismissed` : 'none',
  brief: ({ problems: [first] }) => line(first && line(markOfProblem(first), ' ', first.message)),
  need(shown, width, isFocused) {
    const entries = entriesOf(shown);
    const expanded = entries.slice(0, MOST_EXPANDED);
    const top = sum(entries.slice(0, 1), (entry) => messageHeight(entry, width));
    const rest = isFocused ? entries.length - expanded.length : 0;
    return {
      least: Math.min(top, 4),
      wanted: sum(entries.slice(0, 1), (entry) => fullHeight(entry, width)) + Math.min(entries.length - 1, 3),
      most: sum(expanded, (entry) => fullHeight(entry, width)) + rest,
    };
  },
};
