// The spending in logs and transcripts that were named. One run may be in several of them.

import { repliesOf } from '../../analysis/report/replies.ts';
import type { Report } from '../../analysis/report/report.ts';
import { weakestBasis, withoutRoundingNoise } from '../../basics/figures.ts';
import { groupBy, sum } from '../../basics/lists.ts';
import { exceeds } from '../../client/models/prices.ts';
import type { MonitorOptions } from '../monitor/attachment.ts';
import { reportOfSession } from '../monitor/log-sessions.ts';
import { attachOnce } from '../monitor/once.ts';
import { figuresOf } from './entry.ts';
import type { Spending } from './history.ts';
import { type SessionSpending, spendingOf } from './spending.ts';

/** What one input shows of one session. */
interface Sighting {
  readonly spending: SessionSpending;
  readonly replyIds: ReadonlySet<string>;
  /** The client's, in dollars. */
  readonly totals: ReadonlySet<string>;
  readonly reportedUsd: number;
  readonly isTranscript: boolean;
}

const OVERLAP = 'two inputs overlap, and each holds runs that the other lacks';

function sightingOf(report: Report, target: string, index: number): Sighting {
  const { session, books, cost, prices, inputKind } = report;
  const figures = { ...figuresOf(report), id: session.id ?? `input-${index + 1}` };
  const spending = spendingOf(figures, cost, prices, target);
  // Some logs give only a few of their records a time.
  const spends = spending.spends.map((spend) => (spend.at ? spend : { ...spend, at: session.updatedAt }));
  return {
    spending: { ...spending, spends },
    replyIds: new Set(inputKind === 'result' ? [] : repliesOf(report).map(({ id }) => id)),
    totals: new Set(books.totals.flatMap(({ usd }) => (usd > 0 ? usd.toFixed(9) : []))),
    reportedUsd: cost.reportedUsd ?? 0,
    isTranscript: inputKind === 'transcript',
  };
}

/** At equal cost, a transcript has truer times and counts than a log, and a log than a bare result. */
const fullestFirst = (a: Sighting, b: Sighting) =>
  withoutRoundingNoise(b.spending.usd - a.spending.usd) ||
  Number(b.isTranscript) - Number(a.isTranscript) ||
  b.replyIds.size - a.replyIds.size ||
  b.totals.size - a.totals.size;

/** Two runs can cost the same, so totals are compared only where an input has no reply. */
function overlap(a: Sighting, b: Sighting): boolean {
  const key = a.replyIds.size > 0 && b.replyIds.size > 0 ? 'replyIds' : 'totals';
  return [...a[key]].some((item) => b[key].has(item));
}

/** Of the inputs that overlap, the one that shows most counts. Those that do not overlap are different runs. */
function sessionOf(sightings: readonly Sighting[]): SessionSpending {
  const kept: Sighting[] = [];
  for (const next of sightings.toSorted(fullestFirst)) if (!kept.some((one) => overlap(next, one))) kept.push(next);

  const parts = kept.map(({ spending }) => spending);
  const latestTotal = (all: readonly Sighting[]) => Math.max(...all.map(({ reportedUsd }) => reportedUsd));
  const usd = sum(parts, (part) => part.usd);
  const isShort = exceeds(latestTotal(sightings), Math.max(latestTotal(kept), usd));
  return {
    ...(parts[0] as SessionSpending),
    usd,
    basis: isShort ? 'floor' : weakestBasis(parts.map(({ basis }) => basis)),
    gaps: [...parts.flatMap(({ gaps }) => gaps), ...(isShort ? [OVERLAP] : [])],
    spends: parts.flatMap(({ spends }) => spends),
  };
}

export async function spendingInFiles(targets: readonly string[], options: MonitorOptions): Promise<Spending> {
  const sightings: Sighting[] = [];
  let hasCustomPrices = false;
  for (const [index, target] of targets.entries()) {
    const attachment = await attachOnce(target, options);
    const ids = attachment.reader.sessionsInLog;
    for (const id of ids.length > 1 ? ids : [undefined]) {
      const report = id === undefined ? attachment.report(Date.now()) : reportOfSession(attachment, id);
      sightings.push(sightingOf(report, target, index));
      hasCustomPrices ||= report.prices.isCustom;
    }
  }
  const sessions = [...groupBy(sightings, ({ spending }) => spending.id).values()].map(sessionOf);
  return { sessions, problems: [], hasCustomPrices };
}
