// Verdicts for pipelines. A rule holds only if the input shows completely each aspect of the run that the rule needs.
import { counted, exactDollars, some } from '../../basics/figures.ts';
import { sum, unique } from '../../basics/lists.ts';
import { isNamedBy } from '../../client/models/identity.ts';
import { exceeds } from '../../client/models/prices.ts';
import type { Report } from '../report/report.ts';
import { whoIs } from '../report/words.ts';
import { type Aspect, knownModelsOf } from '../session/coverage.ts';
import { gapInWords } from '../session/gaps.ts';
import { ofType, onMain } from '../session/marks.ts';
import { fellBackTo } from '../session/model-changes.ts';

export type Verdict = 'holds' | 'broken' | 'unknown';

export interface Ruling {
  readonly rule: string;
  readonly verdict: Verdict;
  readonly evidence: string;
}

export interface Rules {
  readonly model?: readonly string[];
  readonly noSubagentModel?: readonly string[];
  readonly maxCost?: number;
  readonly maxConsultations?: number;
  readonly noDenials?: boolean;
  readonly succeeded?: boolean;
  readonly noLoops?: boolean;
  readonly strict?: boolean;
}

/** What a rule saw. Only `rulingOf` turns an unbroken one into a verdict, so that none can hold without naming its needs. */
type Observation =
  | { readonly verdict: 'broken' | 'unknown'; readonly evidence: string }
  | { readonly verdict: 'unbroken'; readonly evidence: string; readonly needs: readonly Aspect[] };

const broken = (evidence: string): Observation => ({ verdict: 'broken', evidence });
const unknown = (evidence: string): Observation => ({ verdict: 'unknown', evidence });
const unbroken = (evidence: string, ...needs: Aspect[]): Observation => ({ verdict: 'unbroken', evidence, needs });

/** Every rule needs the end too, since a run that goes on may still break it. */
function rulingOf(rule: string, seen: Observation, { coverage }: Report): Ruling {
  if (seen.verdict !== 'unbroken') return { rule, ...seen };
  const [gap] = ['end' as const, ...seen.needs].flatMap((aspect) => coverage[aspect]);
  return gap
    ? { rule, verdict: 'unknown', evidence: `${seen.evidence}, but ${gapInWords(gap)}` }
    : { rule, verdict: 'holds', evidence: seen.evidence };
}

const isAmong = (names: readonly string[], model: string) => names.some((name) => isNamedBy(name, model));

function mainModel(report: Report, allowed: readonly string[], strict: boolean): Observation {
  const { work, workReplies, workModels, housekeeping, changes, model, basis } = report.main;
  if (basis === 'usage' && model) {
    const evidence = `the main model was ${model}, by usage only`;
    if (strict) return unknown(`${evidence}, which --strict does not accept`);
    if (!isAmong(allowed, model)) return broken(evidence);
    // Damage beside a bare result may be the replies that would tell otherwise.
    return unbroken(evidence, ...(report.session.damagedLines > 0 ? ['mainReplies' as const] : []));
  }
  if (work.length === 0) return unknown('the input shows no work by any model');

  const strays = work.filter(({ first }) => !isAmong(allowed, first.model));
  const all = counted(workReplies, 'work reply', 'work replies');
  const first = strays[0]?.first;
  if (!first) {
    const setAside = `${counted(housekeeping.length, 'housekeeping reply', 'housekeeping replies')} by ${unique(housekeeping.map((reply) => reply.model)).join(', ')} set aside`;
    return unbroken(
      `${all}, all by ${workModels.join(', ')}${housekeeping.length > 0 ? `; ${setAside}` : ''}`,
      'mainReplies',
    );
  }
  const fellBack = fellBackTo(ofType(onMain(report.marks), 'fallback'), first);
  const cause = fellBack ? 'fallback' : changes.find(({ at }) => at === first.at)?.cause;
  const models = workModels.filter((name) => !isAmong(allowed, name)).join(', ');
  return broken(
    `${sum(strays, ({ count }) => count)} of ${all} by ${models}, the first ${first.id}${cause ? `; recorded cause: ${cause}` : ''}`,
  );
}

function subagentModels(report: Report, barred: readonly string[]): Observation {
  const ran = report.subagents.flatMap((agent) =>
    (knownModelsOf(agent) ?? []).map((model) => ({ id: agent.id, model })),
  );
  const offenders = ran.filter(({ model }) => isAmong(barred, model));
  if (offenders.length > 0)
    return broken(some(offenders.map(({ id, model }) => `${whoIs(report, id)} replied on ${model}`)));
  const models = unique(ran.map(({ model }) => model)).join(', ');
  return unbroken(
    models ? `subagents replied on ${models} only` : 'no reply of a subagent is in the input',
    'subagentModels',
  );
}

const COST_BASES = {
  reported: "by the client's own total",
  computed: 'computed, with housekeeping uncounted',
  floor: 'at least',
};

function cost({ cost: { runUsd, basis, gaps }, books }: Report, limit: number, strict: boolean): Observation {
  const evidence = `the run cost ${exactDollars(runUsd)} (${COST_BASES[basis]}) against a limit of $${limit}`;
  if (strict && basis === 'computed') return unknown(`${evidence}, which --strict does not accept`);
  if (exceeds(runUsd, limit)) return broken(evidence);
  // A floor's gaps are those of the tokens, and any price that is missing.
  if (basis === 'floor') return unknown(`${evidence}, but ${gaps.join('; ')}`);
  // A fork's own cost is always added up from its replies.
  return basis === 'computed' || books.isFork
    ? unbroken(evidence, 'tokens', 'subagentReplies')
    : unbroken(evidence, 'tokens');
}

function consultations(report: Report, limit: number): Observation {
  const evidence = `${counted(report.consultations.length, 'consultation')} seen against a limit of ${limit}`;
  return report.consultations.length > limit ? broken(evidence) : unbroken(evidence, 'consultations');
}

// The input of a call stays out of these two: a verdict ends up in CI logs.
function denials(report: Report): Observation {
  const { unlistedDenials } = report.session;
  const denied = report.denials.map(
    ({ tool, agentId, cause }) => `${tool} for ${whoIs(report, agentId)}${cause === 'unknown' ? '' : ` (${cause})`}`,
  );
  const count = denied.length + unlistedDenials;
  if (count === 0) return unbroken('no denied call is recorded', 'denials');
  return broken(
    `${counted(count, 'call')} denied${denied.length > 0 ? `: ${some(denied)}` : ", by the result's count"}`,
  );
}

function loops(report: Report): Observation {
  const looped = report.loops.map(
    ({ agentId, tool, times }) => `${whoIs(report, agentId)} made the same ${tool} call fail ${times} times`,
  );
  return looped.length > 0
    ? broken(some(looped))
    : unbroken(`no loop in ${counted(report.work.calls, 'call')}`, 'calls');
}

function success({ session: { outcome, error }, coverage }: Report): Observation {
  if (outcome === 'error') return broken(`the last turn failed${error ? `: ${error}` : ''}`);
  if (outcome === 'success') return unbroken('the last turn succeeded');
  return unknown(coverage.end[0] ? gapInWords(coverage.end[0]) : 'the input does not record how the run ended');
}

export function judge(report: Report, rules: Rules): { verdict: Verdict; rulings: Ruling[] } {
  const { model, noSubagentModel, maxCost, maxConsultations, strict = false } = rules;
  const observations = {
    model: model && mainModel(report, model, strict),
    'no-subagent-model': noSubagentModel && subagentModels(report, noSubagentModel),
    'max-cost': maxCost !== undefined && cost(report, maxCost, strict),
    'max-consultations': maxConsultations !== undefined && consultations(report, maxConsultations),
    'no-denials': rules.noDenials && denials(report),
    'no-loops': rules.noLoops && loops(report),
    succeeded: rules.succeeded && success(report),
  };
  const rulings = Object.entries(observations).flatMap(([rule, seen]) => (seen ? rulingOf(rule, seen, report) : []));
  const worst = (['broken', 'unknown'] as const).find((verdict) =>
    rulings.some((ruling) => ruling.verdict === verdict),
  );
  return { verdict: worst ?? 'holds', rulings };
}
