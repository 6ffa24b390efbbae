// The first glance: whether it needs me, what it costs, and whether anything is wrong.

import { projectName, totalInWords } from '../../analysis/report/words.ts';
import { counted, duration } from '../../basics/figures.ts';
import { sum } from '../../basics/lists.ts';
import type { PlaybackControls } from '../../runtime/monitor/channel.ts';
import { Paragraph, paragraphHeight } from '../components/paragraph.tsx';
import { TextLine } from '../components/text-line.tsx';
import type { Size } from '../geometry.ts';
import type { Shown } from '../shown.ts';
import {
  bold,
  dim,
  dotted,
  firstToFit,
  joined,
  type Line,
  line,
  measure,
  type Piece,
  type Style,
  span,
} from '../text/line.ts';
import { badge, problemCounts, statusLabel, WARNING } from '../text/marks.ts';
import { askInWords } from '../text/phrases.ts';

/** What the project's name keeps before the figures give way. */
const LEAST_TITLE = 8;
const WIDTH_FOR_BRANCH = 44;
const WIDTH_FOR_FULL_WORDS = 100;
/** Under this, the program's own name gives way to the session's. */
const WIDTH_FOR_NAME = 90;
const ASK_STYLE: Style = { tone: 'warning', bold: true };
const ASK_LEAD = span(' ? ', ASK_STYLE);
const WHY_LEAD = span(' why ', WARNING);
/** One more line is allowed for each so many lines of the screen, up to the most. */
const ASK_LINES = { per: 10, most: 3 };

/** From the longest wording to the shortest. */
function othersInWords(count: number, width: number): [long: Line, short: Line] {
  if (count === 0) return [[], []];
  const noun = width < WIDTH_FOR_FULL_WORDS ? 'other' : 'other session';
  const long = `${counted(count, noun)} ${count === 1 ? 'waits' : 'wait'}`;
  return [span(long, WARNING), span(`+${count} waiting`, WARNING)];
}

function figureWordings({ report, now, problems }: Shown, othersWaiting: number, width: number): Line[] {
  const { session } = report;
  const since = session.statusSince ?? 0;
  const status = line(statusLabel(session), since > 0 && line(' ', dim(duration(now - since))));
  const cost = bold(totalInWords(report));
  const counts = problemCounts(problems);
  const [others, othersInShort] = othersInWords(othersWaiting, width);
  return [
    [status, cost, ...counts, others],
    [status, cost, ...counts, othersInShort],
    [status, cost, counts[0], othersInShort],
    [status, cost, othersInShort],
    [status, cost],
  ].map((pieces) => line(joined('  ', pieces), ' '));
}

interface HeaderProps {
  readonly shown: Shown | undefined;
  readonly playback: PlaybackControls | undefined;
  readonly othersWaiting: number;
  readonly screen: Size;
}

interface HeaderText {
  readonly left: Piece;
  readonly right?: Piece;
  /** What the session waits for, where the first line has no room for it. */
  readonly ask?: string;
}

function textOfHeader({ shown, playback, othersWaiting, screen: { width } }: HeaderProps): HeaderText {
  const name = line(' ', playback ? badge(playback.kind.toUpperCase()) : bold('crewtop'));
  if (!shown) return { left: name };

  const { session } = shown.report;
  const project = span(projectName(session.cwd));
  const lead = width < WIDTH_FOR_NAME && !playback ? span(' ') : line(name, '  ');
  const kept = measure(lead) + Math.min(measure(project), LEAST_TITLE) + 2;
  const right = firstToFit(width - kept, figureWordings(shown, othersWaiting, width));
  const room = width - measure(lead) - measure(right) - 2;

  // In the title's place the panes need not move down for it.
  const ask = session.status === 'waiting' ? askInWords(shown.report) : undefined;
  const asking = line(project, ASK_LEAD, span(ask ?? '', ASK_STYLE));
  if (ask && measure(asking) <= room) return { left: line(lead, asking), right };

  const branch = room >= measure(project) + WIDTH_FOR_BRANCH && dim(session.branch ?? '');
  const title = room >= measure(project) + LEAST_TITLE && (session.title ?? session.opening);
  return { left: room > 3 ? line(lead, dotted(project, branch, title)) : room >= -2 && lead.slice(0, -1), right, ask };
}

const mostAskLines = ({ height }: Size) => Math.min(ASK_LINES.most, 1 + Math.floor(height / ASK_LINES.per));

/** What stands beneath the first line while the session waits: what it asks, and why. */
function paragraphsOf({ shown, screen }: HeaderProps, ask: string | undefined) {
  const why = shown?.report.whyItAsks?.why;
  const most = mostAskLines(screen);
  return [
    ...(ask ? [{ lead: ASK_LEAD, text: ask, style: ASK_STYLE, maxLines: most }] : []),
    ...(why ? [{ lead: WHY_LEAD, text: why, maxLines: Math.max(1, most - 1) }] : []),
  ];
}

export function headerHeight(props: HeaderProps): number {
  const paragraphs = paragraphsOf(props, textOfHeader(props).ask);
  return (
    1 +
    sum(paragraphs, ({ lead, text, maxLines }) => Math.min(maxLines, paragraphHeight(text, props.screen.width, lead)))
  );
}

export function Header(props: HeaderProps) {
  const { left, right, ask } = textOfHeader(props);
  return (
    <>
      <TextLine text={left} right={right} />
      {paragraphsOf(props, ask).map((paragraph) => (
        <Paragraph key={paragraph.text} {...paragraph} />
      ))}
    </>
  );
}
