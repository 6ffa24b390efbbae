// A span for the run, each subagent and each consultation. They hold names, figures and codes, and no free text.

import type { Judgement } from '../../analysis/guard/rules.ts';
import { ROLES, type Role } from '../../analysis/money/books.ts';
import type { Charge } from '../../analysis/money/charges.ts';
import type { Consultation } from '../../analysis/money/consultations.ts';
import type { AgentReport, Report } from '../../analysis/report/report.ts';
import type { RunPeriod } from '../../analysis/session/join.ts';
import { groupBy, sum } from '../../basics/lists.ts';
import { addTokens, NO_TOKENS } from '../../client/models/tokens.ts';
import { ATTRIBUTE, EVENT, OPERATION, PROVIDER, roleCostAttribute } from './conventions.ts';
import { type Attributes, RUN_KEY, type RunSpan, type SpanEvent } from './telemetry.ts';
import { usageAttributes } from './usage.ts';

export interface ExportedRun {
  readonly report: Report;
  readonly period: RunPeriod;
  readonly judgement?: Judgement;
  /** Whether each reply has a span. The tokens and cost are then on those, so that no sum counts them twice. */
  readonly steps: boolean;
}

/** The main thread's span is the run's. */
export const keyOfThread = (agentId: string | null | undefined): string => (agentId ? `agent ${agentId}` : RUN_KEY);

export const commonAttributes = ({ session }: Report, operation: string): Attributes => ({
  [ATTRIBUTE.operation]: operation,
  [ATTRIBUTE.provider]: operation === OPERATION.call ? undefined : PROVIDER,
  [ATTRIBUTE.conversation]: session.id,
});

/** Parts of a log have no time, and a clock may have stepped back. Such times are held inside the run. */
export function heldWithin(run: RunPeriod, from: number | undefined, to: number | undefined): RunPeriod {
  const held = (at: number | undefined, earliest: number) => Math.min(Math.max(at ?? 0, earliest), run.to);
  const start = held(from, run.from);
  return { from: start, to: held(to, start) };
}

function eventsByThread({ report, period, judgement }: ExportedRun): Map<string, SpanEvent[]> {
  const agents = new Set(report.subagents.map(({ id }) => id));
  const event = (name: string, attributes: Attributes, { agentId, at }: { agentId?: string | null; at?: number }) => ({
    thread: keyOfThread(agentId && agents.has(agentId) ? agentId : null),
    name,
    at: heldWithin(period, at || period.to, undefined).from,
    attributes,
  });
  const events = [
    ...report.denials.map((denial) =>
      event(EVENT.denial, { [ATTRIBUTE.toolName]: denial.tool, [ATTRIBUTE.denialCause]: denial.cause }, denial),
    ),
    ...report.findings.map((found) =>
      event(EVENT.finding, { [ATTRIBUTE.findingCode]: found.code, [ATTRIBUTE.findingSeverity]: found.severity }, found),
    ),
    ...(judgement?.rulings ?? []).map(({ rule, verdict }) =>
      event(EVENT.ruling, { [ATTRIBUTE.rule]: rule, [ATTRIBUTE.verdict]: verdict }, {}),
    ),
  ];
  return groupBy(events, ({ thread }) => thread);
}

function ownSpending(charges: readonly Charge[], usd: number | null, { steps }: ExportedRun): Attributes {
  if (steps || usd === null) return {};
  const tokens = charges.reduce((all, charge) => addTokens(all, charge.tokens), NO_TOKENS);
  // The conventions give an agent's span no cache counts.
  return { ...usageAttributes(tokens, ['input', 'output']), [ATTRIBUTE.cost]: usd };
}

function runSpan(run: ExportedRun): RunSpan {
  const { report, period, judgement } = run;
  const { session, main, cost, consultations } = report;
  const byRole = groupBy(cost.charges, ({ role }) => role);
  const usdOf = (role: Role) => sum(byRole.get(role) ?? [], ({ usd = 0 }) => usd);
  return {
    key: keyOfThread(null),
    name: `${OPERATION.agent} main`,
    kind: 'internal',
    ...period,
    errorType: session.outcome === 'error' ? 'run-failed' : session.complete ? undefined : 'unfinished',
    attributes: {
      ...commonAttributes(report, OPERATION.agent),
      ...ownSpending(byRole.get('main') ?? [], usdOf('main'), run),
      ...Object.fromEntries(ROLES.map((role) => [roleCostAttribute(role), usdOf(role)])),
      [ATTRIBUTE.agentName]: 'main',
      [ATTRIBUTE.role]: 'main',
      [ATTRIBUTE.requestModel]: main.requestedModel,
      [ATTRIBUTE.responseModel]: main.model,
      [ATTRIBUTE.runCost]: cost.runUsd,
      [ATTRIBUTE.costBasis]: cost.basis,
      [ATTRIBUTE.outcome]: session.outcome,
      [ATTRIBUTE.consultations]: consultations.length,
      [ATTRIBUTE.clientVersion]: session.clientVersion,
      [ATTRIBUTE.timeKnown]: session.updatedAt > 0,
      [ATTRIBUTE.verdict]: judgement?.verdict,
    },
  };
}

function agentSpan(agent: AgentReport, charges: readonly Charge[], run: ExportedRun): RunSpan {
  const { id, parentId, type, model, status, choice, costUsd, costBasis, consultations } = agent;
  return {
    key: keyOfThread(id),
    parentKey: keyOfThread(parentId),
    name: type ? `${OPERATION.agent} ${type}` : OPERATION.agent,
    kind: 'internal',
    ...heldWithin(run.period, agent.startedAt, agent.stints.at(-1)?.to ?? agent.lastAt),
    errorType: status === 'failed' || status === 'lost' ? status : undefined,
    attributes: {
      ...commonAttributes(run.report, OPERATION.agent),
      ...ownSpending(charges, costUsd, run),
      [ATTRIBUTE.agentName]: type,
      [ATTRIBUTE.role]: 'subagents',
      [ATTRIBUTE.agentId]: id,
      [ATTRIBUTE.requestModel]: agent.namedModel,
      [ATTRIBUTE.responseModel]: model,
      [ATTRIBUTE.modelSource]: choice.source,
      [ATTRIBUTE.costBasis]: costUsd === null ? undefined : costBasis,
      [ATTRIBUTE.status]: status,
      [ATTRIBUTE.consultations]: consultations,
    },
  };
}

function consultationSpan(asked: Consultation, { report, period }: ExportedRun): RunSpan {
  const { id, agentId, at, answeredAt, outcome, model, tokens, usd } = asked;
  return {
    key: `consultation ${id}`,
    parentKey: keyOfThread(agentId),
    name: model ? `${OPERATION.reply} ${model}` : OPERATION.reply,
    kind: 'client',
    ...heldWithin(period, at, answeredAt),
    errorType: outcome === 'error' ? 'advisor-failed' : undefined,
    attributes: {
      ...commonAttributes(report, OPERATION.reply),
      ...(tokens && usageAttributes(tokens)),
      [ATTRIBUTE.agentName]: 'advisor',
      [ATTRIBUTE.role]: 'advisor',
      [ATTRIBUTE.requestModel]: model,
      [ATTRIBUTE.responseModel]: model,
      [ATTRIBUTE.outcome]: outcome,
      [ATTRIBUTE.cost]: usd,
    },
  };
}

export function crewSpans(run: ExportedRun): RunSpan[] {
  const { report } = run;
  const events = eventsByThread(run);
  const byAgent = groupBy(report.cost.charges, ({ role, agentId }) => (role === 'subagents' ? agentId : undefined));
  return [
    runSpan(run),
    ...report.subagents.map((agent) => agentSpan(agent, byAgent.get(agent.id) ?? [], run)),
    ...report.consultations.map((asked) => consultationSpan(asked, run)),
  ].map((span) => ({ ...span, events: events.get(span.key) }));
}
