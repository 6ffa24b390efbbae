// biome-ignore-all lint/suspicious/noArrayIndexKey: a row is known by its place alone
import { Box } from 'ink';
import { counted } from '../../basics/figures.ts';
import { clamp, maxBy, sum } from '../../basics/lists.ts';
import { Panel } from '../components/panel.tsx';
import { TextLine } from '../components/text-line.tsx';
import { inside } from '../geometry.ts';
import { useScreen } from '../hooks/use-screen.ts';
import { useWidth, WidthContext } from '../hooks/use-width.ts';
import { bold, clipPath, dim, dotted, firstToFit, line, measure } from '../text/line.ts';
import { whyCallsAreMissing } from '../text/phrases.ts';
import { type WorkGroup, type WorkRow, workGroupsOf } from '../text/work.ts';
import type { Pane, PaneProps } from './pane.ts';

const COLUMN = { least: 32, most: 56, gap: 4 };
/** Without the focus, a group asks for no more rows than this. */
const MOST_ROWS = 6;

const heightOf = (column: readonly WorkGroup[], rows: number) => sum(column, ({ count }) => 1 + Math.min(count, rows));

/** As many columns as fit. Each group goes into the shortest so far. */
function inColumns(groups: readonly WorkGroup[], width: number): WorkGroup[][] {
  const count = clamp(Math.floor((width + COLUMN.gap) / (COLUMN.least + COLUMN.gap)), 1, groups.length);
  const columns = Array.from({ length: count }, (): WorkGroup[] => []);
  for (const group of groups) maxBy(columns, (column) => -heightOf(column, MOST_ROWS))?.push(group);
  return columns;
}

/** How many rows each group shows. They take one in turn, until the column is full. */
function shareRows(column: readonly WorkGroup[], height: number): number[] {
  const shares = column.map(() => 0);
  let spare = height - column.length;
  for (let round = 1; spare > 0 && column.some(({ count }) => count >= round); round++) {
    for (const [index, { count }] of column.entries()) if (count >= round && spare-- > 0) shares[index] = round;
  }
  return shares;
}

function WorkLine({ text, right, isPath }: WorkRow) {
  const room = useWidth() - measure(line(right)) - 2;
  return <TextLine text={isPath ? clipPath(text, room) : text} right={right} />;
}

function Group({ group, rows }: { readonly group: WorkGroup; readonly rows: number }) {
  const room = useWidth() - group.summary.length - 2;
  const heading = bold(group.heading);
  const more = rows > 0 && rows < group.count && dim(` +${group.count - rows} more`);
  return (
    <>
      <TextLine text={firstToFit(room, [line(heading, more), heading])} right={dim(group.summary)} />
      {group.rows(rows).map((row, index) => (
        <WorkLine key={index} {...row} />
      ))}
    </>
  );
}

function WorkPane({ shown: { report, now }, frame }: PaneProps) {
  const { openDetails } = useScreen();
  const { width, height } = inside(frame.size);
  const columns = inColumns(workGroupsOf(report, now), width);
  const columnWidth = Math.min(COLUMN.most, Math.floor((width + COLUMN.gap) / columns.length) - COLUMN.gap);
  return (
    <Panel {...frame} summary={dim(report.session.branch ?? '')} onOpen={() => openDetails({ kind: 'work' })}>
      <Box columnGap={COLUMN.gap} flexShrink={0}>
        <WidthContext value={columnWidth}>
          {columns.map((column, place) => {
            const shares = shareRows(column, height);
            return (
              <Box key={place} flexDirection="column" width={columnWidth}>
                {column.map((group, index) => (
                  <Group key={group.heading} group={group} rows={shares[index] ?? 0} />
                ))}
              </Box>
            );
          })}
        </WidthContext>
      </Box>
    </Panel>
  );
}

export const workPane: Pane = {
  name: 'Work',
  Component: WorkPane,
  whyEmpty: ({ report, now }) =>
    workGroupsOf(report, now).length > 0 ? undefined : whyCallsAreMissing(report).length > 0 ? 'none seen' : 'no edits',
  brief: ({ report, now }) =>
    dotted(
      ...workGroupsOf(report, now).map(({ heading, summary, count }) =>
        heading === 'Files' ? `${counted(count, 'file')}, ${summary}` : `${heading.toLowerCase()} ${summary || count}`,
      ),
    ),
  need({ report, now }, width, isFocused) {
    const columns = inColumns(workGroupsOf(report, now), width);
    const tallest = (rows: number) => Math.max(...columns.map((column) => heightOf(column, rows)));
    return { least: Math.min(tallest(1), 3), wanted: tallest(2), most: tallest(isFocused ? Infinity : MOST_ROWS) };
  },
};
