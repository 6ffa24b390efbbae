// A project's set-up as plain data. `runtime/workspace/` reads it from disk, and a demo brings its own.
import type { Definition } from './definition.ts';
import type { Settings, Variables } from './settings.ts';
import type { KeyFault } from './settings-faults.ts';

export type Scope = 'managed' | 'local' | 'project' | 'user';

export const LOCAL_SETTINGS = '.claude/settings.local.json';

export interface SettingsPlace {
  readonly scope: Scope;
  /** As a person would write it: relative to the project, or under `~`. */
  readonly path: string;
  /** Of a local file: the folder that it belongs to. */
  readonly folder?: string;
  /** A local file that is a symbolic link, or in a `.claude` that is one. */
  readonly isLinked?: boolean;
}

export const isInProject = ({ scope }: SettingsPlace): boolean => scope === 'project' || scope === 'local';

export interface SettingsFile extends SettingsPlace {
  readonly settings: Settings;
  /** The wrong values that the client passes over in a managed file. */
  readonly faults?: readonly KeyFault[];
}

export interface SkippedFile {
  readonly path: string;
  readonly fault: string;
  /** Clients before this version may load the file. */
  readonly since?: string;
}

export interface Worktree {
  readonly name: string;
  readonly path: string;
  readonly branch?: string;
  readonly createdAt: number;
  /** Whether a living process holds its lock. */
  readonly inUse: boolean;
  readonly unseenCount: number;
  /** The newest of the commits that it cannot see. */
  readonly unseenCommits: readonly Commit[];
}

export interface Commit {
  readonly hash: string;
  readonly subject: string;
  readonly at: number;
}

export interface GitState {
  /** The root of the checkout that the session works in. */
  readonly checkout: string;
  readonly uncommitted: readonly { readonly path: string; readonly changedAt?: number }[];
  readonly ignored: readonly string[];
  readonly commitTimes: readonly number[];
  /** Commits in HEAD and not on the remote's default branch, where new worktrees start. */
  readonly unpushed: number;
  readonly worktrees: readonly Worktree[];
}

export interface Folders {
  /** Where the client starts. */
  readonly start: string;
  readonly home: string;
  /** The client's own, such as `~/.claude`. */
  readonly config: string;
}

export interface Workspace {
  /** Absent in a demo. */
  readonly folders?: Folders;
  /** The folder whose trust counts: the repository's main checkout, or else the project folder. */
  readonly root: string;
  readonly trusted: boolean;
  readonly trustFile: string;
  /** Highest rank first. */
  readonly files: readonly SettingsFile[];
  readonly droppedFiles: readonly SkippedFile[];
  /** Highest rank first. */
  readonly definitions: readonly (Definition & { readonly path: string })[];
  readonly skippedDefinitions: readonly SkippedFile[];
  /** Of the names that follow one leading slash in path rules, those that exist in each folder. */
  readonly anchoredNames?: Readonly<Record<keyof Folders, readonly string[]>>;
  /** The environment that the client would inherit. Only doctor can assume that it is crewtop's own. */
  readonly inherited?: Variables;
  /** Absent outside a repository, and where git is missing, slow or not asked. */
  readonly git?: GitState;
  /** The folders whose local settings file git tracks. */
  readonly trackingFolders?: readonly string[];
  /** Why git gave no answer. */
  readonly gitFault?: string;
}
