// A run's cost and tokens by role, model and agent type, and a count of one for the run itself.

import type { Charge } from '../../analysis/money/charges.ts';
import { groupBy, sum } from '../../basics/lists.ts';
import { ATTRIBUTE, METRIC, PROVIDER, USAGE, usageMetric } from './conventions.ts';
import type { ExportedRun } from './spans.ts';
import type { RunSum } from './telemetry.ts';
import { USAGE_KINDS, usageOf } from './usage.ts';

export function runSums({ report, judgement }: ExportedRun): RunSum[] {
  const agents = new Map(report.subagents.map((agent) => [agent.id, agent]));
  function attributesOf({ role, model, agentId }: Charge) {
    const agent = role === 'subagents' ? agents.get(agentId ?? '') : undefined;
    // A log alone shows part of what each subagent spent. The rest is in the client's total, under no agent's name.
    const isPart = agent && (agent.costUsd === null || agent.costBasis === 'floor');
    return {
      [ATTRIBUTE.role]: role,
      [ATTRIBUTE.provider]: PROVIDER,
      [ATTRIBUTE.responseModel]: model,
      [ATTRIBUTE.agentName]: role === 'subagents' ? (agent?.type ?? 'unknown') : role,
      [ATTRIBUTE.costBasis]: isPart ? 'floor' : report.cost.basis,
    };
  }
  const series = [...groupBy(report.cost.charges, (charge) => JSON.stringify(attributesOf(charge)))];
  /** A series with nothing known has no point, where a zero would be a claim. */
  const pointsOf = (amount: (charge: Charge) => number | undefined) =>
    series.flatMap(([attributes, group]) => {
      const value = sum(group, (charge) => amount(charge) ?? 0);
      return value > 0 ? { attributes: JSON.parse(attributes), value } : [];
    });

  const ofRun = {
    [ATTRIBUTE.responseModel]: report.main.model,
    [ATTRIBUTE.outcome]: report.session.outcome ?? 'unknown',
    [ATTRIBUTE.verdict]: judgement?.verdict,
  };
  return [
    { name: METRIC.runs, description: 'Runs', unit: '{run}', points: [{ attributes: ofRun, value: 1 }] },
    { name: METRIC.cost, description: 'What the run cost', unit: 'USD', points: pointsOf(({ usd }) => usd) },
    ...USAGE_KINDS.map((kind) => ({
      name: usageMetric(USAGE[kind]),
      description: 'Tokens that the run used',
      unit: '{token}',
      points: pointsOf(({ tokens }) => usageOf(tokens)[kind]),
    })),
  ].filter(({ points }) => points.length > 0);
}
