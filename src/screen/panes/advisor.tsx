import type { Report } from '../../analysis/report/report.ts';
import { type Asker, askersOf } from '../../analysis/report/spending.ts';
import { consultationsInWords, whoIs } from '../../analysis/report/words.ts';
import { markedDollars, tokenCount } from '../../basics/figures.ts';
import { memo } from '../../basics/memo.ts';
import { promptSize } from '../../client/models/tokens.ts';
import { Panel } from '../components/panel.tsx';
import { TableList } from '../components/table-list.tsx';
import { TextLine } from '../components/text-line.tsx';
import { DetailsPreview } from '../details/preview.tsx';
import { inside } from '../geometry.ts';
import { useSubjectList } from '../hooks/use-subject-list.ts';
import type { Column } from '../text/columns.ts';
import { bold, dim, dotted, firstToFit, joined, type Line, measure, span } from '../text/line.ts';
import { ERROR, modelLabel } from '../text/marks.ts';
import { askerCost } from '../text/phrases.ts';
import type { Pane, PaneProps } from './pane.ts';

const askersIn = memo(askersOf);

const countOf = ({ consultations }: Pick<Asker, 'consultations'>, outcome: string) =>
  consultations.filter((asked) => asked.outcome === outcome).length;

function stateOf(asker: Pick<Asker, 'consultations'>): Line {
  const failed = countOf(asker, 'error');
  return joined(', ', [
    countOf(asker, 'pending') > 0 && bold('in progress'),
    failed > 0 && span(`${failed} failed`, ERROR),
  ]);
}

const tokensInWords = ({ tokens }: Asker) =>
  tokens.output > 0 && dim(`${tokenCount(promptSize(tokens))} in, ${tokenCount(tokens.output)} out`);

const columnsFor = (report: Report): Column<Asker>[] => [
  { cell: ({ agentId }) => whoIs(report, agentId), atMost: 16 },
  { cell: ({ consultations }) => `${consultations.length}×`, align: 'right' },
  { cell: (asker) => dotted(stateOf(asker), tokensInWords(asker)), atLeast: 11 },
  { cell: askerCost, align: 'right' },
];

function totalOf(report: Report): Line {
  const askers = askersIn(report);
  const usd = report.cost.byRole.advisor;
  const isShort = askers.some(({ basis }) => basis === 'floor') || !report.advisor.exact;
  const isUnknown = usd === 0 && askers.every((asker) => asker.usd === null);
  return bold(markedDollars(isUnknown ? null : usd, isShort ? 'floor' : 'reported'));
}

/** The count of consultations, from its longest wording to its shortest. */
function countWordings(report: Report): Line[] {
  const full = consultationsInWords(report);
  const shorter = full.replace('consultation', 'consult').replace('at least ', '≥');
  return [full, shorter, shorter.replace(/,.*/, '')].map((words) => span(words));
}

const advisorOf = ({ advisor: { model } }: Report) => model && modelLabel(model);

function AdvisorPane({ shown, frame, layout }: PaneProps) {
  const { report } = shown;
  const { width, height } = inside(frame.size);
  const list = useSubjectList(askersIn(report), {
    height: height - 1,
    subjectOf: ({ agentId }) => ({ kind: 'advice', agentId }),
  });
  const total = totalOf(report);
  return (
    <DetailsPreview shown={shown} layout={layout} subject={list.subject}>
      <Panel {...frame} summary={advisorOf(report)} note={list.note}>
        <TextLine text={firstToFit(width - measure(total) - 2, countWordings(report))} right={total} />
        <TableList list={list} columns={columnsFor(report)} />
      </Panel>
    </DetailsPreview>
  );
}

export const advisorPane: Pane = {
  name: 'Advisor',
  Component: AdvisorPane,
  listWidth: 56,
  whyEmpty({ report: { consultations, advisor, findings, inputKind } }) {
    if (consultations.length > 0) return undefined;
    if (findings.some(({ code }) => code === 'advisor-inactive')) return 'set, but cannot run';
    if (inputKind === 'result') return 'not in a bare result';
    return advisor.exact ? 'not consulted' : 'none seen so far';
  },
  brief: ({ report }) => dotted(stateOf(report), totalOf(report), advisorOf(report), countWordings(report)[1]),
  need({ report }) {
    const most = 1 + askersIn(report).length;
    return { least: 2, wanted: Math.min(most, 4), most };
  },
};
