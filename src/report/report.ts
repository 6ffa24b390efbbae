// The one view of a run that every output draws.
import type { CostBasis } from '../basics/figures.ts';
import { groupBy, sum } from '../basics/lists.ts';
import { setting } from '../config/effective.ts';
import type { Commit, Workspace } from '../config/workspace.ts';
import type { Finding } from '../findings/finding.ts';
import { findingsInRun } from '../findings/index.ts';
import { ownerOf } from '../findings/worktrees.ts';
import { usdOf } from '../session/charges.ts';
import type { Evidence } from '../session/fold.ts';
import { type Run, readRun, type Surroundings } from '../session/run.ts';
import type { Subagent } from '../session/subagents.ts';
import { type ExplainedDenial, explainDenials } from './denials.ts';
import { redact, textFilter } from './redact.ts';

export interface AgentReport extends Subagent {
  /** Its own replies: no children, no advisor. Null where the input does not give them. */
  readonly costUsd: number | null;
  readonly costBasis: CostBasis;
  readonly consultations: number;
}

export interface WorktreeReport {
  readonly name: string;
  readonly path: string;
  readonly branch?: string;
  readonly agentId?: string;
  /** Whether the session itself works in it. */
  readonly isCheckout: boolean;
  readonly unseenFiles: readonly string[];
  readonly unseenCount: number;
  readonly unseenCommits: readonly Commit[];
}

export interface Report extends Omit<Run, 'subagents' | 'denials'> {
  readonly subagents: readonly AgentReport[];
  readonly advisor: { readonly exact: boolean; readonly model?: string };
  readonly worktrees: readonly WorktreeReport[];
  /** Why worktrees cannot be listed, if they cannot. */
  readonly worktreesUnknown?: string;
  readonly denials: readonly ExplainedDenial[];
  readonly findings: readonly Finding[];
  readonly budget?: number;
  readonly redacted: boolean;
}

export interface ReportOptions {
  readonly budget?: number;
  readonly redact?: boolean;
}

function withCosts({ subagents, cost, consultations }: Run): AgentReport[] {
  const charged = groupBy(cost.charges, ({ role, agentId }) => (role === 'subagents' ? agentId : undefined));
  const asked = groupBy(consultations, ({ agentId }) => agentId);
  return subagents.map((agent) => {
    const charges = charged.get(agent.id) ?? [];
    const whole = charges.every(({ reply, usd }) => reply?.stop && usd !== undefined);
    const known = agent.onDisk
      ? charges.length === 0 || charges.some(({ usd }) => usd !== undefined)
      : agent.showsAllReplies && whole;
    return {
      ...agent,
      costUsd: known ? sum(charges, usdOf) : null,
      costBasis: whole ? 'reported' : 'floor',
      consultations: asked.get(agent.id)?.length ?? 0,
    };
  });
}

function worktreesOf(run: Run, { git }: Partial<Workspace> = {}): WorktreeReport[] {
  return (git?.worktrees ?? []).map((worktree) => {
    const { name, path, branch, unseenCount, unseenCommits } = worktree;
    const isCheckout = path === git?.checkout;
    const unseenFiles = isCheckout ? [] : (git?.uncommitted ?? []).map((file) => file.path);
    return {
      name,
      path,
      branch,
      agentId: ownerOf(worktree, run.subagents)?.id,
      isCheckout,
      unseenFiles,
      unseenCount,
      unseenCommits,
    };
  });
}

function whyWorktreesAreUnknown({ subagents }: Run, workspace: Workspace | undefined): string | undefined {
  if (!workspace) return 'this run is from another machine';
  const isAwaited = !workspace.git && subagents.some(({ isolated }) => isolated);
  return workspace.gitFault ?? (isAwaited ? 'git has not answered' : undefined);
}

/** Whether the input would show every reply of the run, and so every consultation. */
const showsEveryReply = ({ inputKind, subagents, marks }: Run) =>
  inputKind !== 'result' &&
  subagents.every(({ showsAllReplies }) => showsAllReplies) &&
  !marks.some((mark) => mark.type === 'misfit' || (mark.type === 'damage' && mark.mayBeReply));

export function buildReport(evidence: Evidence, surroundings: Surroundings, options: ReportOptions = {}): Report {
  const run = readRun(evidence, surroundings);
  const { workspace } = surroundings;
  const scene = { run, workspace, budget: options.budget, show: textFilter(options.redact) };
  const advisorModel =
    run.consultations.findLast(({ model }) => model)?.model ?? (workspace && setting(workspace, 'advisorModel')?.value);
  const report: Report = {
    ...run,
    subagents: withCosts(run),
    advisor: { exact: showsEveryReply(run), model: advisorModel },
    worktrees: worktreesOf(run, workspace),
    worktreesUnknown: whyWorktreesAreUnknown(run, workspace),
    denials: explainDenials(scene),
    findings: findingsInRun(scene),
    budget: options.budget,
    redacted: false,
  };
  return options.redact ? redact(report) : report;
}

export const agentById = ({ subagents }: Report, id: string | null | undefined): AgentReport | undefined =>
  id ? subagents.find((agent) => agent.id === id) : undefined;

/** Notes are not warnings: they must not keep the count from ever reaching zero. */
export const warningsOf = (findings: readonly Finding[]): Finding[] =>
  findings.filter(({ severity }) => severity !== 'info');
