// Everything about money in a run: its books, the consultations that explain some of them, and its cost.
import { countWhile } from '../../basics/lists.ts';
import type { StatusLineInput } from '../../client/records/status-line.ts';
import { type Coverage, coverageOf } from '../session/coverage.ts';
import type { Survey } from '../session/survey.ts';
import { covers } from '../summaries/order.ts';
import { lastOf, type ReplyGroup } from '../summaries/reply-groups.ts';
import { type Billing, billingOf } from './billing.ts';
import { mergeBills, runBillsOf } from './bills.ts';
import { type BookingSources, bookingsOf } from './bookings.ts';
import { type BookedTotal, type Books, isCovered } from './books.ts';
import type { Charge, Pricing } from './charges.ts';
import { type Consultation, consultationsOf, succeeded } from './consultations.ts';
import { type Cost, chargesOf, costOf } from './ledger.ts';
import { splitLog } from './log-split.ts';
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

function bookedTotals({ totals }: Billing, work: readonly ReplyGroup[]): BookedTotal[] {
  return totals.map(({ at, seq, usd, bills }) => {
    const before = work[countWhile(work, ({ first }) => first.seq < seq) - 1];
    return { at, branch: before && lastOf(before).branch, usd, bills };
  });
}

/** A whole transcript is one run. A part of one opens with the total that it started from. */
const ownBillsOf = ({ inputKind, totals, total }: AccountSources) =>
  total && (inputKind !== 'transcript' || totals.some(({ until }) => until === 0))
    ? runBillsOf(totals, total)
    : { carriedUsd: 0, bills: mergeBills(total?.bills ?? []) };

/** Undefined unless the input is a log alone that has a result. */
function splitIfLog(sources: AccountSources, books: Books, seen: readonly Charge[], asked: readonly Consultation[]) {
  const { inputKind, total, totals, mainModel, subagents, version, pricing } = sources;
  if (!total || (inputKind !== 'log' && inputKind !== 'result')) return undefined;
  const log = {
    results: totals.filter((other) => other === total || covers(total, other)),
    bills: books.runBills,
    seen: seen.filter(isCovered),
    mainModel,
    subagents,
    unpricedAdvice: asked.some((one) => succeeded(one) && !one.tokens),
    showsSubagents: inputKind === 'log',
    version,
    coveredBy: books.totals.length - 1,
  };
  return splitLog(log, pricing);
}

export function accountsOf(sources: AccountSources): Accounts {
  const { summaries, marks, roster, total, totals, subagents, pricing, version, hasMovedOn } = sources;
  const billing = billingOf(totals, total, roster, subagents, marks);
  const { rows, misses } = bookingsOf(sources, billing);
  const asked = consultationsOf(summaries, roster, rows, hasMovedOn);
  const { carriedUsd, bills: runBills } = ownBillsOf(sources);
  const carriesTotal = carriedUsd > 0 && totals.some(({ result }) => result?.sinceLast);
  const coverage = coverageOf({ ...sources, consultations: asked, isBilled: billing.isBilled, carriesTotal });
  const books: Books = {
    version,
    isFork: sources.isFork,
    rows,
    misses,
    totals: bookedTotals(billing, sources.work),
    carriedUsd,
    runBills,
    gaps: coverage.tokens,
  };

  const seen = chargesOf(books, pricing);
  const { unseen = [], advisorModel } = splitIfLog(sources, books, seen, asked) ?? {};
  const statusLineUsd = statusLineTotal(sources.statusLine, marks, version);
  const cost = costOf(books, pricing, { charges: seen.concat(unseen), statusLineUsd });
  const priced = asked.length > 0 ? consultationsOf(summaries, roster, cost.charges, hasMovedOn) : [];
  const consultations = priced.map((one) => (succeeded(one) && !one.model ? { ...one, model: advisorModel } : one));
  return { books, cost, consultations, coverage };
}
