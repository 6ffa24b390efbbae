import { partOfCost, totalInWords } from '../../analysis/report/words.ts';
import type { Turn } from '../../analysis/turns/turns.ts';
import { counted } from '../../basics/figures.ts';
import { maxBy } from '../../basics/lists.ts';
import { Panel } from '../components/panel.tsx';
import { Paragraph } from '../components/paragraph.tsx';
import { TableList } from '../components/table-list.tsx';
import { DetailsPreview } from '../details/preview.tsx';
import { useFilter } from '../hooks/use-filter.ts';
import { useSubjectList } from '../hooks/use-subject-list.ts';
import { tableLayout } from '../preview-layout.ts';
import type { Shown } from '../shown.ts';
import type { Column } from '../text/columns.ts';
import { bold, DIM, dim, dotted, span } from '../text/line.ts';
import { styleOfModel } from '../text/marks.ts';
import { bar } from '../text/meters.ts';
import { timeOfTurn } from '../text/phrases.ts';
import { checkedLabel } from '../text/result.ts';
import { dayOfMonth, dayUnlessToday, hourAndMinute, isSameDay } from '../text/times.ts';
import type { RunViewProps } from '../view-props.ts';

const LIST_WIDTH = 70;
const BAR_WIDTH = 5;

function columnsOf(shown: Shown, inSight: readonly Turn[]): Column<Turn>[] {
  const { report } = shown;
  const topUsd = maxBy(report.turns, ({ costUsd }) => costUsd)?.costUsd || 1;
  // Where a new day begins, its date stands in place of the time.
  const whenOf = (turn: Turn) => {
    const above = inSight[inSight.indexOf(turn) - 1]?.at;
    if (!turn.at) return [];
    return above && !isSameDay(above, turn.at) ? bold(dayOfMonth(turn.at)) : dim(hourAndMinute(turn.at));
  };
  return [
    { heading: 'at', cell: whenOf, expendable: 1 },
    { heading: 'prompt', cell: ({ prompt }) => prompt.text || dim('not in this log'), atLeast: 18 },
    { cell: ({ costUsd }) => bar(costUsd / topUsd, BAR_WIDTH, styleOfModel(report.main.model)), expendable: 2 },
    { heading: 'cost', cell: ({ costUsd }) => partOfCost(report, costUsd), align: 'right' },
    { heading: 'took', cell: (turn) => dim(timeOfTurn(shown, turn)), align: 'right', expendable: 4 },
    { heading: 'files', cell: ({ files }) => span(String(files.length || '')), align: 'right', expendable: 3 },
    { heading: 'checks', cell: ({ checked }) => checkedLabel(checked) },
  ];
}

/** A row for each prompt. */
export function Turns({ shown, size }: RunViewProps) {
  const { report, now } = shown;
  const filter = useFilter();
  const turns = report.turns.filter(({ prompt, files }) => filter.matches([prompt.text, ...files].join(' ')));
  const layout = tableLayout(size, turns.length, LIST_WIDTH);
  const list = useSubjectList(turns, {
    subjectOf: ({ id }) => ({ kind: 'turn', key: id }),
    height: layout.rows,
    followsEnd: true,
  });
  const day = dim(dayUnlessToday(list.inSight[0]?.at ?? 0, now));
  const summary = dotted(filter.label, dim(counted(report.turns.length, 'prompt')), totalInWords(report), day);
  return (
    <DetailsPreview shown={shown} layout={layout} subject={list.subject}>
      <Panel title={bold('Turns')} size={layout.list} summary={summary} note={list.note}>
        {turns.length === 0 && <Paragraph text={filter.noMatch ?? 'No prompt yet.'} style={DIM} />}
        <TableList list={list} columns={columnsOf(shown, list.inSight)} />
      </Panel>
    </DetailsPreview>
  );
}
