import type { Problem } from '../../analysis/report/problems.ts';
import { sum } from '../../basics/lists.ts';
import { List } from '../components/list.tsx';
import { Panel } from '../components/panel.tsx';
import { Paragraph, paragraphHeight } from '../components/paragraph.tsx';
import { inside } from '../geometry.ts';
import { useProblemKeys } from '../hooks/use-problem-keys.ts';
import { useSubjectList } from '../hooks/use-subject-list.ts';
import { useWidth } from '../hooks/use-width.ts';
import type { Shown } from '../shown.ts';
import { bold, DIM, dim, joined, line, spaces } from '../text/line.ts';
import { markOfProblem, problemCounts } from '../text/marks.ts';
import type { Pane, PaneProps } from './pane.ts';

const FIX_LEAD = line(spaces(2), bold('Fix'), ' ');
const EVIDENCE_LEAD = line(spaces(2), dim('Why'), ' ');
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

/** The selected one previews its evidence in place. */
const selectedHeight = (entry: Entry, width: number) =>
  fullHeight(entry, width) + paragraphHeight(entry.problem.evidence, width, EVIDENCE_LEAD);

function ProblemItem({ entry, height }: { readonly entry: Entry; readonly height: number }) {
  const { message, fix, evidence } = entry.problem;
  const width = useWidth();
  const roomForFix = entry.isNested ? 0 : height - messageHeight(entry, width);
  const roomForEvidence = height - fullHeight(entry, width);
  return (
    <>
      <Paragraph lead={leadOf(entry)} text={message} maxLines={height} />
      {roomForFix > 0 && <Paragraph lead={FIX_LEAD} text={fix} maxLines={roomForFix} />}
      {roomForEvidence > 0 && <Paragraph lead={EVIDENCE_LEAD} text={evidence} style={DIM} maxLines={roomForEvidence} />}
    </>
  );
}

function WarningsPane({ shown, frame }: PaneProps) {
  const { width, height } = inside(frame.size);
  const list = useSubjectList(entriesOf(shown), {
    height,
    heightsOf: (entry) => [1, messageHeight(entry, width), fullHeight(entry, width)],
    selectedHeight: (entry) => (frame.isFocused ? selectedHeight : fullHeight)(entry, width),
    subjectOf: ({ problem }) => ({ kind: 'problem', key: problem.key }),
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
    const ofTop = (heightOf: typeof fullHeight) => sum(entries.slice(0, 1), (entry) => heightOf(entry, width));
    const evidence = Math.max(...expanded.map((entry) => selectedHeight(entry, width) - fullHeight(entry, width)));
    const [forEvidence, rest] = isFocused ? [evidence, entries.length - expanded.length] : [0, 0];
    return {
      least: Math.min(ofTop(messageHeight), 4),
      urgent: entries[0]?.problem.kind === 'info' ? undefined : ofTop(fullHeight),
      wanted: ofTop(fullHeight) + forEvidence + Math.min(entries.length - 1, 3),
      most: sum(expanded, (entry) => fullHeight(entry, width)) + forEvidence + rest,
    };
  },
};
