import { Box } from 'ink';
import { useEffect } from 'react';
import { counted, markedDollars } from '../../basics/figures.ts';
import { sum } from '../../basics/lists.ts';
import { noSessionIn } from '../../outputs/notices.ts';
import { type Listing, sinceOf } from '../../runtime/monitor/listing.ts';
import { boardColumns } from '../board/columns.ts';
import { boardLayout } from '../board/layout.ts';
import { Preview } from '../board/preview.tsx';
import { useBoard } from '../board/use-board.ts';
import { useClock } from '../board/use-clock.ts';
import { List } from '../components/list.tsx';
import { Panel } from '../components/panel.tsx';
import { Paragraph } from '../components/paragraph.tsx';
import { TextLine } from '../components/text-line.tsx';
import { inside } from '../geometry.ts';
import { useFilter } from '../hooks/use-filter.ts';
import { useKeys } from '../hooks/use-keys.tsx';
import { useList } from '../hooks/use-list.ts';
import { useScreen } from '../hooks/use-screen.ts';
import { columns } from '../text/columns.ts';
import { bold, DIM, dim, dotted, type Line, span } from '../text/line.ts';
import { ERROR } from '../text/marks.ts';
import type { ViewProps } from '../view-props.ts';

const searchedText = ({ id, name, title, cwd, branch, status, outcome, model }: Listing) =>
  [name ?? id, title, cwd, branch, status, outcome === 'error' ? 'failed' : '', model].join(' ');

/** A job that has not been read yet makes it a floor. */
function totalOf(jobs: readonly Listing[]): string {
  const bases = jobs.map(({ cost }) => cost?.basis ?? 'floor');
  const weakest = (['floor', 'computed'] as const).find((basis) => bases.includes(basis)) ?? 'reported';
  return markedDollars(
    sum(jobs, ({ cost }) => cost?.usd ?? 0),
    weakest,
  );
}

function countsOf(listings: readonly Listing[], areJobs: boolean): Line {
  const count = (wanted: Listing['status']) => listings.filter(({ status }) => status === wanted).length;
  const [waiting, working] = [count('waiting'), count('working')];
  const failed = areJobs
    ? count('lost') + listings.filter(({ status, outcome }) => status === 'ended' && outcome === 'error').length
    : 0;
  return dotted(
    waiting > 0 && bold(`${waiting} waiting for you`),
    working > 0 && `${working} working`,
    failed > 0 && span(`${failed} failed`, ERROR),
    areJobs && totalOf(listings),
  );
}

export function Sessions({ size }: ViewProps) {
  const { host, attach, dispatch } = useScreen();
  const { board, listings: loaded } = useBoard();
  const listings = loaded ?? [];
  const filter = useFilter();
  const kept = filter.text ? listings.filter((listing) => filter.matches(searchedText(listing))) : listings;
  const layout = boardLayout(size, kept.length);
  const { width, height } = inside(layout.list);
  const list = useList(kept, {
    keyOf: ({ id }) => id,
    height,
    openAction: 'attach',
    onOpen({ id }) {
      const channel = board?.channelFor(id);
      if (channel) attach(channel);
    },
  });
  const inSight = list.inSight.map(({ item }) => item);
  useEffect(() => board?.focusOn(inSight.map(({ id }) => id)));

  const { selected } = list;
  const jump = () =>
    selected &&
    !board?.jumpTo(selected.id) &&
    dispatch({ type: 'say', message: 'That pane is not in this tmux server.' });
  useKeys({ jumpToPane: host.isInTmux && selected?.tmux !== undefined && jump });

  const now = useClock(Math.max(0, ...inSight.map(sinceOf)));
  const table = columns(inSight, boardColumns(now, width), width);
  const areJobs = board?.scope.kind === 'jobs';
  const noun = areJobs ? 'job' : 'session';
  const count = filter.text ? `${kept.length} of ${listings.length}` : counted(kept.length, noun);
  return (
    <Box flexDirection={layout.list.width < size.width ? 'row' : 'column'}>
      <Panel
        title={bold(areJobs ? 'Jobs' : 'Sessions')}
        size={layout.list}
        summary={dotted(filter.label, loaded && dim(count), countsOf(listings, areJobs))}
        note={list.note}
      >
        {loaded && kept.length === 0 && (
          <Paragraph
            text={
              filter.text
                ? `No ${noun} matches "${filter.text}".`
                : board?.scope.kind === 'sessions'
                  ? noSessionIn(board.scope)
                  : ''
            }
            style={DIM}
          />
        )}
        <List list={list}>{(listing) => <TextLine text={table.row(listing)} />}</List>
      </Panel>
      {selected && layout.preview && <Preview listing={selected} now={now} size={layout.preview} />}
    </Box>
  );
}
