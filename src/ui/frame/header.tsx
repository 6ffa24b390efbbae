// The first glance: whether it needs me, what it costs, and whether anything is wrong.
import { duration } from '../../basics/figures.ts';
import type { Playback } from '../../monitor/channel.ts';
import { projectName, totalInWords } from '../../report/words.ts';
import { TextLine } from '../components/text-line.tsx';
import { useWidth } from '../hooks/use-width.ts';
import type { Shown } from '../shown.ts';
import { bold, dim, dotted, firstToFit, joined, type Line, line, measure, span } from '../text/line.ts';
import { badge, problemCounts, statusLabel, WARNING } from '../text/marks.ts';

/** What the project's name keeps before the figures give way. */
const LEAST_TITLE = 8;
const WIDTH_FOR_BRANCH = 44;
const NARROW = 60;

/** From the longest wording to the shortest. */
function othersInWords(count: number): [long: Line, short: Line] {
  if (count === 0) return [[], []];
  const long = count === 1 ? '1 other session waits' : `${count} other sessions wait`;
  return [span(long, WARNING), span(`+${count} waiting`, WARNING)];
}

function figureWordings({ report, now, problems }: Shown, othersWaiting: number): Line[] {
  const { session } = report;
  const since = session.statusSince ?? 0;
  const status = line(statusLabel(session), since > 0 && line(' ', dim(duration(now - since))));
  const cost = bold(totalInWords(report));
  const counts = problemCounts(problems);
  const [others, othersInShort] = othersInWords(othersWaiting);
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
  readonly playback: Playback | undefined;
  readonly othersWaiting: number;
}

export function Header({ shown, playback, othersWaiting }: HeaderProps) {
  const width = useWidth();
  const name = line(' ', playback ? badge(playback.kind.toUpperCase()) : bold('crewtop'));
  if (!shown) return <TextLine text={name} />;

  const { session } = shown.report;
  const project = span(projectName(session.cwd));
  // On a narrow screen the program's own name gives way to the project's.
  const lead = width < NARROW && !playback ? span(' ') : line(name, '  ');
  const figures = firstToFit(
    width - measure(lead) - Math.min(measure(project), LEAST_TITLE) - 2,
    figureWordings(shown, othersWaiting),
  );
  const room = width - measure(lead) - measure(figures) - 2;
  const branch = room >= measure(project) + WIDTH_FOR_BRANCH && dim(session.branch ?? '');
  const title = room >= measure(project) + LEAST_TITLE && (session.title ?? session.opening);
  return (
    <TextLine
      text={room >= -2 && (room > 3 ? line(lead, dotted(project, branch, title)) : lead.slice(0, -1))}
      right={figures}
    />
  );
}
