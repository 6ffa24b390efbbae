// The usual layout: bands of panes from top to bottom.
import { groupBy, sum } from '../../basics/lists.ts';
import { inside, PANEL_EDGES, type Rectangle } from '../geometry.ts';
import type { Claim, Layout, Need } from './claim.ts';

/** Panes side by side, of one height. */
type Band = readonly Claim[];

const SIDE_BY_SIDE_FROM = 76;
/** A box with this many blank lines, and more blank than full, is better placed above or below its neighbour. */
const TOO_MANY_BLANK = 4;

/** Whole cells that add up to `width`, from left to right. */
export function divideWidth(width: number, weights: readonly number[]): { left: number; width: number }[] {
  const total = sum(weights, (weight) => weight);
  const edge = (count: number) => Math.round((width * sum(weights.slice(0, count), (weight) => weight)) / total);
  return weights.map((_, index) => ({ left: edge(index), width: edge(index + 1) - edge(index) }));
}

export const byBand = (a: Claim, b: Claim) => a.band - b.band;

/** A band while its height is being decided. */
function measureBand(band: Band, width: number) {
  const spans = divideWidth(
    width,
    band.map(({ weight }) => weight),
  );
  const slots = band.map((claim, index) => {
    const span = spans[index] ?? { left: 0, width };
    return { claim, ...span, need: claim.needAt(inside({ ...span, height: 0 }).width) };
  });
  const greatest = (key: keyof Need) =>
    Math.max(...slots.map(({ need }) => need[key] ?? need.least)) + PANEL_EDGES.height;
  const isFocused = band.some((claim) => claim.isFocused);
  return {
    slots,
    least: greatest('least'),
    urgent: greatest('urgent'),
    wanted: greatest('wanted'),
    most: greatest('most'),
    rank: isFocused ? -1 : Math.min(...band.map(({ rank }) => rank)),
    yields: !isFocused && band.every(({ yields }) => yields),
    growsLate: !isFocused && band.every(({ yields, growsLate }) => yields || growsLate),
    fills: band.some(({ fills }) => fills),
    height: 0,
  };
}

type MeasuredBand = ReturnType<typeof measureBand>;

/** Sets each band's height: one line at first, and a box once there is room. */
function shareHeight(bands: readonly MeasuredBand[], height: number): void {
  const queue = bands.toSorted((a, b) => a.rank - b.rank);
  const spare = () => height - sum(bands, (band) => band.height);
  const open = (band: MeasuredBand, lines: number) => {
    if (band.height === 1 && spare() >= lines - 1) band.height = lines;
  };
  const growInTurn = (goal: 'wanted' | 'most', among = queue) => {
    const short = () => among.filter((band) => band.height > 1 && band.height < band[goal]);
    while (spare() > 0 && short().length > 0) for (const band of short().slice(0, spare())) band.height++;
  };

  for (const band of queue.slice(0, height)) band.height = 1;
  for (const band of queue.filter(({ yields }) => !yields)) {
    open(band, band.urgent);
    open(band, band.least);
  }
  growInTurn('wanted');
  if (queue.every((band) => band.yields || band.height > 1)) for (const band of queue) open(band, band.least);
  growInTurn('wanted');
  growInTurn(
    'most',
    queue.filter(({ growsLate }) => !growsLate),
  );
  growInTurn('most');

  const taker = queue.find((band) => band.fills && band.height > 1) ?? bands.findLast((band) => band.height > 1);
  if (taker) taker.height += spare();
}

function isLopsided({ slots, height }: MeasuredBand): boolean {
  const lines = height - PANEL_EDGES.height;
  return slots.length > 1 && slots.some(({ need }) => lines - need.most >= Math.max(TOO_MANY_BLANK, need.most + 1));
}

/** Bands from top to bottom. A band in which one box would be mostly blank is split, and each pane gets the width. */
export function stackBands(bands: readonly Band[], area: Rectangle): Layout {
  const measured = bands.map((band) => measureBand(band, area.width));
  shareHeight(measured, area.height);
  const lopsided = measured.findIndex(isLopsided);
  const split = bands[lopsided]?.map((claim) => [claim]);
  if (split) return stackBands(bands.toSpliced(lopsided, 1, ...split), area);

  const places = new Map<Claim, Rectangle>();
  let { top } = area;
  for (const { slots, height } of measured.filter(({ height }) => height > 0)) {
    for (const { claim, left, width } of slots) places.set(claim, { left: area.left + left, top, width, height });
    top += height;
  }
  return places;
}

/** Panes of one band stand side by side where the screen is wide enough. */
export const bandsOf = (claims: readonly Claim[], width: number, bandOf = ({ band }: Claim) => band): Band[] =>
  [...groupBy(claims.toSorted(byBand), bandOf).values()].flatMap((band) => {
    const isShared = width >= SIDE_BY_SIDE_FROM && !band.some(({ widthWithPreview }) => widthWithPreview);
    return isShared ? [band] : band.map((claim) => [claim]);
  });

/** Panes move to their crowded bands where one that does not yield would have no box. */
export function stackPanes(claims: readonly Claim[], area: Rectangle): Layout {
  const roomy = stackBands(bandsOf(claims, area.width), area);
  if (claims.every((claim) => claim.yields || (roomy.get(claim)?.height ?? 0) > 1)) return roomy;
  return stackBands(
    bandsOf(claims, area.width, ({ band, crowdedBand }) => crowdedBand ?? band),
    area,
  );
}
