import { dollars, duration, markedDollars, percent } from '../../basics/figures.ts';
import { memo } from '../../basics/memo.ts';
import type { PlanLimit } from '../../formats/status-line.ts';
import { exceeds } from '../../models/prices.ts';
import type { Report } from '../../report/report.ts';
import { costliestModelOf, rateOf, spendingOver } from '../../report/spending.ts';
import { partInWords, pricesInWords, totalInWords } from '../../report/words.ts';
import { ROLES, type Role } from '../../session/charges.ts';
import { Meter } from '../components/meter.tsx';
import { Panel } from '../components/panel.tsx';
import { Paragraph, paragraphHeight } from '../components/paragraph.tsx';
import { TextLine } from '../components/text-line.tsx';
import { useScreen } from '../hooks/use-screen.ts';
import { useWidth } from '../hooks/use-width.ts';
import type { Shown } from '../shown.ts';
import { bold, DIM, dim, dotted, firstToFit, line, measure, span } from '../text/line.ts';
import { ERROR, styleOfModel, WARNING } from '../text/marks.ts';
import { bar, chart, gauge } from '../text/meters.ts';
import type { Pane, PaneProps } from './pane.ts';

const SPARK_WIDTH = 10;
const NEARLY_USED = 0.9;
const BASES = { reported: "the client's total", computed: 'from the replies', floor: 'some is missing' };
const PLAN_WINDOWS: Record<string, string> = { five_hour: '5 hours', seven_day: '7 days' };

const paceOf = memo((report: Report) => ({
  rate: rateOf(report),
  spark: chart(spendingOver(report, SPARK_WIDTH)).join('').replaceAll(' ', '▁'),
}));

/** Those that have cost something, the most expensive first. */
const rolesOf = ({ cost: { byRole } }: Report) =>
  ROLES.filter((role) => byRole[role] > 0).sort((a, b) => byRole[b] - byRole[a]);

/** A split in which the main thread has everything says nothing. */
const splitOf = (report: Report) => (rolesOf(report).join() === 'main' ? [] : rolesOf(report));

const limitsOf = ({ report, now }: Shown) =>
  report.planLimits.filter(({ used, resetsAt = Infinity }) => used !== undefined && resetsAt >= now);

function notesOf({ cost }: Report): string[] {
  const thisRun = `${markedDollars(cost.runUsd, cost.basis)} of it in this run.`;
  return [
    ...(cost.runUsd < cost.totalUsd ? [thisRun] : []),
    ...(cost.basis === 'floor' ? [`At least this much, because ${cost.gaps.join('; ')}.`] : []),
  ];
}

function TotalLine({ report }: Pick<Shown, 'report'>) {
  const { rate, spark } = paceOf(report);
  const total = line(bold(totalInWords(report)), ' ', dim(pricesInWords(report)));
  const pace = line(rate && `${markedDollars(rate.usd, report.cost.basis === 'floor' ? 'floor' : 'reported')}/min`);
  const averaged = line(pace, rate?.isAverage && dim(' avg'));
  const wordings = rate ? [line(averaged, ' ', dim(spark)), averaged, pace, []] : [];
  return <TextLine text={total} right={firstToFit(useWidth() - measure(total) - 2, wordings)} />;
}

function BudgetMeter({ usd, budget }: { readonly usd: number; readonly budget: number }) {
  const isOver = exceeds(usd, budget);
  const style = isOver ? ERROR : usd > budget * NEARLY_USED ? WARNING : undefined;
  const figure = span(`${isOver ? 'over' : `${percent(usd, budget)} of`} ${dollars(budget)}`, style);
  return <Meter label="budget" bar={(width) => gauge(usd / budget, width, style)} figure={figure} />;
}

function RoleMeter({ report, name }: { readonly report: Report; readonly name: Role }) {
  const { totalUsd, byRole } = report.cost;
  const usd = byRole[name];
  const style = name === 'other' ? DIM : styleOfModel(costliestModelOf(report, name));
  const amount = partInWords(report, usd).padStart(Math.max(dollars(totalUsd).length, '<$0.01'.length));
  return (
    <Meter
      label={name}
      bar={(width) => bar(usd / totalUsd, width, style)}
      figure={line(amount, dim(percent(usd, totalUsd).padStart(5)))}
    />
  );
}

function LimitMeter({
  limit: { window, used = 0, resetsAt },
  now,
}: {
  readonly limit: PlanLimit;
  readonly now: number;
}) {
  const style = used > NEARLY_USED ? WARNING : undefined;
  const figure = line(span(percent(used, 1), style), resetsAt !== undefined && dim(` for ${duration(resetsAt - now)}`));
  return <Meter label={PLAN_WINDOWS[window] ?? window} bar={(width) => gauge(used, width, style)} figure={figure} />;
}

function CostPane({ shown, frame }: PaneProps) {
  const { report, now } = shown;
  const { openDetails } = useScreen();
  return (
    <Panel {...frame} summary={dim(BASES[report.cost.basis])} onOpen={() => openDetails({ kind: 'cost' })}>
      <TotalLine report={report} />
      {report.budget !== undefined && <BudgetMeter usd={report.cost.runUsd} budget={report.budget} />}
      {splitOf(report).map((role) => (
        <RoleMeter key={role} report={report} name={role} />
      ))}
      {limitsOf(shown).map((limit) => (
        <LimitMeter key={limit.window} limit={limit} now={now} />
      ))}
      {notesOf(report).map((note) => (
        <Paragraph key={note} text={note} style={DIM} />
      ))}
    </Panel>
  );
}

export const costPane: Pane = {
  name: 'Cost',
  Component: CostPane,
  brief({ report }) {
    const [top] = splitOf(report);
    const share = top && `${top} ${percent(report.cost.byRole[top], report.cost.totalUsd)}`;
    return dotted(bold(totalInWords(report)), share, dim(pricesInWords(report)));
  },
  need(shown, width) {
    const { report } = shown;
    const wanted = 1 + Number(report.budget !== undefined) + splitOf(report).length + limitsOf(shown).length;
    const notes = notesOf(report).reduce((lines, note) => lines + paragraphHeight(note, width), 0);
    return { least: Math.min(wanted, 3), wanted, most: wanted + notes };
  },
};
