import { clock, counted, dollars, duration, exactDollars, percent, tokenCount } from '../../basics/figures.ts';
import { groupBy, sum } from '../../basics/lists.ts';
import { type CacheMiss, cacheMisses, costliestReplies } from '../../report/breakdown.ts';
import { agentById, type Report } from '../../report/report.ts';
import { basisInWords, pricesInWords, totalInWords, whoIs } from '../../report/words.ts';
import { usdOf } from '../../session/charges.ts';
import { grid } from '../draw/columns.ts';
import { bold, DIM, dim, dotted, type Line, type Piece } from '../draw/line.ts';
import { modelLabel } from '../draw/marks.ts';
import { field, type Page, prose, section, textField } from './page.ts';
import { tokenTable } from './tokens.ts';

const LISTED = { agents: 20, replies: 5, misses: 5 };

const shareRows = (report: Report, shares: readonly (readonly [name: Piece, usd: number, note?: Piece])[]) =>
  shares
    .filter(([, usd]) => usd > 1e-9)
    .sort((a, b) => b[1] - a[1])
    .map(([name, usd, note]) => [name, exactDollars(usd), dim(percent(usd, report.cost.totalUsd)), note]);

function byAgent(report: Report, width: number): Line[] {
  const { charges, totalUsd } = report.cost;
  const owned = charges.filter(({ agentId, role }) => agentId !== undefined && role !== 'other');
  const shares = [...groupBy(owned, ({ agentId }) => agentId)].map(([agentId, own]) => {
    const advice = sum(own, (charge) => (charge.role === 'advisor' ? usdOf(charge) : 0));
    const note = dotted(
      advice > 0 && `${dollars(advice)} of it advice`,
      dim(agentById(report, agentId)?.description ?? ''),
    );
    return [whoIs(report, agentId), sum(own, usdOf), note] as const;
  });
  const rest = ['other', totalUsd - sum(owned, usdOf), dim('housekeeping, earlier runs, or out of sight')] as const;
  const rows = shareRows(report, [...shares, rest]);
  const unlisted = rows.length > LISTED.agents ? [dim(`and ${rows.length - LISTED.agents} cheaper ones`)] : [];
  return [...grid(rows.slice(0, LISTED.agents), width, [1, 2]), ...unlisted];
}

const dearest = (report: Report, width: number): Line[] =>
  grid(
    costliestReplies(report, LISTED.replies).map(({ at, model, agentId, usd, adviceUsd }) => [
      dim(clock(at)),
      exactDollars(usd),
      whoIs(report, agentId),
      modelLabel(model),
      adviceUsd > 0 && dim(`${dollars(adviceUsd)} of it advice`),
    ]),
    width,
    [1],
  );

const causeOf = ({ cause, pause }: CacheMiss) =>
  cause === 'pause' ? `after a pause of ${duration(pause)}` : cause ? 'after a change of model' : '';

function misses(report: Report, width: number): Line[] {
  const found = cacheMisses(report);
  if (found.length === 0) return [dim('None seen.')];
  const rows = found
    .slice(0, LISTED.misses)
    .map((miss) => [
      dim(clock(miss.at)),
      exactDollars(miss.usd),
      whoIs(report, miss.agentId),
      `${tokenCount(miss.tokens)} tokens`,
      dim(causeOf(miss)),
    ]);
  const verdict = `${counted(found.length, 'miss', 'misses')} cost ${dollars(sum(found, usdOf))} more than reading the cache would have.`;
  return [...prose(verdict, width), ...grid(rows, width, [1, 3])];
}

export function costPage(report: Report, width: number): Page {
  const { cost, budget } = report;
  const models = [...cost.byModel].map(([model, usd]) => [modelLabel(model === 'unknown' ? '' : model), usd] as const);
  return {
    title: dotted(bold('Cost'), totalInWords(report)),
    lines: [
      ...textField('total', `${exactDollars(cost.totalUsd)}, ${basisInWords(report)}`, width),
      ...field(
        'client',
        cost.reportedUsd === undefined ? dim('has written no total yet') : exactDollars(cost.reportedUsd),
      ),
      ...field('replies', exactDollars(cost.repliesUsd), dim(', priced by crewtop')),
      ...field('this run', cost.runUsd < cost.totalUsd && exactDollars(cost.runUsd)),
      ...field('budget', budget !== undefined && dollars(budget)),
      ...prose(`Dollars are ${pricesInWords(report)}, which is not what a subscriber pays.`, width, DIM),
      ...section('By model', width, (room) => grid(shareRows(report, models), room, [1, 2])),
      ...section('By agent', width, (room) => byAgent(report, room)),
      ...section('By kind of token', width, (room) => tokenTable(report, cost.charges, room)),
      ...section('The dearest replies', width, (room) => dearest(report, room)),
      ...section('Cache misses', width, (room) => misses(report, room)),
    ],
  };
}
