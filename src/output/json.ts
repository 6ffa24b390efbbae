// The JSON that scripts depend on. Fields may be added; none may be renamed or removed.
import { isoTime } from '../basics/figures.ts';
import type { Finding } from '../findings/finding.ts';
import type { Report } from '../report/report.ts';

export const SCHEMA_VERSION = 1;

export const findingJson = ({ code, severity, message, evidence, fix, agentId, at }: Finding) => ({
  code,
  severity,
  message,
  evidence,
  fix,
  agentId: agentId ?? null,
  at: isoTime(at),
});

export function reportJson(report: Report) {
  const { session, main, consultations, cost } = report;
  const fromMain = consultations.filter(({ agentId }) => agentId === null).length;
  return {
    schemaVersion: SCHEMA_VERSION,
    session: {
      id: session.id ?? null,
      title: session.title ?? null,
      cwd: session.cwd ?? null,
      clientVersion: session.clientVersion ?? null,
      status: session.status,
      waitingFor: session.waitingFor ?? null,
      permissionMode: session.permissionMode ?? null,
      outcome: session.outcome ?? null,
      error: session.error ?? null,
      startedAt: isoTime(session.startedAt),
      updatedAt: isoTime(session.updatedAt),
      damagedLines: session.damagedLines,
    },
    main: {
      model: main.model ?? null,
      requestedModel: main.requestedModel ?? null,
      basis: main.basis ?? null,
      contextTokens: main.contextTokens ?? null,
      contextWindow: main.contextWindow ?? null,
    },
    advisor: {
      total: consultations.length,
      fromMain,
      fromSubagents: consultations.length - fromMain,
      basis: report.advisor.exact ? 'exact' : 'floor',
      consultations: consultations.map(({ agentId, model, usd, at, outcome }) => ({
        agentId,
        model: model ?? null,
        costUsd: usd ?? null,
        at: isoTime(at),
        outcome,
      })),
    },
    subagents: report.subagents.map((agent) => ({
      id: agent.id,
      parentId: agent.parentId,
      type: agent.type ?? null,
      description: agent.description ?? null,
      model: agent.model ?? null,
      modelSource: agent.choice.source,
      status: agent.status,
      costUsd: agent.costUsd,
      costIsFloor: agent.costUsd !== null && agent.costBasis === 'floor',
      consultations: agent.consultations,
    })),
    cost: {
      totalUsd: cost.totalUsd,
      reportedUsd: cost.reportedUsd ?? null,
      runUsd: cost.runUsd,
      basis: cost.basis,
      byRole: cost.byRole,
      byModel: Object.fromEntries(cost.byModel),
    },
    worktrees: report.worktrees.map(({ name, path, branch, agentId, unseenFiles, unseenCount }) => ({
      name,
      path,
      branch: branch ?? null,
      agentId: agentId ?? null,
      unseenFiles,
      unseenCommits: unseenCount,
    })),
    denials: report.denials.map(({ agentId, at, tool, input, cause, ignoredRule }) => ({
      agentId,
      at: isoTime(at),
      tool,
      input,
      cause,
      ignoredRule: ignoredRule ?? null,
    })),
    findings: report.findings.map(findingJson),
  };
}
