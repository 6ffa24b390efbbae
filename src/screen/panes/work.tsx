// biome-ignore-all lint/suspicious/noArrayIndexKey: a column is known by its place alone
import { basename } from 'node:path';
import { Box } from 'ink';
import { clamp, maxBy, sum } from '../../basics/lists.ts';
import { Lines } from '../components/lines.tsx';
import { Panel } from '../components/panel.tsx';
import { TextLine } from '../components/text-line.tsx';
import { inside } from '../geometry.ts';
import { useWidth, WidthContext } from '../hooks/use-width.ts';
import type { Shown } from '../shown.ts';
import { bold, dim, dotted, firstToFit, line } from '../text/line.ts';
import { hasTurnEnded, whyCallsAreMissing } from '../text/phrases.ts';
import { mostUrgentRows, shareLines, type WorkGroup, workBesideResult, workGroupsOf, workLine } from '../text/work.ts';
import { GroupList } from './group-list.tsx';
import type { Pane, PaneProps } from './pane.ts';

const COLUMN = { least: 32, most: 56, gap: 4 };
/** Without the focus, a group asks for no more rows than this. */
const MOST_ROWS = 6;

/** Once a turn has ended, the Result pane lists the files and commits. */
const groupsOf = (shown: Shown, isFocused = false): WorkGroup[] =>
  hasTurnEnded(shown.report) && !isFocused ? workBesideResult(shown) : workGroupsOf(shown);

const heightOf = (column: readonly WorkGroup[], most: number) =>
  sum(column, ({ rows }) => 1 + Math.min(rows.length, most));

/** As many columns as fit. Each group goes into the shortest so far. */
function inColumns(groups: readonly WorkGroup[], width: number): WorkGroup[][] {
  const count = clamp(Math.floor((width + COLUMN.gap) / (COLUMN.least + COLUMN.gap)), 1, groups.length);
  const columns = Array.from({ length: count }, (): WorkGroup[] => []);
  for (const group of groups) maxBy(columns, (column) => -heightOf(column, MOST_ROWS))?.push(group);
  return columns;
}

function Group({ group: { heading, summary, rows }, count }: { readonly group: WorkGroup; readonly count: number }) {
  const width = useWidth();
  const more = count > 0 && count < rows.length && dim(` +${rows.length - count} more`);
  const title = firstToFit(width - summary.length - 2, [line(bold(heading), more), bold(heading)]);
  return (
    <>
      <TextLine text={title} right={dim(summary)} />
      <Lines lines={mostUrgentRows(rows, count).map((row) => workLine(row, width))} />
    </>
  );
}

function WorkPane(props: PaneProps) {
  const { shown, frame } = props;
  const [groups, branch] = [groupsOf(shown, frame.isFocused), dim(shown.report.session.branch ?? '')];
  if (frame.isFocused) return <GroupList {...props} groups={groups} summary={branch} />;

  const { width, height } = inside(frame.size);
  const columns = inColumns(groups, width);
  const columnWidth = Math.min(COLUMN.most, Math.floor((width + COLUMN.gap) / columns.length) - COLUMN.gap);
  return (
    <Panel {...frame} summary={branch}>
      <Box columnGap={COLUMN.gap} flexShrink={0}>
        <WidthContext value={columnWidth}>
          {columns.map((column, place) => {
            const counts = shareLines(
              column.map(({ rows }) => rows.length),
              height - column.length,
            );
            return (
              <Box key={place} flexDirection="column" width={columnWidth}>
                {column.map((group, index) => (
                  <Group key={group.heading} group={group} count={counts[index] ?? 0} />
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
  listWidth: 56,
  whyEmpty(shown, isFocused) {
    if (groupsOf(shown, isFocused).length > 0) return undefined;
    if (workGroupsOf(shown).length > 0) return 'see Result';
    return whyCallsAreMissing(shown.report).length > 0 ? 'none seen' : 'no edits';
  },
  brief: (shown) =>
    dotted(
      ...workGroupsOf(shown).map(({ heading, summary }) =>
        heading === 'Files' || heading === 'Git' ? summary : `${heading.toLowerCase()} ${summary}`,
      ),
      ...shown.report.work.files.slice(-MOST_ROWS).map(({ path }) => basename(path)),
    ),
  need(shown, width, isFocused) {
    const groups = groupsOf(shown, isFocused);
    const all = sum(groups, ({ rows }) => rows.length);
    if (isFocused) return { least: Math.min(all, 3), wanted: Math.min(all, MOST_ROWS), most: all };
    const tallest = (rows: number) => Math.max(...inColumns(groups, width).map((column) => heightOf(column, rows)));
    return { least: 2, wanted: tallest(2), most: tallest(MOST_ROWS) };
  },
};
