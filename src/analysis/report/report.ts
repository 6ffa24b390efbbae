// The one view of a run that every output draws.

import type { CostBasis } from '../../basics/figures.ts';
import { memo } from '../../basics/memo.ts';
import type { Commit } from '../../client/settings/workspace.ts';
import type { Finding } from '../findings/finding.ts';
import type { WhatIf } from '../money/what-if.ts';
import type { WhyItAsks } from '../permissions/in-run.ts';
import type { Run } from '../session/run.ts';
import type { Subagent } from '../session/subagents.ts';
import type { StretchDetail } from '../summaries/summary.ts';
import type { ExplainedDenial } from './denials.ts';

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
 * Every reply and call, with their text unhidden, for `activity.ts`, which hides what it gives out. Being a class keeps
 * them out of whatever prints or compares a report. A checkpoint restores none of it.
 */
export class Details {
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
  readonly whyItAsks?: WhyItAsks;
  readonly findings: readonly Finding[];
  readonly whatIf?: WhatIf;
  readonly budget?: number;
  /** Under `run`: what all the job's sessions have spent, which is what its budget is for. */
  readonly jobUsd?: number;
  readonly redacted: boolean;
  /** Under `--redact` too. No text may then be read again from the files. */
  readonly hidesConversation: boolean;
  readonly details: Details;
}

const agentsById = memo((subagents: readonly AgentReport[]) => new Map(subagents.map((agent) => [agent.id, agent])));

export const agentById = ({ subagents }: Report, id: string | null | undefined): AgentReport | undefined =>
  id ? agentsById(subagents).get(id) : undefined;

/** Notes are not warnings: they must not keep the count from ever reaching zero. */
export const warningsOf = (findings: readonly Finding[]): Finding[] =>
  findings.filter(({ severity }) => severity !== 'info');
