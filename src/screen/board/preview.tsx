// The selected row of a board, in more words than its line has room for.

import { latestActivityOf } from '../../analysis/report/latest-activity.ts';
import { callsInWords, projectName } from '../../analysis/report/words.ts';
import { isBusy, isOver } from '../../analysis/session/status.ts';
import { duration, shortId, tokenCount } from '../../basics/figures.ts';
import { costInWords, doingInWords, loopOf, MATCH_WORDS, runningShells } from '../../outputs/listing.ts';
import { type Listing, sinceOf } from '../../runtime/monitor/listing.ts';
import { fieldLabel } from '../components/field.tsx';
import { Lines } from '../components/lines.tsx';
import { Panel } from '../components/panel.tsx';
import { inside, type Size } from '../geometry.ts';
import { logLines } from '../text/activity-log.ts';
import { BOLD, bold, dim, dotted, type Line, line, paragraph, type Style } from '../text/line.ts';
import { markdownInLine } from '../text/markdown.ts';
import { ERROR, markOfProblem, modelLabel, WARNING } from '../text/marks.ts';
import { withFoundMarked } from './match.ts';
import { resultLine } from './result.ts';

const MOST_PROBLEMS = 3;

/** What it needs, does or said last. */
function stateLines(listing: Listing, now: number, width: number): Line[] {
  const { status, outcome, error, title, lastPrompt, lastWords, fault } = listing;
  const field = (label: string, text: string | Line | undefined, style?: Style) =>
    text?.length ? paragraph(text, width, style, fieldLabel(label)) : [];
  return [
    ...field('cause', fault),
    ...field('asks', status === 'waiting' ? doingInWords(listing, now) : undefined, BOLD),
    ...field('now', status === 'working' ? doingInWords(listing, now) : undefined, loopOf(listing) && WARNING),
    ...field('failed', !isBusy(status) && outcome === 'error' ? error : undefined, ERROR),
    ...field('result', resultLine(listing)),
    ...field('runs', runningShells(listing).join(', ')).slice(0, 1),
    ...field('prompt', isBusy(status) || lastPrompt === title ? undefined : lastPrompt).slice(0, 2),
    ...field('said', lastWords && markdownInLine(lastWords)).slice(0, isBusy(status) ? 1 : 3),
  ];
}

const matchLines = ({ match }: Listing, width: number): Line[] =>
  match
    ? paragraph(match.excerpt, width, undefined, fieldLabel(MATCH_WORDS[match.kind])).map((words) =>
        withFoundMarked(words, match),
      )
    : [];

const problemLines = ({ problems = [] }: Listing, width: number): Line[] =>
  problems
    .slice(0, MOST_PROBLEMS)
    .flatMap((problem) => paragraph(problem.message, width, undefined, line(markOfProblem(problem), ' ')).slice(0, 3));

/** The folder and files of a session that is not live. A live one shows its latest activity instead. */
const placeLines = ({ report, cwd = '', work }: Listing, width: number): Line[] =>
  Object.entries({ folder: cwd, files: work?.files.join(', ') }).flatMap(([label, text]) =>
    text && !report ? paragraph(text, width, undefined, fieldLabel(label)) : [],
  );

function figuresLine({ model, contextTokens, contextLimit, work }: Listing): Line {
  const context =
    contextTokens && `context ${tokenCount(contextTokens)}${contextLimit ? ` of ${tokenCount(contextLimit)}` : ''}`;
  const calls = work?.calls && callsInWords(work);
  return dotted(model && modelLabel(model), context || undefined, calls || undefined);
}

function activityLines({ report }: Listing, now: number, { width, height }: Size): Line[] {
  if (!report || height <= 0) return [];
  return logLines({ report, now }, latestActivityOf(report).slice(-height), width);
}

interface PreviewProps {
  readonly listing: Listing;
  readonly now: number;
  readonly size: Size;
}

export function Preview({ listing, now, size }: PreviewProps) {
  const { id, name, title, project, branch, status, cost } = listing;
  const room = inside(size);
  const lines = [
    ...matchLines(listing, room.width),
    ...stateLines(listing, now, room.width),
    ...problemLines(listing, room.width),
    figuresLine(listing),
    ...placeLines(listing, room.width),
  ].filter(({ length }) => length > 0);
  const recent = activityLines(listing, now, { ...room, height: room.height - lines.length });
  const age = status && sinceOf(listing) > 0 && duration(now - sinceOf(listing));
  return (
    <Panel
      title={dotted(bold(name ?? projectName(project)), branch, title)}
      size={size}
      note={dotted(
        age && (isOver(status) ? `${status} ${age} ago` : `${status} for ${age}`),
        cost && costInWords(listing),
        !name && dim(shortId(id)),
      )}
    >
      <Lines lines={[...lines, ...recent].slice(0, room.height)} />
    </Panel>
  );
}
