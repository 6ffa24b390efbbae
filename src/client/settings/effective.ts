// Which of a workspace's settings is in force, and where it is set.

import { memo } from '../../basics/memo.ts';
import { isAlias, shortName } from '../models/identity.ts';
import type { CustomPrices } from '../models/prices.ts';
import { mergedPrices } from './pricing.ts';
import type { Variable } from './settings.ts';
import type { SettingsFile, SettingsPlace, Workspace } from './workspace.ts';

export interface Setting {
  readonly value: string;
  /** The file and key. */
  readonly where: string;
}

const KEY_NAMES = { model: 'model', agent: 'agent', advisorModel: 'advisorModel', baseRef: 'worktree.baseRef' };

/** The strongest file that has the key decides, and an empty value there unsets it. */
export function setting(workspace: Workspace, key: keyof typeof KEY_NAMES): Setting | undefined {
  const file = workspace.files.find(({ settings }) => settings[key] !== undefined);
  const value = file?.settings[key];
  return value ? { value, where: `${file.path}: ${KEY_NAMES[key]}` } : undefined;
}

type Environment = Pick<Workspace, 'files' | 'inherited'>;

/** A settings file's `env` is laid over the environment, with empty values too. */
export function variable(workspace: Environment, name: Variable): Setting | undefined {
  const file = workspace.files.find(({ settings }) => settings.env[name] !== undefined);
  const value = file?.settings.env[name] ?? workspace.inherited?.[name];
  return value ? { value, where: file ? `${file.path}: env.${name}` : `${name} in the environment` } : undefined;
}

export function switchedOn(workspace: Environment, name: Variable): Setting | undefined {
  const found = variable(workspace, name);
  return found && /^(1|true|yes|on)$/i.test(found.value) ? found : undefined;
}

const PROVIDERS = ['BEDROCK', 'VERTEX', 'FOUNDRY', 'ANTHROPIC_AWS', 'ANTHROPIC_GOOGLE_CLOUD', 'MANTLE'] as const;

export const cloudProvider = (workspace: Environment): Setting | undefined =>
  PROVIDERS.map((name) => switchedOn(workspace, `CLAUDE_CODE_USE_${name}`)).find(Boolean);

/** Whether requests go anywhere but to Anthropic's own API. */
export const usesOtherEndpoint = (workspace: Environment): boolean =>
  Boolean(cloudProvider(workspace)) ||
  (variable(workspace, 'ANTHROPIC_BASE_URL')?.value ?? 'api.anthropic.com') !== 'api.anthropic.com';

/** An alias stays an alias unless a variable pins it: which model it means changes with the client. */
export function resolveAlias(workspace: Workspace | undefined, model: string): string {
  if (!workspace || !isAlias(model)) return model;
  return variable(workspace, `ANTHROPIC_DEFAULT_${shortName(model).toUpperCase()}_MODEL` as Variable)?.value ?? model;
}

const mergedManagedPrices = memo((files: Workspace['files']) => {
  const layers = files.flatMap(({ scope, settings }) => (scope === 'managed' && settings.prices) || []);
  return layers.length > 0 ? mergedPrices(layers) : undefined;
});

/** The same object for as long as the settings files are the same. */
export const managedPrices = (workspace: Workspace | undefined): CustomPrices | undefined =>
  workspace && mergedManagedPrices(workspace.files);

export const managedRulesOnly = ({ files }: Pick<Workspace, 'files'>): boolean =>
  files.some(({ scope, settings }) => scope === 'managed' && settings.managedRulesOnly);

/** The files whose permission rules the client reads at all. */
export const ruleFiles = ({ files }: Pick<Workspace, 'files'>): readonly SettingsFile[] =>
  managedRulesOnly({ files }) ? files.filter(({ scope }) => scope === 'managed') : files;

/** A file that may have come with the repository: its allow rules and added folders wait for the trust dialog. */
export function awaitsTrust(
  { scope, folder = '', isLinked }: SettingsPlace,
  { trusted, trackingFolders, folders }: Pick<Workspace, 'trusted' | 'trackingFolders' | 'folders'>,
): boolean {
  if (trusted || scope !== 'local') return !trusted && scope === 'project';
  return folder !== folders?.home && Boolean(isLinked || trackingFolders?.includes(folder));
}

export const filesAwaitingTrust = (workspace: Workspace): SettingsFile[] =>
  ruleFiles(workspace).filter((file) => file.settings.rules.allow.length > 0 && awaitsTrust(file, workspace));
