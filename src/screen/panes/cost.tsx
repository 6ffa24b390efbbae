import { useMemo } from 'react';
import { ROLES } from '../../analysis/money/books.ts';
import { costByKind } from '../../analysis/report/breakdown.ts';
import type { Report } from '../../analysis/report/report.ts';
import { costliestModelOf } from '../../analysis/report/spending.ts';
import { rateOf, spendingOver } from '../../analysis/report/timeline.ts';
import { partOfCost, pricesInWords, totalInWords } from '../../analysis/report/words.ts';
import { counted, dollars, markedDollars, percent } from '../../basics/figures.ts';
import { groupBy, sum } from '../../basics/lists.ts';
import { memo } from '../../basics/memo.ts';
import { exceeds } from '../../client/models/prices.ts';
import type { TokenKind } from '../../client/models/tokens.ts';
import { Field, LABEL_WIDTH } from '../components/field.tsx';
import { ageOfLimits, LimitMeter, limitHeight, limitsOf, NEARLY_USED } from '../components/limit-meter.tsx';
import { Meter } from '../components/meter.tsx';
import { Panel } from '../components/panel.tsx';
import { TextLine } from '../components/text-line.tsx';
import { inside } from '../geometry.ts';
import { useScreen } from '../hooks/use-screen.ts';
import { useWidth } from '../hooks/use-width.ts';
import type { Need } from '../layout/claim.ts';
import type { Shown } from '../shown.ts';
import { bold, DIM, dim, dotted, firstToFit, type Line, line, measure, packed, span } from '../text/line.ts';
import { ERROR, styleOfModel, WARNING } from '../text/marks.ts';
import { bar, chart, gauge } from '../text/meters.ts';
import { hasTurnEnded } from '../text/phrases.ts';
import type { Pane, PaneProps } from './pane.ts';

const SPARK_WIDTH = 10;
const LONG_RUN_CALLS = 500;
const PACE_KEPT_MS = 10_000;
const NOTABLE_SHARE = 0.02;
const KIND_LABELS: Record<TokenKind, string> = {
  input: 'input',
  output: 'output',
  cacheRead: 'rereading',
  cacheWrite5m: 'caching',
  cacheWrite1h: 'caching',
};
/** Less than this, lost to misses, is not worth a line. */
const NOTABLE_MISS_USD = 0.05;

/** The pace takes a pass over the whole run. In a long one, where a reply hardly moves it, it is kept for some seconds. */
function usePace({ report, now }: Shown) {
  const { session, work } = report;
  const occasion =
    work.calls < LONG_RUN_CALLS ? report : [session.id, hasTurnEnded(report), Math.floor(now / PACE_KEPT_MS)].join();
  // biome-ignore lint/correctness/useExhaustiveDependencies: `occasion` decides when the report counts as new
  return useMemo(
    () => ({ rate: rateOf(report), spark: chart(spendingOver(report, SPARK_WIDTH)).join('').replaceAll(' ', '▁') }),
    [occasion],
  );
}

/** Where the main thread spent nearly all, a split by role would say nothing, so the split is by kind of token. */
function isByRole({ cost: { byRole, totalUsd } }: Report): boolean {
  return byRole.advisor + byRole.subagents > 0 || byRole.other > totalUsd * NOTABLE_SHARE;
}

const dearestFirst = <Share extends { readonly usd: number }>(shares: readonly Share[]) =>
  shares.filter(({ usd }) => usd > 0).sort((a, b) => b.usd - a.usd);

const roleSharesOf = (report: Report) =>
  isByRole(report) ? dearestFirst(ROLES.map((role) => ({ role, usd: report.cost.byRole[role] }))) : [];

/** Such as `caching 60%`. */
const kindsInWords = memo((report: Report): Line[] => {
  if (isByRole(report)) return [];
  const kinds = groupBy(costByKind(report, report.cost.charges), ({ kind }) => KIND_LABELS[kind]);
  const shares = [...kinds].map(([label, parts]) => ({ label, usd: sum(parts, ({ usd }) => usd) }));
  return dearestFirst(shares)
    .filter(({ usd }) => usd > report.cost.totalUsd * NOTABLE_SHARE)
    .map(({ label, usd }) => line(`${label} `, dim(percent(usd, report.cost.totalUsd))));
});

const todayInWords = ({ today }: Shown) =>
  today &&
  today.sessions > 0 &&
  line(markedDollars(today.usd, today.basis), dim(` in ${counted(today.sessions, 'session')}`));

const storeInWords = ({ today }: Shown) => today?.storeFault && span('▲ not being stored: H says why', WARNING);

const missesInWords = (report: Report) =>
  report.cost.cacheMissUsd >= NOTABLE_MISS_USD && line(dollars(report.cost.cacheMissUsd), dim(' lost to misses'));

const runInWords = ({ cost }: Report) => cost.runUsd < cost.totalUsd && markedDollars(cost.runUsd, cost.basis);

function TotalLine({ shown }: { readonly shown: Shown }) {
  const { report } = shown;
  const { rate, spark } = usePace(shown);
  const total = line(bold(totalInWords(report)), ' ', dim(pricesInWords(report)));
  const pace = line(rate && `${partOfCost(report, rate.usd)}/min`);
  const averaged = line(pace, rate?.isAverage && dim(' avg'));
  const wordings = rate ? [line(averaged, ' ', dim(spark)), averaged, pace, []] : [];
  return <TextLine text={total} right={firstToFit(useWidth() - measure(total) - 2, wordings)} />;
}

function BudgetMeter({ report, budget }: { readonly report: Report; readonly budget: number }) {
  const usd = report.jobUsd ?? report.cost.runUsd;
  const label = exceeds(usd, report.cost.runUsd) ? 'whole job' : 'budget';
  const isOver = exceeds(usd, budget);
  const style = isOver ? ERROR : usd > budget * NEARLY_USED ? WARNING : undefined;
  const figure = span(`${isOver ? 'over' : `${percent(usd, budget)} of`} ${dollars(budget)}`, style);
  return <Meter label={label} bar={(width) => gauge(usd / budget, width, style)} figure={figure} />;
}

function ShareMeters({ report }: Pick<Shown, 'report'>) {
  const { totalUsd } = report.cost;
  const amountWidth = Math.max(dollars(totalUsd).length, '<$0.01'.length);
  return roleSharesOf(report).map(({ role, usd }) => {
    const style = role === 'other' ? DIM : styleOfModel(costliestModelOf(report, role));
    const figure = line(dollars(usd).padStart(amountWidth), dim(percent(usd, totalUsd).padStart(5)));
    return <Meter key={role} label={role} bar={(width) => bar(usd / totalUsd, width, style)} figure={figure} />;
  });
}

function needOf(shown: Shown): Need {
  const { report } = shown;
  const fields = [runInWords(report), todayInWords(shown), storeInWords(shown), missesInWords(report)];
  const budget = Number(report.budget !== undefined);
  const figures = 1 + budget + fields.filter(Boolean).length + sum(limitsOf(shown), limitHeight);
  const wanted = figures + roleSharesOf(report).length;
  return { least: Math.min(wanted, 2), wanted, most: wanted + Number(kindsInWords(report).length > 0) };
}

function CostPane({ shown, frame }: PaneProps) {
  const { report, now } = shown;
  const { openDetails } = useScreen();
  const { width, height } = inside(frame.size);
  const hidden = needOf(shown).wanted - height;
  return (
    <Panel
      {...frame}
      note={dotted(hidden > 0 && `+${hidden} more`, dim(ageOfLimits(shown)))}
      onOpen={() => openDetails({ kind: 'cost' })}
    >
      <TotalLine shown={shown} />
      <Field label="history" value={storeInWords(shown)} />
      {report.budget !== undefined && <BudgetMeter report={report} budget={report.budget} />}
      <ShareMeters report={report} />
      <Field label="this run" value={runInWords(report)} />
      <Field label="today" value={todayInWords(shown)} />
      {limitsOf(shown).map((limit) => (
        <LimitMeter key={limit.window} limit={limit} now={now} />
      ))}
      <Field label="cache" value={missesInWords(report)} />
      <Field label="spent on" value={dotted(...(packed(kindsInWords(report), width - LABEL_WIDTH)[0] ?? []))} />
    </Panel>
  );
}

export const costPane: Pane = {
  name: 'Cost',
  Component: CostPane,
  brief({ report }) {
    const [top] = roleSharesOf(report);
    const share = top && `${top.role} ${percent(top.usd, report.cost.totalUsd)}`;
    return dotted(bold(totalInWords(report)), share, dim(pricesInWords(report)));
  },
  need: needOf,
};
