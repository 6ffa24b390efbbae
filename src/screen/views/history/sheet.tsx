import { useSyncExternalStore } from 'react';
import { dollars } from '../../../basics/figures.ts';
import { progressInWords } from '../../../outputs/history/progress.ts';
import { markedTotal, SAVING_LISTS, summaryInWords, trendsInWords } from '../../../outputs/history/words.ts';
import type { HistorySource } from '../../../runtime/history/background.ts';
import type { History, HistoryQuery, HistoryRow } from '../../../runtime/history/history.ts';
import { Lines } from '../../components/lines.tsx';
import { Panel } from '../../components/panel.tsx';
import { Paragraph } from '../../components/paragraph.tsx';
import { inside } from '../../geometry.ts';
import { useHistory } from '../../hooks/use-history.ts';
import { bold, DIM, dim, dotted, fitted, type Line, line, paragraph, span } from '../../text/line.ts';
import { SEVERITY_MARKS } from '../../text/marks.ts';
import { gauge } from '../../text/meters.ts';
import type { ViewProps } from '../../view-props.ts';
import { dayChart } from './day-chart.ts';
import { RowList } from './row-list.tsx';

interface SheetProps extends ViewProps {
  readonly source: HistorySource;
  readonly query: HistoryQuery;
  readonly periodName: string;
  /** Of the row whose sessions these are. */
  readonly rowName?: string;
  readonly onOpen: (row: HistoryRow, query: HistoryQuery) => void;
}

/** The list keeps this many lines before the chart and the notes get any. */
const LIST_LINES = 7;
const CHART = { lowest: 3, highest: 9 };
const MOST_PROBLEMS = 3;

function Waiting({ source }: Pick<SheetProps, 'source'>) {
  const { progress, fault } = useSyncExternalStore(source.subscribe, source.getState);
  if (fault) return <Paragraph text={`History has stopped: ${fault}`} />;
  const text = progress ? line(gauge(progress.share, 20), ` ${progressInWords(progress)}`) : dim('Reading…');
  return <Lines lines={[text]} />;
}

const problemLines = ({ problems, gaps }: History): Line[] =>
  [...problems, ...gaps].slice(0, MOST_PROBLEMS).map((text) => line(SEVERITY_MARKS.warning, ` ${text}`));

function savingLines(history: History, width: number, keys: readonly string[], withFixes: boolean): Line[] {
  return SAVING_LISTS.filter(({ key }) => keys.includes(key)).flatMap(({ key, title, caveat }) => {
    const figureWidth = Math.max(0, ...history[key].map(({ usd }) => dollars(usd).length));
    const items = history[key].flatMap(({ usd, what, fix }) => [
      line(fitted(span(dollars(usd)), figureWidth, 'right'), `  ${what}`),
      ...(withFixes && key === 'avoidable' ? paragraph(fix, width, DIM, dim('→ '.padStart(figureWidth + 4))) : []),
    ]);
    return items.length > 0 ? [[], dotted(bold(title), dim(caveat)), ...items] : [];
  });
}

/** The fullest wording that has room. What-ifs go first, and then the fixes. */
function savingsToFit(history: History, width: number, height: number): Line[] {
  const wordings = [
    savingLines(history, width, ['avoidable', 'whatIf'], true),
    savingLines(history, width, ['avoidable'], true),
    savingLines(history, width, ['avoidable'], false),
  ];
  return wordings.find(({ length }) => length <= height) ?? [];
}

/** A chart of days, the rows, and what could have been saved. */
export function Sheet({ source, query, periodName, rowName, size, onOpen }: SheetProps) {
  const answer = useHistory(source, query);
  const title = bold(rowName ? `History of ${rowName}` : `History by ${query.by}`);
  if (!answer || answer.history.rows.length === 0) {
    return (
      <Panel title={title} size={size} summary={periodName}>
        {answer ? <Paragraph text="Nothing was spent in this period." style={DIM} /> : <Waiting source={source} />}
        {answer && <Lines lines={problemLines(answer.history)} />}
      </Panel>
    );
  }

  const { history, days } = answer;
  const { width, height } = inside(size);
  const problems = problemLines(history).slice(0, Math.max(0, height - 3));
  const phrases = trendsInWords(history);
  const trends = phrases.length > 0 && height > LIST_LINES ? [dotted(...phrases)] : [];
  const spare = height - problems.length - trends.length - Math.min(LIST_LINES, history.rows.length + 1);
  const chartHeight = days.rows.length > 1 ? Math.min(CHART.highest, Math.floor(spare / 2)) : 0;
  const chart = chartHeight >= CHART.lowest ? [...dayChart(days, width, chartHeight - 1), []] : [];
  return (
    <RowList
      // Another grouping starts at its first row.
      key={history.by}
      history={history}
      frame={{ title, size }}
      summary={dotted(periodName, bold(markedTotal(history.total)), dim(summaryInWords(history)))}
      above={[...trends, ...chart]}
      below={[...problems, ...savingsToFit(history, width, spare - chart.length)]}
      onOpen={(row) => onOpen(row, answer.query)}
    />
  );
}
