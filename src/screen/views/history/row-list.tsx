import { maxBy } from '../../../basics/lists.ts';
import {
  hasWholePrompts,
  markedTotal,
  nameOfRow,
  partOfTotal,
  promptCostInWords,
  tokensInWords,
} from '../../../outputs/history/words.ts';
import { isByTime } from '../../../runtime/history/groupings.ts';
import type { History, HistoryRow } from '../../../runtime/history/history.ts';
import { Lines } from '../../components/lines.tsx';
import { Panel, type PanelFrame } from '../../components/panel.tsx';
import { TableList } from '../../components/table-list.tsx';
import { inside } from '../../geometry.ts';
import { useList } from '../../hooks/use-list.ts';
import type { Column } from '../../text/columns.ts';
import { dotted, fitted, type Line } from '../../text/line.ts';
import { familyBar, familyLegend } from './families.ts';

interface RowListProps {
  readonly history: History;
  readonly frame: PanelFrame;
  readonly summary: Line;
  /** Lines to draw over and under the list, which takes the room that they leave. */
  readonly above: readonly Line[];
  readonly below: readonly Line[];
  readonly onOpen: (row: HistoryRow) => void;
}

/** Of the width. Only the names of sessions, with their titles, need that much. */
const [BAR_SHARE, NAME_SHARE] = [0.2, 0.45];

function columnsOf(history: History, width: number): Column<HistoryRow>[] {
  const { by, total, rows } = history;
  const topUsd = maxBy(rows, ({ totalUsd }) => totalUsd)?.totalUsd ?? 0;
  const barWidth = Math.floor(width * BAR_SHARE);
  const figure = (heading: string, expendable: number, cell: (row: HistoryRow) => string) =>
    ({ heading, expendable, cell, align: 'right' }) as const;
  const roles = by === 'role' || by === 'agent' ? [] : (['advisor', 'subagents'] as const);
  const nameWidth = by === 'session' ? { atLeast: Math.floor(width * NAME_SHARE) } : { atMost: Math.floor(width / 2) };
  return [
    { heading: by, cell: (row) => nameOfRow(history, row), isPath: by === 'project', ...nameWidth },
    figure('cost', 0, markedTotal),
    { cell: (row) => fitted(familyBar(row, topUsd, barWidth), barWidth), expendable: 1 },
    ...roles
      .filter((role) => total.byRole[role] > 0)
      .map((role) => figure(role, 5, (row) => partOfTotal(row.byRole[role]))),
    figure('cache misses', 4, (row) => partOfTotal(row.cacheMissUsd) || '-'),
    figure('tokens', 6, tokensInWords),
    ...(by === 'session' ? [] : [figure('sessions', 3, ({ sessions }) => String(sessions))]),
    ...(hasWholePrompts(by) ? [figure('per prompt', 2, promptCostInWords)] : []),
  ];
}

/** A panel with the rows of a history. Times run from the latest down. */
export function RowList({ history, frame, summary, above, below, onOpen }: RowListProps) {
  const { width, height } = inside(frame.size);
  const list = useList(isByTime(history.by) ? history.rows.toReversed() : history.rows, {
    keyOf: ({ id }) => id,
    height: Math.max(1, height - above.length - below.length - 1),
    openAction: history.by === 'session' ? 'attach' : 'openSessions',
    onOpen,
  });
  return (
    <Panel {...frame} summary={summary} note={dotted(list.note, familyLegend(history.total))}>
      <Lines lines={above} />
      <TableList list={list} columns={columnsOf(history, width)} />
      <Lines lines={below} />
    </Panel>
  );
}
