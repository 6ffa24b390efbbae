// The figures that runs are compared by, and where they differ.
import { type CostBasis, markedDollars, stopwatch, tokenCount } from '../../basics/figures.ts';
import { sum, unique } from '../../basics/lists.ts';
import { cacheWrites, type Tokens, tokenTotal } from '../../client/models/tokens.ts';
import { ROLES, type Role } from '../money/books.ts';
import { knownModelsOf } from '../session/coverage.ts';
import type { Gap } from '../session/gaps.ts';
import type { Report } from './report.ts';
import { modelName, pricesInWords } from './words.ts';

interface Figure {
  readonly text: string;
  /** Only for an amount that is known in full, so that no change is ever worked out from a floor. */
  readonly amount?: number;
}

interface Measure {
  readonly label: string;
  /** Whether its figures hold text from the input. */
  readonly isQuoted?: boolean;
  /** Absent where the measure has nothing to say of this run. */
  readonly of: (report: Report) => Figure | undefined;
}

const UNKNOWN: Figure = { text: '?' };

const money = (usd: number, basis: CostBasis): Figure => ({
  text: markedDollars(usd, basis),
  amount: basis === 'floor' ? undefined : usd,
});

/** `gaps` are what the input does not show of it. */
function amountOf(amount: number, gaps: readonly Gap[], inWords: (amount: number) => string = String): Figure {
  if (gaps.length === 0) return { text: inWords(amount), amount };
  return amount === 0 ? UNKNOWN : { text: `≥${inWords(amount)}` };
}

/** What a resumed or forked session had spent before this run. It is booked under `other`. */
const earlierUsd = ({ cost }: Report) => cost.totalUsd - cost.runUsd;

const ownCost = (report: Report, role: Role) =>
  Math.max(0, report.cost.byRole[role] - (role === 'other' ? earlierUsd(report) : 0));

const HALF_A_CENT = 0.005;

/** Without a transcript, what more than one role can have spent is booked under `other`. */
function roleCost(report: Report, role: Role): Figure {
  const { inputKind, subagents, consultations, cost } = report;
  const took = { main: true, advisor: consultations.length > 0, subagents: subagents.length > 0, other: false };
  const mayBeInOther =
    inputKind === 'result' ? role !== 'other' : inputKind === 'log' && (took.advisor || took.subagents) && took[role];
  const isShort = mayBeInOther && ownCost(report, 'other') >= HALF_A_CENT;
  return money(ownCost(report, role), isShort ? 'floor' : cost.basis);
}

const tokens = (label: string, pick: (tokens: Tokens) => number): Measure => ({
  label,
  of: ({ cost, coverage }) =>
    // A cut-down result has a cost, and none of the tokens behind it.
    cost.totalUsd > 0 && tokenTotal(cost.tokens) === 0
      ? UNKNOWN
      : amountOf(pick(cost.tokens), coverage.tokens, tokenCount),
});

function models(ids: readonly (string | undefined)[], gaps: readonly Gap[] = []): Figure {
  const names = unique(ids.flatMap((id) => (id ? modelName(id) : []))).sort();
  const hasUnknown = gaps.length > 0 || ids.includes(undefined);
  return { text: [...names, ...(hasUnknown ? ['?'] : [])].join(', ') || 'none' };
}

function time({ session: { startedAt, updatedAt }, coverage }: Report): Figure {
  const span = startedAt && updatedAt ? updatedAt - startedAt : 0;
  return span > 0 ? amountOf(span, coverage.end, stopwatch) : UNKNOWN;
}

function linesChanged({ work, coverage }: Report): Figure {
  const isWhole =
    coverage.calls.length === 0 && work.files.every((file) => file.added !== null && file.removed !== null);
  const [added, removed] = [sum(work.files, (file) => file.added ?? 0), sum(work.files, (file) => file.removed ?? 0)];
  if (!isWhole && added + removed === 0) return UNKNOWN;
  return { text: `${isWhole ? '' : '≥'}+${added} -${removed}` };
}

const MEASURES: readonly Measure[] = [
  { label: 'outcome', of: ({ session }) => ({ text: session.outcome ?? session.status }) },
  {
    label: 'main model',
    isQuoted: true,
    of: ({ main }) => models(main.workModels.length > 0 ? main.workModels : [main.model]),
  },
  {
    label: 'advisor model',
    isQuoted: true,
    of: ({ consultations, coverage }) =>
      models(
        consultations.filter(({ outcome }) => outcome !== 'error').map(({ model }) => model),
        consultations.length > 0 ? [] : coverage.consultations,
      ),
  },
  {
    label: 'subagent models',
    isQuoted: true,
    of: ({ subagents, coverage }) =>
      models(
        subagents.flatMap((agent) => knownModelsOf(agent) ?? []),
        coverage.subagentModels,
      ),
  },
  { label: 'cost', of: ({ cost }) => money(cost.runUsd, cost.basis) },
  ...ROLES.map((role) => ({ label: `${role} cost`, of: (report: Report) => roleCost(report, role) })),
  {
    label: 'what-if cost',
    of: (report) =>
      report.whatIf &&
      money(
        Math.max(0, report.whatIf.totalUsd - earlierUsd(report)),
        report.cost.basis === 'floor' ? 'floor' : 'computed',
      ),
  },
  tokens('input tokens', ({ input }) => input),
  tokens('output tokens', ({ output }) => output),
  tokens('cache reads', ({ cacheRead }) => cacheRead),
  tokens('cache writes', cacheWrites),
  { label: 'time', of: time },
  { label: 'calls', of: ({ work, coverage }) => amountOf(work.calls, coverage.calls) },
  { label: 'failed calls', of: ({ work, coverage }) => amountOf(work.failedCalls, coverage.calls) },
  {
    label: 'denials',
    of: ({ denials, session, coverage }) => amountOf(denials.length + session.unlistedDenials, coverage.denials),
  },
  {
    label: 'consultations',
    of: ({ consultations, coverage }) => amountOf(consultations.length, coverage.consultations),
  },
  { label: 'lines changed', of: linesChanged },
  {
    label: 'checks',
    of: ({ trust: { checked }, coverage }) =>
      checked === 'none' && coverage.calls.length > 0 ? UNKNOWN : { text: checked },
  },
  {
    label: 'findings',
    of: ({ findings }) => ({
      text:
        unique(findings.map(({ code }) => code))
          .sort()
          .join(', ') || 'none',
    }),
  },
];

/** All that is kept of a run for its column or row. */
export interface ComparedRun {
  readonly name: string;
  /** In the order of `MEASURES`. */
  readonly figures: readonly (Figure | undefined)[];
  readonly hasEarlierRuns: boolean;
  /** Such as `at list price`. */
  readonly prices: string;
}

/** An empty log is a run of which nothing is known. */
const isEmpty = ({ session, cost }: Report) => !session.id && !session.outcome && cost.charges.length === 0;

export const comparedRun = (name: string, report: Report): ComparedRun => ({
  name,
  figures: MEASURES.map((measure) => measure.of(report)).map((figure) =>
    figure && isEmpty(report) ? UNKNOWN : figure,
  ),
  hasEarlierRuns: earlierUsd(report) > 0,
  prices: pricesInWords(report),
});

export interface ComparedMeasure extends Omit<Measure, 'of'> {
  readonly differs: boolean;
  /** For each run: its figure, and how far that is from the first run's, such as `-40%` or `×3.2`. */
  readonly cells: readonly { readonly text: string; readonly change?: string }[];
}

function changeFrom(first: Figure, { text, amount }: Figure): string | undefined {
  if (!first.amount || !amount || text === first.text) return undefined;
  const ratio = amount / first.amount;
  if (ratio >= 2) return `×${ratio.toFixed(ratio < 10 ? 1 : 0)}`;
  // What is not zero has not fallen by 100%.
  const percent = Math.max(-99, Math.round(100 * (ratio - 1)));
  return percent === 0 ? undefined : `${percent > 0 ? '+' : ''}${percent}%`;
}

export function compareRuns(runs: readonly ComparedRun[]): ComparedMeasure[] {
  return MEASURES.flatMap(({ label, isQuoted }, index) => {
    if (!runs.some(({ figures }) => figures[index])) return [];
    const all = runs.map(({ figures }) => figures[index] ?? UNKNOWN);
    const [first = UNKNOWN] = all;
    const cells = all.map((figure) => ({ text: figure.text, change: changeFrom(first, figure) }));
    return { label, isQuoted, cells, differs: all.some(({ text }) => text !== first.text) };
  });
}
