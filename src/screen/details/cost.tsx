import { usdOf } from '../../analysis/money/charges.ts';
import { WHAT_IF_NOTE } from '../../analysis/money/what-if.ts';
import { type CacheMiss, costliestMisses, costliestReplies } from '../../analysis/report/breakdown.ts';
import { agentById, type Report } from '../../analysis/report/report.ts';
import { savingsOf } from '../../analysis/report/what-if.ts';
import { basisInWords, pricesInWords, totalInWords, whoIs } from '../../analysis/report/words.ts';
import { clock, counted, dollars, duration, exactDollars, percent, tokenCount } from '../../basics/figures.ts';
import { groupBy, sum } from '../../basics/lists.ts';
import { Field, WrappedField } from '../components/field.tsx';
import { ageOfLimits, LimitMeter, limitsOf } from '../components/limit-meter.tsx';
import { Page } from '../components/page.tsx';
import { Paragraph } from '../components/paragraph.tsx';
import { Section } from '../components/section.tsx';
import { Table, TableSection } from '../components/table.tsx';
import type { Shown } from '../shown.ts';
import { bold, DIM, dim, dotted, type Piece } from '../text/line.ts';
import { modelLabel } from '../text/marks.ts';
import type { RunViewProps } from '../view-props.ts';
import { TokenTable } from './token-table.tsx';

const HOW_TO_GET_LIMITS = 'None known. On a subscription, make `crewtop line` your status line to get them.';
const LISTED = { replies: 5, misses: 5 };

type Share = readonly [name: Piece, usd: number, note?: Piece];

const shareRows = (report: Report, shares: readonly Share[]) =>
  shares
    .filter(([, usd]) => usd > 1e-9)
    .sort((a, b) => b[1] - a[1])
    .map(([name, usd, note]) => [name, exactDollars(usd), dim(percent(usd, report.cost.totalUsd)), note]);

const modelShares = ({ cost }: Report): Share[] =>
  [...cost.byModel].map(([model, usd]) => [modelLabel(model === 'unknown' ? '' : model), usd]);

function agentShares(report: Report): Share[] {
  const { charges, totalUsd } = report.cost;
  const owned = charges.filter(({ agentId, role }) => agentId !== undefined && role !== 'other');
  const shares = [...groupBy(owned, ({ agentId }) => agentId)].map(([agentId, own]): Share => {
    const advice = sum(own, (charge) => (charge.role === 'advisor' ? usdOf(charge) : 0));
    const task = dim(agentById(report, agentId)?.description ?? '');
    return [whoIs(report, agentId), sum(own, usdOf), dotted(advice > 0 && `${dollars(advice)} of it advice`, task)];
  });
  return [...shares, ['other', totalUsd - sum(owned, usdOf), dim('housekeeping, earlier runs, or not recorded')]];
}

const replyRows = (report: Report) =>
  costliestReplies(report, LISTED.replies).map(({ at, model, agentId, usd, adviceUsd }) => [
    dim(clock(at)),
    exactDollars(usd),
    whoIs(report, agentId),
    modelLabel(model),
    adviceUsd > 0 && dim(`${dollars(adviceUsd)} of it advice`),
  ]);

const causeOf = ({ cause, pause }: CacheMiss) =>
  cause === 'pause' ? `after a pause of ${duration(pause)}` : cause ? 'after a change of model' : '';

function CacheMisses({ report }: { readonly report: Report }) {
  const misses = costliestMisses(report);
  const total = `${counted(misses.length, 'miss', 'misses')} cost ${dollars(sum(misses, usdOf))} more than reading the cache would have.`;
  const rows = misses.map((miss) => [
    dim(clock(miss.at)),
    exactDollars(miss.usd),
    whoIs(report, miss.agentId),
    `${tokenCount(miss.tokens)} tokens`,
    dim(causeOf(miss)),
  ]);
  return (
    <Section heading="Cache misses">
      {misses.length > 0 ? <Paragraph text={total} /> : <Paragraph text="None seen." style={DIM} />}
      <Table rows={rows} figures={[1, 3]} limit={LISTED.misses} />
    </Section>
  );
}

function PlanLimits({ shown }: { readonly shown: Shown }) {
  const limits = limitsOf(shown);
  return (
    <Section heading="Plan limits">
      {limits.map((limit) => (
        <LimitMeter key={limit.window} limit={limit} now={shown.now} />
      ))}
      <Paragraph text={limits.length > 0 ? ageOfLimits(shown) : HOW_TO_GET_LIMITS} style={DIM} />
    </Section>
  );
}

const savingRows = (report: Report) =>
  savingsOf(report).map(({ flag, words, savedUsd }) => [`${dollars(savedUsd)} less`, words, dim(`--what-if ${flag}`)]);

export function CostDetails({ shown, size }: RunViewProps) {
  const { report } = shown;
  const { cost, budget } = report;
  const isServedOtherwise = cost.unpricedModels.length === 0 && dollars(cost.servedUsd) !== dollars(cost.runUsd);
  return (
    <Page title={bold('Cost')} summary={totalInWords(report)} size={size}>
      <WrappedField label="total" value={`${exactDollars(cost.totalUsd)}, ${basisInWords(report)}`} />
      <Field
        label="client"
        value={cost.reportedUsd === undefined ? dim('has written no total yet') : exactDollars(cost.reportedUsd)}
      />
      <WrappedField
        label="as served"
        value={
          isServedOtherwise ? `${exactDollars(cost.servedUsd)}, at the prices of the models that replied` : undefined
        }
      />
      <Field label="this run" value={cost.runUsd < cost.totalUsd && exactDollars(cost.runUsd)} />
      <Field label="budget" value={budget !== undefined && dollars(budget)} />
      <Paragraph text={`Dollars are ${pricesInWords(report)}, which is not what a subscriber pays.`} style={DIM} />
      <PlanLimits shown={shown} />
      <TableSection heading="What would have cost less" rows={savingRows(report)} figures={[0]}>
        <Paragraph text={WHAT_IF_NOTE} style={DIM} />
      </TableSection>
      <CacheMisses report={report} />
      <TableSection heading="By model" rows={shareRows(report, modelShares(report))} figures={[1, 2]} />
      <TableSection heading="By agent" rows={shareRows(report, agentShares(report))} figures={[1, 2]} />
      <TokenTable report={report} charges={cost.charges} />
      <TableSection heading="The most expensive replies" rows={replyRows(report)} figures={[1]} />
    </Page>
  );
}
