// The one view of a run that every output draws.

import type { CostBasis } from '../../basics/figures.ts';
import { groupBy, sum } from '../../basics/lists.ts';
import { memo } from '../../basics/memo.ts';
import { reuser } from '../../basics/reuse.ts';
import { setting } from '../../client/settings/effective.ts';
import type { Commit, Workspace } from '../../client/settings/workspace.ts';
import { ownerOf } from '../findings/checkouts.ts';
import type { SharedFiles } from '../findings/files-shared.ts';
import type { Finding } from '../findings/finding.ts';
import { findingsInRun } from '../findings/index.ts';
import { usdOf } from '../money/charges.ts';
import { withoutRoundingNoise } from '../money/ledger.ts';
import { type Swaps, type WhatIf, whatIfOf } from '../money/what-if.ts';
import { ofType } from '../session/marks.ts';
import { type Run, readRun, type Surroundings } from '../session/run.ts';
import type { Evidence } from '../session/session-facts.ts';
import type { Subagent } from '../session/subagents.ts';
import { summariserOf } from '../summaries/summariser.ts';
import type { StretchDetail } from '../summaries/summary.ts';
import { type ExplainedDenial, explainDenials } from './denials.ts';
import { hiddenBy, type Privacy, textFilter } from './redact.ts';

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

/**
 * Every reply and call, for `activity.ts` and `replies.ts`, which redact what they give out. Being a class keeps it out
 * of the report's own redaction, which would copy it all. A checkpoint restores none of it.
 */
class Details {
  readonly #byThread: readonly (readonly StretchDetail[])[];

  constructor(byThread: readonly (readonly StretchDetail[])[]) {
    this.#byThread = byThread;
  }

  get byThread() {
    return this.#byThread;
  }
}

export interface Report extends Omit<Run, 'subagents' | 'denials'> {
  readonly subagents: readonly AgentReport[];
  readonly advisor: { readonly exact: boolean; readonly model?: string };
  readonly worktrees: readonly WorktreeReport[];
  /** Why worktrees cannot be listed, if they cannot. */
  readonly worktreesUnknown?: string;
  readonly denials: readonly ExplainedDenial[];
  readonly findings: readonly Finding[];
  readonly whatIf?: WhatIf;
  readonly budget?: number;
  readonly redacted: boolean;
  /** Under `--redact` too. No text may then be read again from the files. */
  readonly hidesConversation: boolean;
  readonly details: Details;
}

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
      costUsd: known ? withoutRoundingNoise(sum(charges, usdOf)) : null,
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

/** A worktree that a subagent owns is named after that subagent's id, which is no secret. */
function redacted(report: Report): Report {
  const hidden = hiddenBy({ redact: true }, report);
  const worktrees = hidden.worktrees.map((tree) => (tree.agentId ? { ...tree, name: `agent-${tree.agentId}` } : tree));
  return { ...hidden, worktrees, redacted: true };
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
    findings: findingsInRun(scene),
    budget: options.budget,
    whatIf: options.whatIf && whatIfOf(run.cost, options.whatIf, run.prices),
    redacted: false,
    hidesConversation,
    details: new Details(summariserOf(evidence.facts).details),
  };
  return options.redact ? redacted(report) : hiddenBy(options, report);
}

const agentsById = memo((subagents: readonly AgentReport[]) => new Map(subagents.map((agent) => [agent.id, agent])));

export const agentById = ({ subagents }: Report, id: string | null | undefined): AgentReport | undefined =>
  id ? agentsById(subagents).get(id) : undefined;

/** Notes are not warnings: they must not keep the count from ever reaching zero. */
export const warningsOf = (findings: readonly Finding[]): Finding[] =>
  findings.filter(({ severity }) => severity !== 'info');
