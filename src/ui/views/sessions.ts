import { counted } from '../../basics/figures.ts';
import type { SessionList } from '../../monitor/session-list.ts';
import { ageInWords, costInWords, type Listing } from '../../output/sessions.ts';
import { projectName } from '../../report/words.ts';
import { Cursor } from '../cursor.ts';
import { box, inside } from '../draw/box.ts';
import { type Column, columns } from '../draw/columns.ts';
import { bold, DIM, dim, dotted, fitted, type Line, line, paragraph, type Size, span } from '../draw/line.ts';
import { modelLabel, statusLabel } from '../draw/marks.ts';
import type { Shown } from '../panes/pane.ts';
import type { View } from './view.ts';

type Entry = Listing & { readonly key: string };

const PENDING = dim('…');

const status = ({ status, outcome }: Listing): Line =>
  status === 'waiting'
    ? span(' waiting ', { inverse: true, bold: true })
    : status
      ? statusLabel({ status, outcome })
      : PENDING;

const title = ({ id, title, waitingFor }: Listing): Line =>
  dotted(title ?? dim(id.slice(0, 8)), waitingFor && bold(waitingFor));

/** Widths are fixed where they can be, so that the columns hold still while the figures come in. */
const columnsAt = (now: number): Column<Listing>[] => [
  { cell: (listing) => fitted(status(listing), 9) },
  { cell: ({ cwd }) => projectName(cwd), atMost: 20, atLeast: 8, expendable: 1 },
  { cell: title, atLeast: 14 },
  { cell: ({ model, cost }) => fitted(model ? modelLabel(model) : cost ? [] : PENDING, 11), expendable: 3 },
  { cell: (listing) => fitted(listing.cost ? span(costInWords(listing)) : PENDING, 9, 'right') },
  { cell: (listing) => fitted(dim(ageInWords(listing, now)), 5, 'right'), expendable: 2 },
];

function matches({ id, title, cwd, status, model }: Listing, filter: string): boolean {
  const text = [id, title, cwd, status, model].join(' ').toLowerCase();
  return filter
    .toLowerCase()
    .split(' ')
    .every((word) => text.includes(word));
}

export class Sessions implements View {
  readonly name = 'sessions';
  readonly list: SessionList;
  /** Undefined until `/` is pressed. From then on, typing goes into it. */
  filter: string | undefined;
  #cursor = new Cursor();
  #entries: readonly Entry[] = [];

  constructor(list: SessionList, onChange: () => void) {
    this.list = list;
    list.start(onChange);
  }

  get selected(): Listing | undefined {
    return this.#entries[this.#cursor.indexIn(this.#entries)];
  }

  startFilter(): void {
    this.filter ??= '';
  }

  /** Whether the key was text for the filter. */
  type(key: string): boolean {
    if (this.filter === undefined) return false;
    if (key === 'escape') this.filter = undefined;
    else if (key === 'backspace') this.filter = [...this.filter].slice(0, -1).join('');
    else if ([...key].length === 1) this.filter += key;
    else return false;
    this.#cursor = new Cursor();
    return true;
  }

  move(by: number): void {
    this.#cursor.move(this.#entries, by);
  }

  close(): void {
    this.list.stop();
  }

  draw(_: Shown | undefined, size: Size): Line[] {
    const { filter, list } = this;
    const { width, height } = inside(size);
    const kept = filter ? list.listings.filter((listing) => matches(listing, filter)) : list.listings;
    this.#entries = kept.map((listing) => ({ ...listing, key: listing.id }));
    const top = this.#cursor.topOf(this.#entries, height);
    const inSight = this.#entries.slice(top, top + height);
    list.focusOn(inSight.map(({ id }) => id));

    const waiting = list.listings.filter((listing) => listing.status === 'waiting').length;
    const count = filter ? `${kept.length} of ${list.listings.length}` : counted(kept.length, 'session');
    const nothing = filter ? `No session matches "${filter}".` : `No session yet in ${list.place}.`;
    const below = kept.length - top - inSight.length;
    return box(
      {
        title: dotted(
          bold('Sessions'),
          filter !== undefined && line(`/${filter}`, span(' ', { inverse: true })),
          dim(count),
          waiting > 0 && bold(`${waiting} waiting for you`),
        ),
        lines:
          kept.length > 0
            ? inSight.map(columns(inSight, columnsAt(Date.now()), width).row)
            : paragraph(nothing, width, DIM),
        note: dotted(top > 0 && `${top} above`, below > 0 && `+${below} more`),
        pointAt: kept.length > 0 ? this.#cursor.indexIn(this.#entries) - top : undefined,
      },
      size,
    );
  }
}
