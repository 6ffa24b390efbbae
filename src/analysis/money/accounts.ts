// Everything about money in a run: its books, the consultations that explain some of them, and its cost.
import { countWhile, groupBy } from '../../basics/lists.ts';
import { MAIN, type Reply, type Total } from '../../client/records/events.ts';
import type { StatusLineInput } from '../../client/records/status-line.ts';
import { type Coverage, coverageOf } from '../session/coverage.ts';
import { ofType } from '../session/marks.ts';
import type { Survey } from '../session/survey.ts';
import { covers } from '../summaries/order.ts';
import { lastOf, type ReplyGroup } from '../summaries/reply-groups.ts';
import { askedModelOf } from './asked-model.ts';
import { type Billing, billingOf } from './billing.ts';
import { mergeBills, runBillsOf } from './bills.ts';
import { type Books, groupOfOne, isCovered, type MissRow, rowsOf, type Spender, type UsageRow } from './books.ts';
import { missesIn } from './cache-misses.ts';
import type { Pricing } from './charges.ts';
import { type Consultation, consultationsOf, succeeded } from './consultations.ts';
import { type Cost, chargesOf, costOf } from './ledger.ts';
import { advisorBills, unseenCharges } from './log-split.ts';
import { NOBODY } from './remainders.ts';
import { statusLineTotal } from './status-line-total.ts';

interface AccountSources extends Omit<Survey, 'consultations' | 'isBilled' | 'carriesTotal'> {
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
function lastReplyOf({ inputKind, total, mainModel: model }: AccountSources): Reply[] {
  const usage = total?.result?.lastUsage;
  if (inputKind !== 'result' || !usage || !model) return [];
  const { id, at, seq } = total;
  return [
    { kind: 'reply', id, thread: MAIN, at, seq: seq - 1, endedAt: at, model, usage, stop: 'end_turn', usesTool: false },
  ];
}

/** One spender's replies in order, and the model that its thread started with. */
interface SpenderReplies {
  readonly spender: Spender;
  readonly groups: readonly ReplyGroup[];
  readonly startedWith?: string;
}

function spendersOf(sources: AccountSources): SpenderReplies[] {
  const { summaries, roster, subagents, work, housekeeping, marks } = sources;
  const resolvedModels = new Map(
    summaries.notes.flatMap(({ agentId, resolvedModel }) => (resolvedModel ? [[agentId, resolvedModel]] : [])),
  );
  const unowned = summaries.extents.filter(({ thread }) => roster.agentOf(thread) === undefined);
  return [
    {
      spender: { role: 'main', agentId: MAIN },
      groups: [...work, ...lastReplyOf(sources).map(groupOfOne)],
      startedWith: ofType(marks, 'request').findLast(({ opensTurn }) => opensTurn)?.model,
    },
    { spender: { role: 'other', agentId: MAIN }, groups: housekeeping },
    ...subagents.map(
      ({ id, type }): SpenderReplies => ({
        spender: { role: 'subagents', agentId: id, agentType: type },
        groups: roster.summaryOf(id).groups,
        startedWith: resolvedModels.get(id),
      }),
    ),
    ...unowned.map(({ thread }) => ({ spender: NOBODY, groups: summaries.threads.get(thread)?.groups ?? [] })),
  ];
}

function rowsAndMisses(sources: AccountSources, { isBilled, coveredBy: totalOver }: Billing) {
  const { roster, total, marks } = sources;
  const spenders = spendersOf(sources);
  const covered = spenders.flatMap(({ groups }) => groups.filter(({ first }) => isBilled(first)));
  const askedFor = askedModelOf(total?.bills ?? [], covered);
  const compactions = groupBy(ofType(marks, 'compaction'), ({ thread }) => roster.agentOf(thread));
  const rows: UsageRow[] = [];
  const misses: MissRow[] = [];
  for (const { spender, groups, startedWith } of spenders) {
    const rowsOfGroup = (group: ReplyGroup, before?: ReplyGroup) => {
      const coveredBy = totalOver(group.first);
      const billedAs = coveredBy === undefined ? group.first.model : askedFor(group, startedWith);
      return rowsOf(group, { spender, coveredBy, billedAs, previous: before && lastOf(before) });
    };
    for (const [index, group] of groups.entries()) rows.push(...rowsOfGroup(group, groups[index - 1]));
    if (spender.role !== 'other') misses.push(...missesIn(groups, compactions.get(spender.agentId) ?? [], rowsOfGroup));
  }
  return { rows, misses };
}

export function accountsOf(sources: AccountSources): Accounts {
  const { inputKind, summaries, roster, total, totals, work, subagents, pricing, version, hasMovedOn } = sources;
  const billing = billingOf(totals, total, roster, subagents, sources.marks);
  const { totals: booked, isBilled } = billing;
  const { rows, misses } = rowsAndMisses(sources, billing);
  const asked = consultationsOf(summaries, roster, rows, hasMovedOn);
  // A whole transcript is one run. A part of one opens with the total that it started from.
  const run =
    total && (inputKind !== 'transcript' || totals.some(({ until }) => until === 0))
      ? runBillsOf(totals, total)
      : { carriedUsd: 0, bills: mergeBills(total?.bills ?? []) };
  const carriesTotal = run.carriedUsd > 0 && totals.some(({ result }) => result?.sinceLast);
  const coverage = coverageOf({ ...sources, consultations: asked, isBilled, carriesTotal });
  const branchAt = ({ seq }: Total) => {
    const group = work[countWhile(work, ({ first }) => first.seq < seq) - 1];
    return group && lastOf(group).branch;
  };
  const books: Books = {
    version,
    isFork: sources.isFork,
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
      mainModel: sources.mainModel,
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

  const statusLineUsd = statusLineTotal(sources.statusLine, sources.marks, version);
  const cost = costOf(books, pricing, { charges, statusLineUsd });
  const consultations = consultationsOf(summaries, roster, cost.charges, hasMovedOn).map((one) =>
    succeeded(one) && !one.model ? { ...one, model: advisorModel } : one,
  );
  return { books, cost, consultations, coverage };
}
