import type { OtherText } from '../../basics/private-text.ts';
import type { Workspace } from '../../client/settings/workspace.ts';
import type { Run } from '../session/run.ts';
import type { Subagent } from '../session/subagents.ts';
import type { SharedFiles } from '../work/shared-edits.ts';

export const SEVERITIES = ['error', 'warning', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];

export interface Draft {
  /** What tells it from others of its code, for as long as it stands. */
  readonly subject?: string;
  readonly severity?: Severity;
  readonly message: string;
  readonly evidence: string;
  readonly fix: string;
  readonly agentId?: string | null;
  readonly at?: number;
}

export interface Finding extends Omit<Draft, 'subject' | 'severity'> {
  readonly key: string;
  readonly code: string;
  readonly severity: Severity;
}

/** Every path, rule and error text in a finding goes through this, so that `--redact` hides it. */
export type Show = (privateText: OtherText) => string;

export interface ProjectScene {
  readonly workspace: Workspace;
  /** The client's version, where a run gives it. */
  readonly version?: string;
  readonly show: Show;
}

export interface RunScene {
  readonly run: Run;
  readonly workspace?: Workspace;
  readonly budget?: number;
  readonly sharedFiles?: readonly SharedFiles[];
  readonly show: Show;
  /** As `show`, for a prompt, a reply, a command or a tool's output, which Markdown leaves out too. */
  readonly quote: (text: string) => string;
}

export type ProjectCheck = (scene: ProjectScene) => Draft[];
export type RunCheck = (scene: RunScene) => Draft[];

export const nameOf = (agent: Subagent | undefined): string => (agent ? (agent.type ?? 'a subagent') : 'main');
