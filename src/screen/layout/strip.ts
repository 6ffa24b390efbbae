// The layout of a screen that is low and wide: columns of panes.
import { maxBy, sum } from '../../basics/lists.ts';
import { PANEL_EDGES, type Rectangle } from '../geometry.ts';
import type { Claim, Layout } from './claim.ts';
import { byBand, divideWidth, stackBands } from './stack.ts';

const COLUMN_WIDTH = 38;

const needInColumn = ({ needAt }: Claim) => needAt(COLUMN_WIDTH - PANEL_EDGES.width);
const wantedInColumn = (claim: Claim) => needInColumn(claim).wanted + PANEL_EDGES.height;
const usualInColumn = (claim: Claim) => Math.min(claim.usualHeight, needInColumn(claim).most + PANEL_EDGES.height);

/**
 * The tallest pane goes first, and those that yield last. Each joins a column that has room for what it wants, which
 * keeps whole columns for the later ones, or else the lowest.
 */
function deal(claims: readonly Claim[], count: number, height: number): Claim[][] {
  const columns = Array.from({ length: Math.min(count, claims.length) }, (): Claim[] => []);
  const queue = claims.toSorted(
    (a, b) => Number(a.yields ?? 0) - Number(b.yields ?? 0) || b.usualHeight - a.usualHeight,
  );
  for (const claim of queue) {
    const hasRoom = (column: Claim[]) => column.length > 0 && sum([...column, claim], wantedInColumn) <= height;
    const shared = claim.yields ? undefined : columns.find(hasRoom);
    (shared ?? maxBy(columns, (column) => -sum(column, usualInColumn)))?.push(claim);
  }
  const order = claims.toSorted(byBand);
  const placeOf = (column: Claim[]) => order.findIndex((claim) => column.includes(claim));
  return columns.filter(({ length }) => length > 0).sort((a, b) => placeOf(a) - placeOf(b));
}

/** Columns from left to right. */
export function stripOfPanes(claims: readonly Claim[], area: Rectangle): Layout {
  const previewing = claims.find(({ widthWithPreview = Infinity }) => widthWithPreview + COLUMN_WIDTH <= area.width);
  if (previewing?.widthWithPreview) {
    const left = area.width - previewing.widthWithPreview;
    const others = stripOfPanes(
      claims.filter((claim) => claim !== previewing),
      { ...area, width: left },
    );
    return new Map([...others, [previewing, { ...area, left, width: previewing.widthWithPreview }]]);
  }
  const columns = deal(claims, Math.floor(area.width / COLUMN_WIDTH), area.height);
  const weights = columns.map(([first]) => first?.weight ?? 1);
  const spare = area.width - columns.length * COLUMN_WIDTH;
  const spans = divideWidth(
    area.width,
    weights.map((weight) => COLUMN_WIDTH + (spare * weight) / sum(weights, (one) => one)),
  );
  const stacks = columns.map((column, index) =>
    stackBands(
      column.toSorted(byBand).map((claim) => [claim]),
      { ...area, ...spans[index] },
    ),
  );
  return new Map(stacks.flatMap((places) => [...places]));
}
