import { dollars, duration, markedDollars, percent } from '../../basics/figures.ts';
import { memo } from '../../basics/memo.ts';
import type { PlanLimit } from '../../formats/status-line.ts';
import type { Report } from '../../report/report.ts';
import { costliestModelOf, rateOf, spendingOver } from '../../report/spending.ts';
import { basisInWords, pricesInWords, totalInWords } from '../../report/words.ts';
import { ROLES } from '../../session/charges.ts';
import {
  bold,
  DIM,
  dim,
  dotted,
  firstToFit,
  fitted,
  type Line,
  line,
  measure,
  paragraph,
  span,
  spread,
} from '../draw/line.ts';
import { ERROR, styleOfModel, WARNING } from '../draw/marks.ts';
import { bar, chart, gauge } from '../draw/meters.ts';
import { extraRow, fixedRow, type PaneOf, type Row } from './pane.ts';

const LABEL_WIDTH = 10;
const SPARK_WIDTH = 10;
const NEARLY_USED = 0.9;
const BASES = { reported: "the client's total", computed: 'from the replies', floor: 'a floor' };
const PLAN_WINDOWS: Record<string, string> = { five_hour: '5 hours', seven_day: '7 days' };

const figuresOf = memo((report: Report) => ({
  rate: rateOf(report),
  spark: chart(spendingOver(report, SPARK_WIDTH)).join('').replaceAll(' ', '▁'),
  roles: ROLES.map((role) => ({
    role,
    usd: report.cost.byRole[role],
    style: role === 'other' ? DIM : styleOfModel(costliestModelOf(report, role)),
  })).sort((a, b) => b.usd - a.usd),
}));

function totalRow(report: Report, width: number): Line {
  const { rate, spark } = figuresOf(report);
  const total = line(bold(totalInWords(report)), ' ', dim(pricesInWords(report)));
  const pace = line(rate && `${markedDollars(rate.usd, report.cost.basis === 'floor' ? 'floor' : 'reported')}/min`);
  const averaged = line(pace, rate?.isAverage && dim(' avg'));
  const wordings = rate ? [line(averaged, ' ', dim(spark)), averaged, pace, []] : [];
  return spread(total, firstToFit(width - measure(total) - 2, wordings), width);
}

function meterRow(label: string, meter: (width: number) => Line, figure: Line, width: number): Line {
  return line(
    fitted(span(label), LABEL_WIDTH),
    meter(Math.max(0, width - LABEL_WIDTH - measure(figure) - 1)),
    ' ',
    figure,
  );
}

function budgetRows({ budget, cost }: Report, width: number): Row[] {
  if (budget === undefined) return [];
  const isOver = cost.runUsd > budget;
  const style = isOver ? ERROR : cost.runUsd > budget * NEARLY_USED ? WARNING : undefined;
  const figure = span(`${isOver ? 'over' : `${percent(cost.runUsd, budget)} of`} ${dollars(budget)}`, style);
  const meter = (room: number) => gauge(cost.runUsd / budget, room, style);
  return [fixedRow('budget', meterRow('budget', meter, figure, width))];
}

function roleRows(report: Report, width: number): Row[] {
  const { totalUsd } = report.cost;
  const figureWidth = Math.max(dollars(totalUsd).length, '<$0.01'.length);
  return figuresOf(report).roles.flatMap(({ role, usd, style }) => {
    const figure = line(dollars(usd).padStart(figureWidth), dim(percent(usd, totalUsd).padStart(5)));
    const meter = (room: number) => bar(usd / totalUsd, room, style);
    return usd > 0 ? fixedRow(role, meterRow(role, meter, figure, width)) : [];
  });
}

function limitRow({ window, used, resetsAt }: PlanLimit, now: number, width: number): Row | [] {
  if (used === undefined || (resetsAt !== undefined && resetsAt < now)) return [];
  const style = used > NEARLY_USED ? WARNING : undefined;
  const figure = line(span(percent(used, 1), style), resetsAt !== undefined && dim(` for ${duration(resetsAt - now)}`));
  const meter = (room: number) => gauge(used, room, style);
  return fixedRow(window, meterRow(PLAN_WINDOWS[window] ?? window, meter, figure, width));
}

export const costPane: PaneOf = ({ report, now }, width) => {
  const { cost, planLimits } = report;
  const [dearest] = figuresOf(report).roles;
  const thisRun = `${markedDollars(cost.runUsd, cost.basis)} of it in this run`;
  return {
    subject: { kind: 'cost' },
    summary: dim(BASES[cost.basis]),
    brief: dotted(
      bold(totalInWords(report)),
      dearest && dearest.usd > 0 && `${dearest.role} ${percent(dearest.usd, cost.totalUsd)}`,
      width > 50 && dim(pricesInWords(report)),
    ),
    rows: [
      fixedRow('total', totalRow(report, width)),
      ...budgetRows(report, width),
      ...roleRows(report, width),
      ...planLimits.flatMap((limit) => limitRow(limit, now, width)),
      ...(cost.runUsd < cost.totalUsd ? [extraRow('run', [dim(thisRun)])] : []),
      ...(cost.basis === 'floor' ? [extraRow('gaps', paragraph(basisInWords(report), width, DIM))] : []),
    ],
  };
};
