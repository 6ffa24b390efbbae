// Verdicts for pipelines. A rule holds only if the input could have shown it broken.
import { counted, exactDollars, some } from '../basics/figures.ts';
import { unique } from '../basics/lists.ts';
import { MAIN } from '../formats/events.ts';
import { isNamedBy } from '../models/identity.ts';
import { exceeds } from '../models/prices.ts';
import type { Report } from '../report/report.ts';
import { whoIs } from '../report/words.ts';
import { ofType } from '../session/facts.ts';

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
  readonly strict?: boolean;
}

type Finding = Omit<Ruling, 'rule'>;
type BlindSpot = string | false;

const broken = (evidence: string): Finding => ({ verdict: 'broken', evidence });

/** Holds, unless something kept a breach from being seen. */
function holdsUnless(evidence: string, ...blindSpots: BlindSpot[]): Finding {
  const blindSpot = blindSpots.find(Boolean);
  return blindSpot ? { verdict: 'unknown', evidence: `${evidence}, but ${blindSpot}` } : { verdict: 'holds', evidence };
}

const unfinished = ({ session }: Report): BlindSpot =>
  !session.complete &&
  (session.status === 'lost' ? 'the input stops before the run finished' : 'the run has not finished');

const bare = ({ inputKind }: Report): BlindSpot => inputKind === 'result' && 'a bare result cannot show that';

function unread({ marks }: Report): BlindSpot {
  const count = ofType(marks, 'damage', 'misfit').length;
  return count > 0 && `${counted(count, 'record')} could not be read`;
}

function unseenSubagents({ subagents }: Report): BlindSpot {
  const count = subagents.filter(({ showsAllReplies }) => !showsAllReplies).length;
  return count > 0 && `the input lacks replies of ${counted(count, 'subagent')}`;
}

const isAmong = (names: readonly string[], model: string) => names.some((name) => isNamedBy(name, model));

function mainModel(report: Report, allowed: readonly string[], strict: boolean): Finding {
  const { work, housekeeping, changes, model, basis } = report.main;
  if (basis === 'usage' && model) {
    const evidence = `the main model was ${model}, by usage only`;
    if (strict) return { verdict: 'unknown', evidence: `${evidence}, which --strict does not accept` };
    return isAmong(allowed, model) ? holdsUnless(evidence, unread(report)) : broken(evidence);
  }
  if (work.length === 0) return { verdict: 'unknown', evidence: 'the input shows no work by any model' };

  const strays = work.filter((reply) => !isAmong(allowed, reply.model));
  const by = (replies: readonly { model: string }[]) => unique(replies.map((reply) => reply.model)).join(', ');
  const aside =
    housekeeping.length > 0
      ? `; ${counted(housekeeping.length, 'housekeeping reply', 'housekeeping replies')} by ${by(housekeeping)} set aside`
      : '';
  const [first] = strays;
  if (!first)
    return holdsUnless(
      `${counted(work.length, 'work reply', 'work replies')}, all by ${by(work)}${aside}`,
      unfinished(report),
      unread(report),
    );
  const fellBack = ofType(report.marks, 'fallback').some(
    ({ to, at, thread }) => thread === MAIN && at <= first.endedAt && isNamedBy(to, first.model),
  );
  const cause = fellBack ? 'fallback' : changes.find(({ at }) => at === first.at)?.cause;
  return broken(
    `${strays.length} of ${counted(work.length, 'work reply', 'work replies')} by ${by(strays)}, the first ${first.id}${cause ? `; recorded cause: ${cause}` : ''}`,
  );
}

function subagentModels(report: Report, barred: readonly string[]): Finding {
  const ran = report.subagents.map((agent) => {
    // A log omits a foreground subagent's text, but names the model that its result came from.
    const models =
      agent.models.length > 0 || agent.onDisk
        ? agent.models
        : agent.status === 'completed' && agent.model
          ? [agent.model]
          : undefined;
    return { agent, models };
  });
  const offenders = ran.flatMap(({ agent, models = [] }) =>
    models.filter((model) => isAmong(barred, model)).map((model) => `${whoIs(report, agent.id)} replied on ${model}`),
  );
  if (offenders.length > 0) return broken(some(offenders));
  const unseen = ran.filter(({ models }) => !models).length;
  const models = unique(ran.flatMap((one) => one.models ?? []));
  const evidence =
    models.length > 0 ? `subagents replied on ${models.join(', ')} only` : 'no reply of a subagent is in the input';
  return holdsUnless(
    evidence,
    bare(report),
    unfinished(report),
    unread(report),
    unseen > 0 && `the model of ${counted(unseen, 'subagent')} is not recorded`,
  );
}

function cost(report: Report, limit: number, strict: boolean): Finding {
  const { runUsd, basis, gaps } = report.cost;
  const figure = {
    reported: "by the client's own total",
    computed: 'computed, with housekeeping uncounted',
    floor: 'at least',
  }[basis];
  const evidence = `the run cost ${exactDollars(runUsd)} (${figure}) against a limit of $${limit}`;
  if (strict && basis === 'computed')
    return { verdict: 'unknown', evidence: `${evidence}, which --strict does not accept` };
  if (exceeds(runUsd, limit)) return broken(evidence);
  return holdsUnless(
    evidence,
    unfinished(report),
    basis === 'floor' && gaps.join('; '),
    basis === 'computed' && unread(report),
  );
}

function consultations(report: Report, limit: number): Finding {
  const evidence = `${counted(report.consultations.length, 'consultation')} seen against a limit of ${limit}`;
  if (report.consultations.length > limit) return broken(evidence);
  return holdsUnless(evidence, bare(report), unfinished(report), unread(report), unseenSubagents(report));
}

function denials(report: Report): Finding {
  // The input of a denied call stays out: a verdict ends up in CI logs.
  const denied = report.denials.map(
    ({ tool, agentId, cause }) => `${tool} for ${whoIs(report, agentId)}${cause === 'unknown' ? '' : ` (${cause})`}`,
  );
  if (denied.length > 0) return broken(`${counted(denied.length, 'call')} denied: ${some(denied)}`);
  const blindSpots = report.session.listsDenials ? [] : [bare(report), unread(report), unseenSubagents(report)];
  return holdsUnless('no denied call is recorded', unfinished(report), ...blindSpots);
}

function success(report: Report): Finding {
  const { outcome, error } = report.session;
  if (outcome === 'error') return broken(`the last turn failed: ${error}`);
  if (outcome === 'success') return holdsUnless('the last turn succeeded', unfinished(report));
  return { verdict: 'unknown', evidence: unfinished(report) || 'the input does not record how the run ended' };
}

export function judge(report: Report, rules: Rules): { verdict: Verdict; rulings: Ruling[] } {
  const { model, noSubagentModel, maxCost, maxConsultations, strict = false } = rules;
  const findings = {
    model: model && mainModel(report, model, strict),
    'no-subagent-model': noSubagentModel && subagentModels(report, noSubagentModel),
    'max-cost': maxCost !== undefined && cost(report, maxCost, strict),
    'max-consultations': maxConsultations !== undefined && consultations(report, maxConsultations),
    'no-denials': rules.noDenials && denials(report),
    succeeded: rules.succeeded && success(report),
  };
  const rulings = Object.entries(findings).flatMap(([rule, finding]) => (finding ? { rule, ...finding } : []));
  const worst = (['broken', 'unknown'] as const).find((verdict) =>
    rulings.some((ruling) => ruling.verdict === verdict),
  );
  return { verdict: worst ?? 'holds', rulings };
}
