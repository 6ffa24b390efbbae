// Who gets which part of the screen. Pure arithmetic: it knows what the panes need, and nothing of what they say.
import { sum } from '../basics/lists.ts';
import type { Size } from './draw/line.ts';
import type { PaneName } from './panes/index.ts';

export interface Need {
  /** Lines to show each of its rows at their shortest. None for an empty pane. */
  readonly rows: number;
  /** Lines to say everything. */
  readonly lines: number;
  readonly isList: boolean;
}

export interface Slot {
  readonly name: PaneName;
  readonly width: number;
}

/** Panes side by side, of one height. */
export type Band = readonly Slot[];

/** Bands from top to bottom. */
export type Stack = readonly Band[];

interface Arrangement {
  readonly suits: (size: Size) => boolean;
  readonly stacks: readonly { readonly share: number; readonly bands: readonly (readonly PaneName[])[] }[];
}

const isStrip = ({ height }: Size) => height < 16;

const ARRANGEMENTS: readonly Arrangement[] = [
  {
    suits: (size) => isStrip(size) && size.width >= 150,
    stacks: [
      { share: 0.23, bands: [['Main'], ['Advisor']] },
      { share: 0.23, bands: [['Cost'], ['Worktrees']] },
      { share: 0.29, bands: [['Subagents']] },
      { share: 0.25, bands: [['Warnings']] },
    ],
  },
  {
    suits: (size) => isStrip(size) && size.width >= 110,
    stacks: [
      { share: 0.32, bands: [['Main'], ['Cost']] },
      { share: 0.36, bands: [['Subagents'], ['Advisor']] },
      { share: 0.32, bands: [['Worktrees'], ['Warnings']] },
    ],
  },
  {
    suits: ({ width }) => width >= 170,
    stacks: [{ share: 1, bands: [['Main', 'Cost', 'Advisor'], ['Subagents'], ['Worktrees', 'Warnings']] }],
  },
  {
    suits: ({ width }) => width >= 76,
    stacks: [{ share: 1, bands: [['Main', 'Cost'], ['Subagents'], ['Advisor', 'Worktrees'], ['Warnings']] }],
  },
  {
    suits: () => true,
    stacks: [{ share: 1, bands: [['Main'], ['Cost'], ['Subagents'], ['Advisor'], ['Worktrees'], ['Warnings']] }],
  },
];

/** Whole cells that add up to `width`. */
function divide(width: number, shares: readonly number[]): number[] {
  const edge = (count: number) => Math.round(width * sum(shares.slice(0, count), (share) => share));
  return shares.map((_, index) => edge(index + 1) - edge(index));
}

/** The stacks from left to right, with each pane's width. */
export function arrange(size: Size): Stack[] {
  const stacks = ARRANGEMENTS.find(({ suits }) => suits(size))?.stacks ?? [];
  const widths = divide(
    size.width,
    stacks.map(({ share }) => share),
  );
  return stacks.map(({ bands }, stack) =>
    bands.map((names) => {
      const parts = divide(widths[stack] ?? 0, Array(names.length).fill(1 / names.length));
      return names.map((name, index) => ({ name, width: parts[index] ?? 0 }));
    }),
  );
}

/** Who is served first when there is not room for all. */
const PRECEDENCE: readonly PaneName[] = ['Warnings', 'Subagents', 'Main', 'Cost', 'Worktrees', 'Advisor'];
const EDGES = 2;
/** A smaller box says less than the pane's one-line form. */
const FEWEST_ROWS = 3;
/** A long list stops here until every other pane has said all that it can. */
const FAIR_ROWS = 8;
const SMALLEST_TIMELINE = 7;

type Claim = Need & { readonly name: PaneName };

interface Heights {
  readonly heights: readonly number[];
  /** What no pane has a use for, where that is enough to hold the timeline. */
  readonly spare: number;
}

/** Shares a stack's height among its bands. Each has one line, and becomes a box once there is room for one. */
export function share(stack: readonly (readonly Claim[])[], height: number, focus: PaneName): Heights {
  const bands = stack.map((needs) => {
    const isFocused = needs.some(({ name }) => name === focus);
    return {
      rows: Math.max(...needs.map(({ rows }) => rows)),
      lines: Math.max(...needs.map(({ lines }) => lines)),
      isList: needs.every(({ isList }) => isList),
      rank: isFocused ? -1 : Math.min(...needs.map(({ name }) => PRECEDENCE.indexOf(name))),
      height: 1,
    };
  });
  const queue = bands.filter(({ rows }) => rows > 0).sort((a, b) => a.rank - b.rank);
  const spare = () => height - sum(bands, (band) => band.height);
  const boxes = () => queue.filter((band) => band.height > 1);
  const open = (band: (typeof bands)[number], rows: number) => {
    if (band.height === 1 && spare() >= rows + EDGES - 1) band.height = rows + EDGES;
  };
  const growInTurn = (wanted: (band: (typeof bands)[number]) => number) => {
    const hungry = () => boxes().filter((band) => band.height < wanted(band) + EDGES);
    while (spare() > 0 && hungry().length > 0) for (const band of hungry().slice(0, spare())) band.height++;
  };

  for (const band of queue) {
    open(band, Math.min(band.rows, FEWEST_ROWS));
    if (band.isList) open(band, 1);
  }
  growInTurn(({ rows, lines, isList }) => (isList ? Math.min(rows, FAIR_ROWS) : lines));
  growInTurn(({ lines }) => Math.min(lines, FAIR_ROWS));
  growInTurn(({ lines }) => lines);

  if (spare() < SMALLEST_TIMELINE) {
    for (const band of bands) open(band, 1);
    const taker = bands.findLast((band) => band.height > 1) ?? bands.at(-1);
    if (taker) taker.height += Math.max(0, spare());
  }
  return { heights: bands.map((band) => band.height), spare: Math.max(0, spare()) };
}
