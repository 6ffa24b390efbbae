// Draws a pane in the room that it was given: a box of its rows, or one line.
import { sum } from '../../basics/lists.ts';
import { memo } from '../../basics/memo.ts';
import type { Cursor } from '../cursor.ts';
import { box, inside } from '../draw/box.ts';
import { block, bold, dim, dotted, fitted, type Line, line, type Size, span } from '../draw/line.ts';
import type { Need } from '../layout.ts';
import { PANE_NAMES, type PaneName } from './index.ts';
import type { Pane, Row } from './pane.ts';

const NAME_WIDTH = 12;

const formsOf = memo((row: Row) => row.forms());
const essentialRows = ({ rows }: Pane) => rows.filter(({ isExtra }) => !isExtra);

export const choicesIn = ({ rows }: Pane): Row[] => rows.filter(({ subject }) => subject);

/** A pane with more rows than the screen has lines gets one line for each at best, so its rows are not measured. */
export const needOf = (pane: Pane, height: number): Need => ({
  rows: essentialRows(pane).length,
  lines: pane.rows.length > height ? pane.rows.length : sum(pane.rows, (row) => formsOf(row).at(-1)?.length ?? 0),
  isList: !pane.subject,
});

/** Gives each row one line, then lets them grow a form at a time while room remains: the selected one first. */
function grown(rows: readonly Row[], room: number, selected: Row | undefined): Map<Row, readonly Line[]> {
  const chosen = new Map(rows.map((row) => [row, row.isExtra ? [] : (formsOf(row)[0] ?? [])]));
  let spare = room - sum(chosen.values(), ({ length }) => length);
  const grow = (row: Row, form: readonly Line[] | undefined) => {
    const extra = (form?.length ?? 0) - (chosen.get(row)?.length ?? 0);
    if (!form || extra <= 0 || extra > spare) return;
    chosen.set(row, form);
    spare -= extra;
  };
  if (selected) for (const form of formsOf(selected)) grow(selected, form);
  const levels = Math.max(0, ...rows.map((row) => formsOf(row).length));
  for (let level = 0; level < levels; level++) for (const row of rows) grow(row, formsOf(row)[level]);
  return chosen;
}

function rowsInSight(pane: Pane, room: number, cursor: Cursor | undefined): { rows: readonly Row[]; above: number } {
  const essential = essentialRows(pane);
  if (essential.length <= room) return { rows: pane.rows, above: 0 };
  const choices = choicesIn(pane);
  if (!cursor || choices.length === 0) return { rows: essential.slice(0, room), above: 0 };
  const headings = essential.filter(({ subject }) => !subject).slice(0, room - 1);
  const above = cursor.topOf(choices, room - headings.length);
  return { rows: [...headings, ...choices.slice(above, above + room - headings.length)], above };
}

/** `cursor` is given to the pane that has the focus. */
export function drawPane(name: PaneName, pane: Pane, size: Size, cursor: Cursor | undefined): Line[] {
  const title = line(dim(`${PANE_NAMES.indexOf(name) + 1} `), cursor ? bold(name) : span(name));
  if (size.height < 3) return block([line(cursor ? bold('▸') : ' ', fitted(title, NAME_WIDTH), pane.brief)], size);

  const room = inside(size).height;
  const choices = choicesIn(pane);
  const selected = cursor && choices[cursor.indexIn(choices)];
  const { rows, above } = rowsInSight(pane, room, cursor);
  const forms = [...grown(rows, room, selected).values()];
  const unseen = essentialRows(pane).length - rows.length;
  return box(
    {
      title: dotted(title, pane.summary),
      lines: rows.length > 0 ? forms.flat() : [pane.brief],
      focused: cursor !== undefined,
      note: unseen > 0 ? dotted(above > 0 && `${above} above`, unseen > above && `+${unseen - above} more`) : undefined,
      pointAt: selected && forms.slice(0, rows.indexOf(selected)).flat().length,
    },
    size,
  );
}
