// Who gets which part of the overview. It knows how many lines each pane needs, and nothing of what they say.
import { clamp, groupBy, maxBy, sum } from '../basics/lists.ts';
import { inside, PANEL_EDGES, type Rectangle, type Size } from './geometry.ts';

/** Lines of content, without the border. */
export interface Need {
  /** A smaller box would say less than the pane's one-line form. */
  readonly least: number;
  /** It takes these, where they fit, before a pane of a later rank gets a box. */
  readonly urgent?: number;
  /** Enough for what is happening now. */
  readonly wanted: number;
  /** Enough for all that it has to say. */
  readonly most: number;
}

/** Where a pane belongs. */
export interface Placement {
  /** Bands run from top to bottom. */
  readonly band: number;
  /** The band that it moves to where a pane would otherwise get no box. */
  readonly crowdedBand?: number;
  /** On a screen that is low and wide, the most of a column that it is expected to take. */
  readonly usualHeight: number;
  /** Its share of the width, beside its neighbours. */
  readonly weight: number;
  /** The lowest is served first. */
  readonly rank: number;
  /** It gets a box only once the other panes have what they want. */
  readonly yields?: boolean;
  /** Beyond what it wants, it grows only in turn with the panes that yield. */
  readonly growsLate?: boolean;
  /** It takes the lines that no pane has a use for. */
  readonly fills?: boolean;
}

export interface Claim extends Placement {
  readonly isFocused: boolean;
  /** For a list with a preview: the width in which the two stand side by side. It shares no band or column. */
  readonly widthWithPreview?: number;
  readonly needAt: (width: number) => Need;
}

/** A pane with nothing to show. It has a label on a shared line: its name, and the reason if there is room. */
export interface Label {
  readonly nameWidth: number;
  readonly fullWidth: number;
}

/** A rectangle one line high is for the pane's one-line form. A pane is missing where even that does not fit. */
export type Layout = ReadonlyMap<Claim | Label, Rectangle>;

/** Panes side by side, of one height. */
type Band = readonly Claim[];

const SIDE_BY_SIDE_FROM = 76;
const STRIP = { lowerThan: 16, from: 110, columnWidth: 38 };
const LABEL_GAP = 1;
/** One more line of labels is allowed for each so many lines of the screen. */
const LINES_PER_LABEL_LINE = 16;
/** A box with this many blank lines, and more blank than full, wastes its neighbour's width. */
const TOO_MANY_BLANK = 4;

/** Whole cells that add up to `width`, from left to right. */
function divide(width: number, weights: readonly number[]): { left: number; width: number }[] {
  const total = sum(weights, (weight) => weight);
  const edge = (count: number) => Math.round((width * sum(weights.slice(0, count), (weight) => weight)) / total);
  return weights.map((_, index) => ({ left: edge(index), width: edge(index + 1) - edge(index) }));
}

const byBand = (a: Claim, b: Claim) => a.band - b.band;

/** A band while its height is being decided. */
function measureBand(band: Band, width: number) {
  const spans = divide(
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
function stack(bands: readonly Band[], area: Rectangle): Layout {
  const measured = bands.map((band) => measureBand(band, area.width));
  shareHeight(measured, area.height);
  const lopsided = measured.findIndex(isLopsided);
  const split = bands[lopsided]?.map((claim) => [claim]);
  if (split) return stack(bands.toSpliced(lopsided, 1, ...split), area);

  const places = new Map<Claim, Rectangle>();
  let { top } = area;
  for (const { slots, height } of measured.filter(({ height }) => height > 0)) {
    for (const { claim, left, width } of slots) places.set(claim, { left: area.left + left, top, width, height });
    top += height;
  }
  return places;
}

/** Panes of one band stand side by side where the screen is wide enough. */
const bandsOf = (claims: readonly Claim[], width: number, bandOf = ({ band }: Claim) => band): Band[] =>
  [...groupBy(claims.toSorted(byBand), bandOf).values()].flatMap((band) => {
    const isShared = width >= SIDE_BY_SIDE_FROM && !band.some(({ widthWithPreview }) => widthWithPreview);
    return isShared ? [band] : band.map((claim) => [claim]);
  });

function roomyOrCrowded(claims: readonly Claim[], area: Rectangle): Layout {
  const roomy = stack(bandsOf(claims, area.width), area);
  if (claims.every((claim) => claim.yields || (roomy.get(claim)?.height ?? 0) > 1)) return roomy;
  return stack(
    bandsOf(claims, area.width, ({ band, crowdedBand }) => crowdedBand ?? band),
    area,
  );
}

const needInColumn = ({ needAt }: Claim) => needAt(STRIP.columnWidth - PANEL_EDGES.width);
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
function strip(claims: readonly Claim[], area: Rectangle): Layout {
  const previewing = claims.find(
    ({ widthWithPreview = Infinity }) => widthWithPreview + STRIP.columnWidth <= area.width,
  );
  if (previewing?.widthWithPreview) {
    const left = area.width - previewing.widthWithPreview;
    const others = strip(
      claims.filter((claim) => claim !== previewing),
      { ...area, width: left },
    );
    return new Map([...others, [previewing, { ...area, left, width: previewing.widthWithPreview }]]);
  }
  const columns = deal(claims, Math.floor(area.width / STRIP.columnWidth), area.height);
  const weights = columns.map(([first]) => first?.weight ?? 1);
  const spare = area.width - columns.length * STRIP.columnWidth;
  const spans = divide(
    area.width,
    weights.map((weight) => STRIP.columnWidth + (spare * weight) / sum(weights, (one) => one)),
  );
  const stacks = columns.map((column, index) =>
    stack(
      column.toSorted(byBand).map((claim) => [claim]),
      { ...area, ...spans[index] },
    ),
  );
  return new Map(stacks.flatMap((places) => [...places]));
}

/** Labels from left to right, on as many lines as they take. `top` counts from the first of those lines. */
function flow(labels: readonly Label[], key: keyof Label, screenWidth: number): [Label, Rectangle][] {
  let [left, top] = [0, 0];
  return labels.map((label) => {
    const width = Math.min(label[key], screenWidth);
    if (left + width > screenWidth) [left, top] = [0, top + 1];
    const place = { left, top, width, height: 1 };
    left += width + LABEL_GAP;
    return [label, place];
  });
}

const linesOf = (flowed: readonly [Label, Rectangle][]) => (flowed.at(-1)?.[1].top ?? -1) + 1;

export function layOut(size: Size, panes: readonly (Claim | Label)[]): Layout {
  const claims = panes.filter((pane) => 'needAt' in pane);
  const labels = panes.filter((pane) => 'nameWidth' in pane);
  const full = flow(labels, 'fullWidth', size.width);
  const fits = linesOf(full) <= 1 + size.height / LINES_PER_LABEL_LINE;
  const flowed = fits ? full : flow(labels, 'nameWidth', size.width);
  const isStrip = size.height < STRIP.lowerThan && size.width >= STRIP.from;
  // A pane that has something to say keeps its line before any label does.
  const leastHeight = isStrip ? 1 : bandsOf(claims, size.width).length;
  const height = clamp(size.height - linesOf(flowed), Math.min(leastHeight, size.height), size.height);
  const area = { left: 0, top: 0, width: size.width, height };
  const places = isStrip ? strip(claims, area) : roomyOrCrowded(claims, area);
  const beneath = flowed
    .map(([label, place]) => [label, { ...place, top: area.height + place.top }] as const)
    .filter(([, { top }]) => top < size.height);
  return new Map([...places, ...beneath]);
}
