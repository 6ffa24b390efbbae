// Everything about money in a run: its books, the consultations that explain some of them, and its cost.
import { countWhile } from '../../basics/lists.ts';
import type { Total } from '../../client/records/events.ts';
import type { StatusLineInput } from '../../client/records/status-line.ts';
import { type Coverage, coverageOf } from '../session/coverage.ts';
import type { Survey } from '../session/survey.ts';
import { covers } from '../summaries/order.ts';
import { lastOf } from '../summaries/reply-groups.ts';
import { billingOf } from './billing.ts';
import { mergeBills, runBillsOf } from './bills.ts';
import { type BookingSources, bookingsOf } from './bookings.ts';
import { type Books, isCovered } from './books.ts';
import type { Pricing } from './charges.ts';
import { type Consultation, consultationsOf, succeeded } from './consultations.ts';
import { type Cost, chargesOf, costOf } from './ledger.ts';
import { advisorBills, unseenCharges } from './log-split.ts';
import { statusLineTotal } from './status-line-total.ts';

interface AccountSources extends BookingSources, Omit<Survey, 'consultations' | 'isBilled' | 'carriesTotal'> {
  readonly isFork: boolean;
  readonly version: string | undefined;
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

export function accountsOf(sources: AccountSources): Accounts {
  const { inputKind, summaries, roster, total, totals, work, subagents, pricing, version, hasMovedOn } = sources;
  const billing = billingOf(totals, total, roster, subagents, sources.marks);
  const { totals: booked, isBilled } = billing;
  const { rows, misses } = bookingsOf(sources, billing);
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
  const priced = asked.length > 0 ? consultationsOf(summaries, roster, cost.charges, hasMovedOn) : [];
  const consultations = priced.map((one) => (succeeded(one) && !one.model ? { ...one, model: advisorModel } : one));
  return { books, cost, consultations, coverage };
}
