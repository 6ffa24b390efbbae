// The cells of a board's row.

import { projectName } from '../../analysis/report/words.ts';
import { isOver } from '../../analysis/session/status.ts';
import { shortId, tokenCount } from '../../basics/figures.ts';
import { groupBy } from '../../basics/lists.ts';
import { ageInWords, costInWords, doingInWords, loopOf, runningShells } from '../../outputs/listing.ts';
import type { Listing } from '../../runtime/monitor/listing.ts';
import type { Column } from '../text/columns.ts';
import { NEARLY_FULL } from '../text/context.ts';
import { bold, dim, dotted, fitted, joined, type Line, line, type Style, span } from '../text/line.ts';
import { countOfKind, ERROR, markOfProblem, modelLabel, statusLabel, styleOfModel, WARNING } from '../text/marks.ts';
import { matchCell } from './match.ts';
import { checksCell, checksMark, resultCell } from './result.ts';

const PENDING = dim('…');
/** From this width on, what a session is doing has a column beside its title. */
const WIDE = 110;
/** Below this width the checks' verdict is a mark before the title. */
const NARROW = 70;

const NEEDS_YOU: Style = { ...WARNING, bold: true };

function statusCell({ status, outcome, fault, isUnwritten }: Listing): Line {
  if (status === 'waiting') return span(' waiting ', { ...NEEDS_YOU, inverse: true });
  if (status === 'ended' && outcome !== 'error') return dim('  ended');
  if (status) return statusLabel({ status, outcome });
  if (isUnwritten) return dim('no log');
  return fault ? span('✗ invalid', ERROR) : PENDING;
}

/** The start of its id stands before a title that other sessions have too, where no cut can lose it. */
function titleCell({ id, name, title, status }: Listing, sharedTitles: ReadonlySet<string>): Line {
  if (title === undefined) return name ? [] : dim(shortId(id));
  return line(
    !name && sharedTitles.has(title) && dim(`${id.slice(0, 4)} `),
    status && !isOver(status) ? bold(title) : title,
  );
}

function doingCell(listing: Listing, now: number): Line {
  const { status, outcome, fault, isUnwritten, match } = listing;
  if (fault) return isUnwritten ? dim('no record yet') : span(fault, ERROR);
  const doing = doingInWords(listing, now);
  if (status === 'waiting') return span(doing, NEEDS_YOU);
  if (match) return matchCell(match);
  if (status === 'working') return span(doing, loopOf(listing) && WARNING);
  return outcome === 'error' ? span(doing, ERROR) : dotted(resultCell(listing), dim(doing));
}

/** Where there is room for one text only, what a session needs comes before its title. */
function textCell(listing: Listing, title: Line, now: number): Line {
  const { name, status, outcome, match } = listing;
  const doing = doingCell(listing, now);
  if (name || status === 'waiting' || loopOf(listing)) return dotted(doing, title);
  if (match) return dotted(title, doing);
  if (status === 'idle' && outcome !== 'error' && runningShells(listing).length > 0)
    return dotted(dim(doingInWords(listing, now)), title, resultCell(listing));
  return dotted(title, isOver(status) ? resultCell(listing) : doing);
}

function contextCell({ contextTokens, contextLimit }: Listing): Line {
  if (contextTokens === undefined) return [];
  const isNearlyFull = contextTokens >= NEARLY_FULL * (contextLimit ?? Infinity);
  return span(tokenCount(contextTokens), isNearlyFull ? WARNING : undefined);
}

function problemsCell({ problems = [] }: Listing): Line {
  const cells = (['error', 'warning', 'denial'] as const).map((kind) => {
    const count = countOfKind(problems, kind);
    return count > 0 && line(markOfProblem({ kind }), String(count));
  });
  return joined(' ', cells);
}

const unread = ({ cost, fault }: Listing): Line => (cost || fault ? [] : PENDING);

/** The titles that several of the listings have. */
export const sharedTitlesOf = (listings: readonly Listing[]): Set<string> =>
  new Set(
    [...groupBy(listings, ({ title }) => title)].flatMap(([title, same]) => (title && same.length > 1 ? title : [])),
  );

interface BoardSetting {
  readonly now: number;
  readonly width: number;
  readonly areJobs: boolean;
  readonly sharedTitles: ReadonlySet<string>;
}

/** Widths are fixed where they can be, so that the columns hold still while the figures come in. */
export function boardColumns({ now, width, areJobs, sharedTitles }: BoardSetting): Column<Listing>[] {
  const isNarrow = width < NARROW;
  const title = (listing: Listing) => titleCell(listing, sharedTitles);
  const texts: Column<Listing>[] =
    width < WIDE
      ? [
          {
            heading: areJobs ? 'latest' : 'session',
            cell: (listing) => line(isNarrow && checksMark(listing), textCell(listing, title(listing), now)),
            atLeast: Math.max(14, Math.floor(width / 3)),
          },
        ]
      : [
          { heading: 'title', cell: title, atLeast: 18, atMost: Math.floor(width / 4) },
          { heading: 'latest', cell: (listing) => doingCell(listing, now), atLeast: 28 },
        ];
  return [
    { heading: 'status', cell: (listing) => fitted(statusCell(listing), 9) },
    { heading: 'for', cell: (listing) => dim(ageInWords(listing, now)), align: 'right', expendable: 3 },
    {
      heading: areJobs ? 'job' : 'project',
      cell: ({ name, project }) => name ?? projectName(project),
      atMost: Math.max(8, Math.floor(width / 6)),
      expendable: 1,
    },
    { heading: 'branch', cell: ({ branch }) => dim(branch ?? ''), atMost: 14, expendable: 7 },
    ...texts,
    { heading: 'checks', cell: (listing) => !isNarrow && checksCell(listing), expendable: 4 },
    {
      heading: 'model',
      cell: (listing) => (listing.model ? modelLabel(listing.model) : unread(listing)),
      atMost: 11,
      expendable: 6,
    },
    { heading: 'context', cell: contextCell, align: 'right', expendable: 8 },
    { heading: 'warn', cell: problemsCell, align: 'right', expendable: 5 },
    {
      heading: 'cost',
      // It has the model's colour, which so stays in sight where that column does not.
      cell: (listing) => (listing.cost ? span(costInWords(listing), styleOfModel(listing.model)) : unread(listing)),
      align: 'right',
      expendable: 2,
    },
  ];
}
