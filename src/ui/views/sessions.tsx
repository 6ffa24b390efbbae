import { useEffect } from 'react';
import { counted } from '../../basics/figures.ts';
import { ageInWords, costInWords, type Listing } from '../../output/sessions.ts';
import { projectName } from '../../report/words.ts';
import { List } from '../components/list.tsx';
import { Panel } from '../components/panel.tsx';
import { Paragraph } from '../components/paragraph.tsx';
import { TextLine } from '../components/text-line.tsx';
import { inside } from '../geometry.ts';
import { useBoard } from '../hooks/use-board.ts';
import { useFilter } from '../hooks/use-filter.ts';
import { useKeys } from '../hooks/use-keys.tsx';
import { useList } from '../hooks/use-list.ts';
import { useScreen } from '../hooks/use-screen.ts';
import { type Column, columns } from '../text/columns.ts';
import { bold, DIM, dim, dotted, fitted, type Line, span } from '../text/line.ts';
import { badge, modelLabel, statusLabel } from '../text/marks.ts';
import type { ViewProps } from '../view-props.ts';

const PENDING = dim('…');

const statusOf = ({ status, outcome }: Listing): Line =>
  status === 'waiting' ? badge('waiting') : status ? statusLabel({ status, outcome }) : PENDING;

const titleOf = ({ id, title, waitingFor }: Listing): Line =>
  dotted(title ?? dim(id.slice(0, 8)), waitingFor && bold(waitingFor));

/** Widths are fixed where they can be, so that the columns hold still while the figures come in. */
const columnsAt = (now: number): Column<Listing>[] => [
  { cell: (listing) => fitted(statusOf(listing), 9) },
  { cell: ({ cwd }) => projectName(cwd), atMost: 20, atLeast: 8, expendable: 1 },
  { cell: titleOf, atLeast: 14 },
  { cell: ({ model, cost }) => fitted(model ? modelLabel(model) : cost ? [] : PENDING, 11), expendable: 3 },
  { cell: (listing) => fitted(listing.cost ? span(costInWords(listing)) : PENDING, 9, 'right') },
  { cell: (listing) => fitted(dim(ageInWords(listing, now)), 5, 'right'), expendable: 2 },
];

export function Sessions({ size }: ViewProps) {
  const { host, attach, dispatch } = useScreen();
  const { board, listings } = useBoard();
  const { width, height } = inside(size);
  const filter = useFilter();
  const kept = listings.filter(({ id, title, cwd, status, model }) =>
    filter.matches([id, title, cwd, status, model].join(' ')),
  );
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

  const table = columns(inSight, columnsAt(Date.now()), width);
  const waiting = listings.filter(({ status }) => status === 'waiting').length;
  const count = filter.text ? `${kept.length} of ${listings.length}` : counted(kept.length, 'session');
  return (
    <Panel
      title={bold(board?.name ?? 'Sessions')}
      size={size}
      summary={dotted(filter.label, dim(count), waiting > 0 && bold(`${waiting} waiting for you`))}
      note={list.note}
    >
      {kept.length === 0 && (
        <Paragraph text={filter.text ? `No session matches "${filter.text}".` : (board?.whenEmpty ?? '')} style={DIM} />
      )}
      <List list={list}>{(listing) => <TextLine text={table.row(listing)} />}</List>
    </Panel>
  );
}
