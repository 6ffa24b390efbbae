import { markedDollars, tokenCount } from '../../basics/figures.ts';
import { promptSize } from '../../models/tokens.ts';
import type { Report } from '../../report/report.ts';
import { type Asker, askersOf } from '../../report/spending.ts';
import { consultationsInWords, whoIs } from '../../report/words.ts';
import { type Column, columns } from '../draw/columns.ts';
import { bold, dim, dotted, firstToFit, joined, type Line, measure, span, spread } from '../draw/line.ts';
import { ERROR, modelLabel } from '../draw/marks.ts';
import { extraRow, fixedRow, type PaneOf, type Row } from './pane.ts';

const countOf = ({ consultations }: Pick<Asker, 'consultations'>, outcome: string) =>
  consultations.filter((asked) => asked.outcome === outcome).length;

function news(asker: Asker): Line {
  const failed = countOf(asker, 'error');
  return joined(', ', [
    countOf(asker, 'pending') > 0 && bold('in progress'),
    failed > 0 && span(`${failed} failed`, ERROR),
  ]);
}

export const askerCost = ({ usd, basis }: Asker): string => markedDollars(usd, basis);

const tokensInWords = ({ tokens }: Asker) =>
  tokens.output > 0 && dim(`${tokenCount(promptSize(tokens))} in, ${tokenCount(tokens.output)} out`);

const columnsFor = (report: Report): Column<Asker>[] => [
  { cell: ({ agentId }) => whoIs(report, agentId), atMost: 16 },
  { cell: ({ consultations }) => `${consultations.length}×`, align: 'right' },
  { cell: (asker) => dotted(news(asker), tokensInWords(asker)), atLeast: 11 },
  { cell: askerCost, align: 'right' },
];

function whyNone({ advisor, findings, inputKind }: Report): string {
  if (findings.some(({ code }) => code === 'advisor-inactive')) return 'set, but cannot run';
  if (inputKind === 'result') return 'a bare result hides consultations';
  return advisor.exact ? 'not consulted' : 'none in sight';
}

export const advisorPane: PaneOf = ({ report }, width) => {
  const { consultations, advisor, cost } = report;
  const summary = advisor.model ? modelLabel(advisor.model) : undefined;
  if (consultations.length === 0) return { summary, brief: dim(whyNone(report)), rows: [] };

  const askers = askersOf(report);
  const isShort = askers.some(({ basis }) => basis === 'floor') || !advisor.exact;
  const isUnknown = cost.byRole.advisor === 0 && askers.every(({ usd }) => usd === null);
  const total = bold(markedDollars(isUnknown ? null : cost.byRole.advisor, isShort ? 'floor' : 'reported'));
  const shorter = consultationsInWords(report).replace('consultation', 'consult').replace('at least ', '≥');
  const wordings = [consultationsInWords(report), shorter, shorter.replace('consults, ', '· ')];
  const count = firstToFit(
    width - measure(total) - 2,
    wordings.map((words) => span(words)),
  );
  const table = columns(askers, columnsFor(report), width);
  const rowOf = (asker: Asker): Row => ({
    key: `by:${asker.agentId}`,
    subject: { kind: 'advice', agentId: asker.agentId },
    forms: () => [[table.row(asker)]],
  });
  const encrypted = countOf(report, 'encrypted');
  const secrecy = encrypted === consultations.length ? 'The advice is encrypted.' : `${encrypted} of them encrypted.`;
  return {
    summary,
    brief: dotted(countOf(report, 'pending') > 0 && bold('in progress'), total, shorter),
    rows: [
      fixedRow('total', spread(count, total, width)),
      ...askers.map(rowOf),
      ...(encrypted > 0 ? [extraRow('encrypted', [dim(secrecy)])] : []),
    ],
  };
};
