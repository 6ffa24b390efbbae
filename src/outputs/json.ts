// The JSON that scripts depend on. Fields may be added; none may be renamed or removed.

import type { Finding } from '../analysis/findings/finding.ts';
import type { Report } from '../analysis/report/report.ts';
import type { Turn } from '../analysis/turns/turns.ts';
import type { OpenCall } from '../analysis/work/open-calls.ts';
import type { Work } from '../analysis/work/work.ts';
import { isoTime } from '../basics/figures.ts';
import { cacheWrites, type Tokens } from '../client/models/tokens.ts';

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

const tokensJson = (tokens: Tokens) => ({
  input: tokens.input,
  output: tokens.output,
  cacheRead: tokens.cacheRead,
  cacheWrite: cacheWrites(tokens),
});

export const waitingOnJson = (call: OpenCall | undefined) =>
  call ? { agentId: call.agentId, tool: call.tool, input: call.input } : null;

const turnJson = (turn: Turn) => ({
  prompt: turn.prompt.text,
  at: isoTime(turn.at),
  endedAt: isoTime(turn.endedAt),
  lastWords: turn.lastWords?.text ?? null,
  costUsd: turn.costUsd,
  calls: turn.calls,
  failedCalls: turn.failedCalls,
  subagents: turn.subagentIds.length,
  files: turn.files,
  checked: turn.checked,
});

const workJson = (work: Work) => ({
  calls: work.calls,
  failedCalls: work.failedCalls,
  tools: work.tools.map(({ tool, calls, failed }) => ({ tool, calls, failed })),
  tasks: work.tasks.map(({ subject, status }) => ({ subject, status })),
  files: work.files.map(({ path, added, removed }) => ({ path, added, removed })),
  shells: work.shells.map(({ command, status, exitCode }) => ({ command, status, exitCode: exitCode ?? null })),
  pullRequests: work.pullRequests.map(({ number, url }) => ({ number, url })),
});

const trustJson = ({ checks, checked, risks, commits }: Report['trust']) => ({
  checks: checks.map(({ command, kind, result, agentId, at }) => ({ command, kind, result, agentId, at: isoTime(at) })),
  checked,
  risks: risks.map(({ kind, input, agentId, at }) => ({ kind, input, agentId, at: isoTime(at) })),
  commits: commits.map(({ sha, subject }) => ({ sha: sha ?? null, subject: subject ?? null })),
});

export function reportJson(report: Report) {
  const { session, main, consultations, cost, whatIf } = report;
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
      branch: session.branch ?? null,
      statusSince: isoTime(session.statusSince),
      waitingOn: waitingOnJson(session.waitingOn),
      lastWords: session.lastWords ?? null,
      unlistedDenials: session.unlistedDenials,
    },
    main: {
      model: main.model ?? null,
      requestedModel: main.requestedModel ?? null,
      basis: main.basis ?? null,
      contextTokens: main.contextTokens ?? null,
      contextWindow: main.contextWindow ?? null,
      effort: main.effort ?? null,
      running: main.running ? { tool: main.running.tool, input: main.running.input } : null,
      compactsAt: main.compactsAt ?? null,
      contextParts: main.contextParts ?? null,
      largestResults: main.largestResults.map(({ tool, input, tokens }) => ({ tool, input, tokens })),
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
      brief: agent.brief?.text ?? null,
      answer: agent.answer?.text ?? null,
      effort: agent.effort ?? null,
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
      tokens: tokensJson(cost.tokens),
      cacheMissUsd: cost.cacheMissUsd,
    },
    whatIf: whatIf ? { totalUsd: whatIf.totalUsd, byRole: whatIf.byRole, note: whatIf.note } : null,
    turns: report.turns.map(turnJson),
    work: { turns: report.turns.length, ...workJson(report.work), ...trustJson(report.trust) },
    planLimits: report.planLimits.map(({ window, used, resetsAt, seenAt }) => ({
      window,
      used: used ?? null,
      resetsAt: isoTime(resetsAt),
      seenAt: isoTime(seenAt),
    })),
    worktrees: report.worktrees.map(({ name, path, branch, agentId, unseenFiles, unseenCount }) => ({
      name,
      path,
      branch: branch ?? null,
      agentId: agentId ?? null,
      unseenFiles,
      unseenCommits: unseenCount,
    })),
    denials: report.denials.map(({ agentId, at, tool, input, cause, rule, file, feedback, ignoredRule, why, fix }) => ({
      agentId,
      at: isoTime(at),
      tool,
      input,
      cause,
      rule: rule ?? null,
      file: file ?? null,
      feedback: feedback ?? null,
      ignoredRule: ignoredRule ?? null,
      why,
      fix,
    })),
    findings: report.findings.map(findingJson),
  };
}
