import { groupBy } from '../../basics/lists.ts';
import { reuser } from '../../basics/reuse.ts';
import { setting } from '../../client/settings/effective.ts';
import type { Workspace } from '../../client/settings/workspace.ts';
import { ownerOf } from '../findings/checkouts.ts';
import { findingsInRun } from '../findings/index.ts';
import { usdIn } from '../money/ledger.ts';
import { type Swaps, whatIfOf } from '../money/what-if.ts';
import { whyItAsks } from '../permissions/in-run.ts';
import { ofType } from '../session/marks.ts';
import { type Run, readRun, type Surroundings } from '../session/run.ts';
import type { Evidence } from '../session/session-facts.ts';
import { summariserOf } from '../summaries/summariser.ts';
import type { SharedFiles } from '../work/shared-edits.ts';
import { explainDenials } from './denials.ts';
import { type Privacy, textFilter } from './redact.ts';
import { type AgentReport, Details, type Report, type WorktreeReport } from './report.ts';
import { withTextHidden } from './report-text.ts';

export interface ReportOptions extends Privacy {
  readonly sharedFiles?: readonly SharedFiles[];
  readonly budget?: number;
  readonly whatIf?: Swaps;
}

const reuseAgents = reuser<readonly AgentReport[]>();

function withCosts({ inputKind, subagents, cost, consultations, marks }: Run): readonly AgentReport[] {
  const damaged = new Set(
    ofType(marks, 'damage', 'misfit').flatMap((mark) => (mark.type === 'misfit' || mark.mayBeReply ? mark.thread : [])),
  );
  const charged = groupBy(cost.charges, ({ role, agentId }) => (role === 'subagents' ? agentId : undefined));
  const asked = groupBy(consultations, ({ agentId }) => agentId);
  const costs = subagents.map((agent) => {
    const charges = charged.get(agent.id) ?? [];
    const whole = charges.every(({ isFinal, usd }) => isFinal && usd !== undefined);
    // Where its file is missing, its parent's may repeat some of its replies.
    const known =
      agent.onDisk || (inputKind === 'transcript' && charges.length > 0)
        ? charges.length === 0 || charges.some(({ usd }) => usd !== undefined)
        : agent.showsAllReplies && whole;
    return {
      costUsd: known ? usdIn(charges) : null,
      costBasis: whole && !agent.isCutShort && !damaged.has(agent.id) ? 'reported' : 'floor',
      consultations: asked.get(agent.id)?.length ?? 0,
    } as const;
  });
  const figures: unknown[] = [];
  for (const { costUsd, costBasis, consultations: count } of costs) figures.push(costUsd, costBasis, count);
  return reuseAgents(subagents, figures, () =>
    subagents.flatMap((agent, index) => (costs[index] ? { ...agent, ...costs[index] } : [])),
  );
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

export function buildReport(evidence: Evidence, surroundings: Surroundings, options: ReportOptions = {}): Report {
  const run = readRun(evidence, surroundings);
  const { workspace } = surroundings;
  const hidesConversation = options.redact === true || options.hideConversation === true;
  const [show, quote] = [textFilter(options.redact), textFilter(hidesConversation)];
  const scene = { run, workspace, budget: options.budget, sharedFiles: options.sharedFiles, show, quote };
  const advisorModel =
    run.consultations.findLast(({ model }) => model)?.model ?? (workspace && setting(workspace, 'advisorModel')?.value);
  const report: Report = {
    ...run,
    subagents: withCosts(run),
    advisor: { exact: run.coverage.consultations.length === 0, model: advisorModel },
    worktrees: worktreesOf(run, workspace),
    worktreesUnknown: whyWorktreesAreUnknown(run, workspace),
    denials: explainDenials(scene),
    whyItAsks: whyItAsks(scene),
    findings: findingsInRun(scene),
    budget: options.budget,
    whatIf: options.whatIf && whatIfOf(run.cost, options.whatIf, run.prices),
    redacted: options.redact === true,
    hidesConversation,
    details: new Details(summariserOf(evidence.facts).details),
  };
  return withTextHidden(report, options);
}
