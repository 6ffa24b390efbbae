// The cells of a board's row.

import type { Problem } from '../../analysis/report/problems.ts';
import { projectName } from '../../analysis/report/words.ts';
import { isOver } from '../../analysis/session/status.ts';
import { tokenCount } from '../../basics/figures.ts';
import { sum } from '../../basics/lists.ts';
import { ageInWords, costInWords, doingInWords, loopOf, runningShells } from '../../outputs/listing.ts';
import type { Listing } from '../../runtime/monitor/listing.ts';
import type { Column } from '../text/columns.ts';
import { bold, dim, dotted, fitted, joined, type Line, line, span } from '../text/line.ts';
import { badge, DENIAL_MARK, ERROR, modelLabel, SEVERITY_MARKS, statusLabel, WARNING } from '../text/marks.ts';

const PENDING = dim('…');
/** From this width on, what a session is doing has a column beside its title. */
const WIDE = 110;
/** The share of the context from which its figure is a warning. */
const NEARLY_FULL = 0.8;

function statusCell({ status, outcome, fault, isUnwritten }: Listing): Line {
  if (status) return status === 'waiting' ? badge('waiting') : statusLabel({ status, outcome });
  if (isUnwritten) return dim('no log');
  return fault ? span('✗ invalid', ERROR) : PENDING;
}

const titleCell = ({ id, name, title }: Listing): Line => line(title ?? (!name && dim(id.slice(0, 8))));

function doingCell(listing: Listing, now: number): Line {
  const { status, outcome, fault, isUnwritten } = listing;
  if (fault) return isUnwritten ? dim('no record yet') : span(fault, ERROR);
  const doing = doingInWords(listing, now);
  if (status === 'waiting') return bold(doing);
  if (status === 'working') return span(doing, loopOf(listing) && WARNING);
  return outcome === 'error' ? span(doing, ERROR) : dim(doing);
}

/** Where there is room for one text only, what a session needs comes before its title. */
function textCell(listing: Listing, now: number): Line {
  const { name, status } = listing;
  const [title, doing] = [titleCell(listing), doingCell(listing, now)];
  const comesFirst = name || status === 'waiting' || loopOf(listing) || runningShells(listing).length > 0;
  return comesFirst ? dotted(doing, title) : dotted(title, !isOver(status) && doing);
}

function contextCell({ contextTokens, contextLimit }: Listing): Line {
  if (contextTokens === undefined) return [];
  const isNearlyFull = contextTokens >= NEARLY_FULL * (contextLimit ?? Infinity);
  return line(span(tokenCount(contextTokens), isNearlyFull ? WARNING : undefined), dim(' ctx'));
}

function problemsCell({ problems = [] }: Listing): Line {
  const cell = (wanted: Problem['kind'], mark: Line) => {
    const count = sum(problems, ({ kind, times = 1 }) => (kind === wanted ? times : 0));
    return count > 0 && line(mark, String(count));
  };
  return joined(' ', [
    cell('error', SEVERITY_MARKS.error),
    cell('warning', SEVERITY_MARKS.warning),
    cell('denial', DENIAL_MARK),
  ]);
}

const unread = ({ cost, fault }: Listing): Line => (cost || fault ? [] : PENDING);

/** Widths are fixed where they can be, so that the columns hold still while the figures come in. */
export function boardColumns(now: number, width: number): Column<Listing>[] {
  const texts: Column<Listing>[] =
    width < WIDE
      ? [{ cell: (listing) => textCell(listing, now), atLeast: Math.max(14, Math.floor(width / 3)) }]
      : [
          { cell: titleCell, atLeast: 18, atMost: Math.floor(width / 5) },
          { cell: (listing) => doingCell(listing, now), atLeast: 32 },
        ];
  return [
    { cell: (listing) => fitted(statusCell(listing), 9) },
    { cell: (listing) => dim(ageInWords(listing, now)), align: 'right', expendable: 1 },
    { cell: ({ name, cwd }) => name ?? projectName(cwd), atMost: Math.max(8, Math.floor(width / 6)), expendable: 2 },
    { cell: ({ branch }) => dim(branch ?? ''), atMost: 14, expendable: 6 },
    ...texts,
    { cell: (listing) => (listing.model ? modelLabel(listing.model) : unread(listing)), atMost: 11, expendable: 7 },
    { cell: contextCell, align: 'right', expendable: 5 },
    { cell: problemsCell, align: 'right', expendable: 3 },
    { cell: (listing) => (listing.cost ? costInWords(listing) : unread(listing)), align: 'right', expendable: 4 },
  ];
}
