// The first glance: who is working, what it costs, and whether it needs me.
import { duration } from '../basics/figures.ts';
import type { Playback } from '../monitor/channel.ts';
import { projectName, totalInWords } from '../report/words.ts';
import { bold, dim, dotted, firstToFit, joined, type Line, line, measure, spread } from './draw/line.ts';
import { badge, statusLabel } from './draw/marks.ts';
import type { Shown } from './panes/pane.ts';
import { problemCounts } from './panes/warnings.ts';

/** What the project's name keeps before the figures give way, on any screen but a narrow one. */
const LEAST_TITLE = 8;
const NARROW = 48;

function age({ report: { session }, now }: Shown): Line {
  const end = session.status === 'working' ? now : session.updatedAt;
  return session.startedAt ? dim(duration(end - session.startedAt)) : [];
}

export function drawHeader(shown: Shown | undefined, playback: Playback | undefined, width: number): Line {
  const name = line(' ', playback ? badge(playback.kind.toUpperCase()) : bold('crewtop'));
  if (!shown) return spread(name, [], width);

  const { session } = shown.report;
  const [status, cost] = [statusLabel(session), bold(totalInWords(shown.report))];
  const counts = problemCounts(shown.problems);
  const wordings = [
    [line(status, ' ', age(shown)), cost, ...counts],
    [status, cost, ...counts],
    [status, cost, counts[0]],
    [status, cost],
  ].map((pieces) => line(joined('  ', pieces), ' '));
  const project = projectName(session.cwd);
  const figures = firstToFit(width - measure(name) - 2 - (width < NARROW ? 0 : LEAST_TITLE), wordings);
  const room = width - measure(name) - measure(figures) - 4;
  const title = room >= project.length + LEAST_TITLE && (session.title ?? session.opening);
  return spread(line(name, room > 3 && line('  ', dotted(project, title))), figures, width);
}
