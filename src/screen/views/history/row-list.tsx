import { ROLES } from '../../../analysis/money/books.ts';
import { maxBy } from '../../../basics/lists.ts';
import { roleBar, SHADES } from '../../../outputs/history/bars.ts';
import { markedTotal, nameOfRow, partOfTotal, tokensInWords } from '../../../outputs/history/words.ts';
import { isByTime } from '../../../runtime/history/groupings.ts';
import type { History, HistoryRow } from '../../../runtime/history/history.ts';
import { Lines } from '../../components/lines.tsx';
import { List } from '../../components/list.tsx';
import { Panel, type PanelFrame } from '../../components/panel.tsx';
import { TextLine } from '../../components/text-line.tsx';
import { inside } from '../../geometry.ts';
import { useList } from '../../hooks/use-list.ts';
import { type Column, columns } from '../../text/columns.ts';
import { dim, dotted, joined, type Line } from '../../text/line.ts';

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

/** The heading is drawn as a row, so that it gives way with its column. */
function columnsOf(history: History, width: number): Column<HistoryRow | 'heading'>[] {
  const { by, total, rows } = history;
  const topUsd = maxBy(rows, ({ totalUsd }) => totalUsd)?.totalUsd ?? 0;
  const barWidth = Math.floor(width * BAR_SHARE);
  const column = (title: string, text: (row: HistoryRow) => string, look: Partial<Column<unknown>>) => ({
    ...look,
    cell: (row: HistoryRow | 'heading') => (row === 'heading' ? dim(title) : text(row)),
  });
  const figure = (title: string, expendable: number, text: (row: HistoryRow) => string) =>
    column(title, text, { align: 'right', expendable });
  const roles = by === 'role' || by === 'agent' ? [] : (['advisor', 'subagents'] as const);
  return [
    column(
      by,
      (row) => nameOfRow(history, row),
      by === 'session' ? { atLeast: Math.floor(width * NAME_SHARE) } : { atMost: Math.floor(width / 2) },
    ),
    figure('cost', 0, markedTotal),
    column('', (row) => roleBar(row, topUsd, barWidth).padEnd(barWidth), { expendable: 1 }),
    ...roles
      .filter((role) => total.byRole[role] > 0)
      .map((role) => figure(role, 4, (row) => partOfTotal(row, row.byRole[role]))),
    figure('cache misses', 3, (row) => partOfTotal(row, row.cacheMissUsd) || '-'),
    figure('tokens', 5, tokensInWords),
    ...(by === 'session' ? [] : [figure('sessions', 2, ({ sessions }) => String(sessions))]),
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
  const table = columns(
    ['heading' as const, ...list.inSight.map(({ item }) => item)],
    columnsOf(history, width),
    width,
  );
  const legend = ROLES.filter((role) => history.total.byRole[role] > 0).map((role) => `${SHADES[role]} ${role}`);
  return (
    <Panel {...frame} summary={summary} note={dotted(list.note, joined('  ', legend))}>
      <Lines lines={[...above, table.row('heading')]} />
      <List list={list}>{(row) => <TextLine text={table.row(row)} />}</List>
      <Lines lines={below} />
    </Panel>
  );
}
