import { useEffect, useMemo } from 'react';
import { counted, markedDollars, weakestBasis } from '../../basics/figures.ts';
import { sum } from '../../basics/lists.ts';
import { noSessionIn, queryInWords } from '../../outputs/notices.ts';
import { type Listing, sinceOf } from '../../runtime/monitor/listing.ts';
import { boardColumns, sharedTitlesOf } from '../board/columns.ts';
import { Preview } from '../board/preview.tsx';
import { useBoard } from '../board/use-board.ts';
import { useClock } from '../board/use-clock.ts';
import { useRowKeys } from '../board/use-row-keys.ts';
import { Panel } from '../components/panel.tsx';
import { Paragraph } from '../components/paragraph.tsx';
import { TableList } from '../components/table-list.tsx';
import { WithPreview } from '../components/with-preview.tsx';
import { inside } from '../geometry.ts';
import { useFilter } from '../hooks/use-filter.ts';
import { useList } from '../hooks/use-list.ts';
import { useScreen } from '../hooks/use-screen.ts';
import { tableLayout } from '../preview-layout.ts';
import { bold, DIM, dim, dotted, type Line, span } from '../text/line.ts';
import { ERROR, WARNING } from '../text/marks.ts';
import type { ViewProps } from '../view-props.ts';

const searchedText = ({ id, name, title, cwd, branch, status, outcome, model }: Listing) =>
  [name ?? id, title, cwd, branch, status, outcome === 'error' ? 'failed' : '', model].join(' ');

/** A job that has not been read yet makes it a floor. */
const totalOf = (jobs: readonly Listing[]) =>
  markedDollars(
    sum(jobs, ({ cost }) => cost?.usd ?? 0),
    weakestBasis(jobs.map(({ cost }) => cost?.basis ?? 'floor')),
  );

function countsOf(listings: readonly Listing[], areJobs: boolean): Line {
  const count = (wanted: Listing['status']) => listings.filter(({ status }) => status === wanted).length;
  const [waiting, working] = [count('waiting'), count('working')];
  const failed = areJobs
    ? count('lost') + listings.filter(({ status, outcome }) => status === 'ended' && outcome === 'error').length
    : 0;
  return dotted(
    waiting > 0 && span(`${waiting} waiting for you`, { ...WARNING, bold: true }),
    working > 0 && `${working} working`,
    failed > 0 && span(`${failed} failed`, ERROR),
    areJobs && totalOf(listings),
  );
}

/** The width from which the preview goes beside the list, on a screen that is too low for it beneath. */
const LIST_WIDTH = { onLowScreen: 96, otherwise: 150 };
const LOW_SCREEN = 16;

export function Sessions({ size }: ViewProps) {
  const { attach } = useScreen();
  const { board, listings: loaded } = useBoard();
  const listings = loaded ?? [];
  const filter = useFilter();
  useEffect(() => board?.search(filter.text), [board, filter.text]);
  const kept = filter.text
    ? listings.filter((listing) => listing.foundFor === filter.text || filter.matches(searchedText(listing)))
    : listings;

  const listWidth = size.height < LOW_SCREEN ? LIST_WIDTH.onLowScreen : LIST_WIDTH.otherwise;
  const layout = tableLayout(size, kept.length, listWidth);
  const { width } = inside(layout.list);
  const list = useList(kept, {
    keyOf: ({ id }) => id,
    height: layout.rows,
    openAction: 'attach',
    onOpen({ id }) {
      const channel = board?.channelFor(id);
      if (channel) attach(channel);
    },
  });
  const { selected, inSight } = list;
  useEffect(() => board?.focusOn(inSight.map(({ id }) => id)));
  useRowKeys(board, selected);

  const now = useClock(Math.max(0, ...inSight.map(sinceOf)));
  const sharedTitles = useMemo(() => sharedTitlesOf(loaded ?? []), [loaded]);
  const scope = board?.scope.kind === 'sessions' ? board.scope : undefined;
  const areJobs = !scope;
  const noun = areJobs ? 'job' : 'session';
  const count = filter.text ? `${kept.length} of ${listings.length}` : counted(kept.length, noun);
  const searching = board?.unsearched ? `searching ${board.unsearched} more…` : undefined;
  const whyEmpty = filter.text ? `No ${noun} matches "${filter.text}".` : scope && noSessionIn(scope);
  return (
    <WithPreview layout={layout} preview={(room) => selected && <Preview listing={selected} now={now} size={room} />}>
      <Panel
        title={bold(areJobs ? 'Jobs' : 'Sessions')}
        size={layout.list}
        summary={dotted(
          queryInWords(scope?.query),
          filter.label,
          loaded && dim(count),
          searching ?? countsOf(listings, areJobs),
        )}
        note={list.note}
      >
        {loaded && kept.length === 0 && !searching && <Paragraph text={whyEmpty ?? ''} style={DIM} />}
        <TableList list={list} columns={boardColumns({ now, width, areJobs, sharedTitles })} />
      </Panel>
    </WithPreview>
  );
}
