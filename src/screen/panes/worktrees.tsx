import type { Report, WorktreeReport } from '../../analysis/report/report.ts';
import { whoIs } from '../../analysis/report/words.ts';
import { counted } from '../../basics/figures.ts';
import { sum } from '../../basics/lists.ts';
import { List } from '../components/list.tsx';
import { Panel } from '../components/panel.tsx';
import { Paragraph, paragraphHeight } from '../components/paragraph.tsx';
import { TextLine } from '../components/text-line.tsx';
import { DetailsPreview } from '../details/preview.tsx';
import { inside } from '../geometry.ts';
import { useSubjectList } from '../hooks/use-subject-list.ts';
import { keyOfWorktree } from '../shown.ts';
import { DIM, dotted, spaces, span } from '../text/line.ts';
import { WARNING } from '../text/marks.ts';
import { isOwnWorktree, ownerOfWorktree, stateOfWorktree } from '../text/phrases.ts';
import type { Pane, PaneProps } from './pane.ts';

const INDENT = spaces(2);
/** Without the focus, a longer list keeps to this many lines. */
const MOST_LINES = 6;

const isBehind = ({ unseenFiles, unseenCount, agentId }: WorktreeReport) =>
  agentId !== undefined && unseenFiles.length + unseenCount > 0;

const fullHeight = (tree: WorktreeReport, width: number) => 1 + paragraphHeight(stateOfWorktree(tree), width, INDENT);

interface WorktreeItemProps {
  readonly report: Report;
  readonly tree: WorktreeReport;
  readonly height: number;
}

function WorktreeItem({ report, tree, height }: WorktreeItemProps) {
  const style = isBehind(tree) ? WARNING : DIM;
  const words = stateOfWorktree(tree);
  if (height === 1)
    return <TextLine text={dotted(tree.agentId ? whoIs(report, tree.agentId) : tree.name, span(words, style))} />;
  return (
    <>
      <TextLine text={tree.name} right={ownerOfWorktree(report, tree)} />
      <Paragraph lead={INDENT} text={words} style={style} maxLines={height - 1} />
    </>
  );
}

function WorktreesPane({ shown, frame, layout }: PaneProps) {
  const { report } = shown;
  const { width, height } = inside(frame.size);
  const ownFirst = report.worktrees.toSorted(
    (a, b) => Number(b.agentId !== undefined) - Number(a.agentId !== undefined),
  );
  const list = useSubjectList(ownFirst, {
    height,
    heightsOf: (tree) => [1, 2, fullHeight(tree, width)],
    subjectOf: (tree) => ({ kind: 'worktree', key: keyOfWorktree(report, tree) }),
  });
  return (
    <DetailsPreview shown={shown} layout={layout} subject={list.subject}>
      <Panel {...frame} note={list.note}>
        <List list={list}>{(tree, lines) => <WorktreeItem report={report} tree={tree} height={lines} />}</List>
      </Panel>
    </DetailsPreview>
  );
}

export const worktreesPane: Pane = {
  name: 'Worktrees',
  Component: WorktreesPane,
  listWidth: 56,
  whyEmpty({ report: { worktrees, worktreesUnknown, subagents } }, isFocused) {
    if (worktrees.some(isOwnWorktree)) return undefined;
    if (worktrees.length > 0) return `${worktrees.length} of other sessions`;
    if (worktreesUnknown) return isFocused ? `not known: ${worktreesUnknown}` : 'not known';
    return subagents.some(({ isolated }) => isolated) ? 'none left on disk' : 'none';
  },
  brief({ report: { worktrees } }) {
    const behind = worktrees.filter(isBehind).length;
    return dotted(counted(worktrees.length, 'worktree'), behind > 0 && span(`${behind} behind`, WARNING));
  },
  need({ report: { worktrees } }, width, isFocused) {
    const all = worktrees.length > MOST_LINES ? worktrees.length : sum(worktrees, (tree) => fullHeight(tree, width));
    return { least: 1, wanted: Math.min(worktrees.length, 2), most: isFocused ? all : Math.min(all, MOST_LINES) };
  },
};
