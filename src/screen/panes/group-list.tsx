import { List } from '../components/list.tsx';
import { Panel } from '../components/panel.tsx';
import { TextLine } from '../components/text-line.tsx';
import { DetailsPreview } from '../details/preview.tsx';
import { inside } from '../geometry.ts';
import { useSubjectList } from '../hooks/use-subject-list.ts';
import { dim, fitted, line, type Piece } from '../text/line.ts';
import { type RowGroup, workLine } from '../text/work.ts';
import type { PaneProps } from './pane.ts';

interface GroupListProps extends PaneProps {
  readonly groups: readonly RowGroup[];
  readonly summary: Piece;
}

/** A pane of groups while it has the focus: every row can be selected, and the first of a group bears its heading. */
export function GroupList({ shown, frame, layout, groups, summary }: GroupListProps) {
  const { width, height } = inside(frame.size);
  const items = groups.flatMap(({ heading, rows }) => rows.map((row, index) => ({ heading, row, index })));
  const list = useSubjectList(items, {
    subjectOf: ({ row }) => row.subject,
    keyOf: ({ heading, index }) => heading + index,
    height,
  });
  const labelWidth = Math.max(...groups.map(({ heading }) => heading.length)) + 2;
  const top = list.inSight[0];
  return (
    <DetailsPreview shown={shown} layout={layout} subject={list.subject}>
      <Panel {...frame} summary={summary} note={list.note}>
        <List list={list}>
          {(item) => {
            const label = fitted(dim(item.index === 0 || item === top ? item.heading : ''), labelWidth);
            return <TextLine text={line(label, workLine(item.row, width - labelWidth))} />;
          }}
        </List>
      </Panel>
    </DetailsPreview>
  );
}
