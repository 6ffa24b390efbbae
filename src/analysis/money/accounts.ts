// Everything about money in a run: its books, the consultations that explain some of them, and its cost.
import { countWhile, groupBy } from '../../basics/lists.ts';
import { MAIN, type Place, type Reply, type Total } from '../../client/records/events.ts';
import type { StatusLineInput } from '../../client/records/status-line.ts';
import { type Coverage, coverageOf, type Survey } from '../session/coverage.ts';
import { ofType } from '../session/marks.ts';
import { covers } from '../summaries/order.ts';
import { lastOf, type ReplyGroup } from '../summaries/reply-groups.ts';
import { billingOf } from './billing.ts';
import { carriesItsTotal, mergeBills, runBillsOf } from './bills.ts';
import { type Books, groupOfOne, isCovered, type MissRow, rowsOf, type Spender, type UsageRow } from './books.ts';
import { missesIn } from './cache-misses.ts';
import type { Pricing } from './charges.ts';
import { type Consultation, consultationsOf, succeeded } from './consultations.ts';
import { type Cost, chargesOf, costOf } from './ledger.ts';
import { advisorBills, unseenCharges } from './log-split.ts';
import { statusLineTotal } from './status-line-total.ts';

interface Spending extends Omit<Survey, 'consultations' | 'isBilled' | 'carriesTotal'> {
  readonly isFork: boolean;
  readonly version: string | undefined;
  readonly work: readonly ReplyGroup[];
  readonly housekeeping: readonly ReplyGroup[];
  readonly mainModel: string | undefined;
  readonly pricing: Pricing;
  readonly statusLine: StatusLineInput | undefined;
  readonly hasMovedOn: (agentId: string | null, at: number) => boolean;
}

export interface Accounts {
  readonly books: Books;
  readonly cost: Cost;
  readonly consultations: readonly Consultation[];
  readonly coverage: Coverage;
}

/** A bare result still gives the usage of its last reply, and with it any consultation in that reply. */
function lastReplyOf({ inputKind, total, mainModel: model }: Spending): Reply[] {
  const usage = total?.result?.lastUsage;
  if (inputKind !== 'result' || !usage || !model) return [];
  const { id, at, seq } = total;
  return [
    { kind: 'reply', id, thread: MAIN, at, seq: seq - 1, endedAt: at, model, usage, stop: 'end_turn', usesTool: false },
  ];
}

function rowsAndMisses(spending: Spending, coveredBy: (place: Place) => number | undefined) {
  const { summaries, roster, subagents, work, housekeeping, total, marks } = spending;
  const logModel = ofType(marks, 'request').findLast(({ opensTurn }) => opensTurn)?.model;
  const compactions = groupBy(ofType(marks, 'compaction'), ({ thread }) => roster.agentOf(thread));
  const rows: UsageRow[] = [];
  const misses: MissRow[] = [];
  const book = (spender: Spender, groups: readonly ReplyGroup[]) => {
    const rowsOfGroup = (group: ReplyGroup, before?: ReplyGroup) =>
      rowsOf(group, {
        spender,
        coveredBy: coveredBy(group.first),
        total,
        logModel,
        previous: before && lastOf(before),
      });
    for (const [index, group] of groups.entries()) rows.push(...rowsOfGroup(group, groups[index - 1]));
    if (spender.role === 'other') return;
    for (const miss of missesIn(groups, compactions.get(spender.agentId) ?? [], rowsOfGroup)) misses.push(miss);
  };
  book({ role: 'main', agentId: null }, [...work, ...lastReplyOf(spending).map(groupOfOne)]);
  book({ role: 'other', agentId: null }, housekeeping);
  for (const { id, type } of subagents)
    book({ role: 'subagents', agentId: id, agentType: type }, roster.summaryOf(id).groups);
  for (const { thread } of summaries.extents) {
    if (roster.agentOf(thread) === undefined)
      book({ role: 'other', agentId: undefined }, summaries.threads.get(thread)?.groups ?? []);
  }
  return { rows, misses };
}

export function accountsOf(spending: Spending): Accounts {
  const { inputKind, summaries, roster, total, totals, work, subagents, pricing, version, hasMovedOn } = spending;
  const { totals: booked, isBilled, coveredBy } = billingOf(totals, total, roster, subagents, spending.marks);
  const { rows, misses } = rowsAndMisses(spending, coveredBy);
  const asked = consultationsOf(summaries, roster, rows, hasMovedOn);
  // A whole transcript is one run. A part of one opens with the total that it started from.
  const run =
    total && (inputKind !== 'transcript' || totals.some(({ until }) => until === 0))
      ? runBillsOf(totals, total)
      : { carriedUsd: 0, bills: mergeBills(total?.bills ?? []) };
  const saysWhatItAdded = totals.some(({ result }) => result?.sinceLast);
  const carriesTotal = run.carriedUsd > 0 && saysWhatItAdded;
  const coverage = coverageOf({ ...spending, consultations: asked, isBilled, carriesTotal });
  const branchAt = ({ seq }: Total) => {
    const group = work[countWhile(work, ({ first }) => first.seq < seq) - 1];
    return group && lastOf(group).branch;
  };
  const books: Books = {
    version,
    // A fork's log may not say what total it started from.
    isFork:
      spending.isFork &&
      (inputKind === 'transcript' || (run.carriedUsd === 0 && carriesItsTotal(version) && !saysWhatItAdded)),
    rows,
    misses,
    totals: booked.map((one) => ({ at: one.at, branch: branchAt(one), usd: one.usd, bills: one.bills })),
    carriedUsd: run.carriedUsd,
    runBills: run.bills,
    gaps: coverage.tokens,
  };

  let charges = chargesOf(books, pricing);
  let advisorModel: string | undefined;
  if (total && (inputKind === 'log' || inputKind === 'result')) {
    const log = {
      results: totals.filter((other) => other === total || covers(total, other)),
      bills: run.bills,
      seen: charges.filter(isCovered),
      mainModel: spending.mainModel,
      subagents,
      unpricedAdvice: asked.some((one) => succeeded(one) && !one.tokens),
      showsSubagents: inputKind === 'log',
      version,
      coveredBy: booked.length - 1,
    };
    const [bill, rival] = advisorBills(log);
    advisorModel = rival ? undefined : bill?.model;
    charges = [...charges, ...unseenCharges(log, pricing)];
  }

  const statusLineUsd = statusLineTotal(spending.statusLine, spending.marks, version);
  const cost = costOf(books, pricing, { charges, statusLineUsd });
  const consultations = consultationsOf(summaries, roster, cost.charges, hasMovedOn).map((one) =>
    succeeded(one) && !one.model ? { ...one, model: advisorModel } : one,
  );
  return { books, cost, consultations, coverage };
}
