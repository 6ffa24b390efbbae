// Which of a workspace's settings is in force, and where it is set.
import type { Variable } from '../formats/settings.ts';
import { isAlias, shortName } from '../models/identity.ts';
import type { CustomPrices } from '../models/prices.ts';
import type { SettingsFile, Workspace } from './workspace.ts';

export interface Setting {
  readonly value: string;
  /** The file and key. */
  readonly where: string;
}

export function setting(workspace: Workspace, key: 'model' | 'advisorModel' | 'baseRef'): Setting | undefined {
  const file = workspace.files.find(({ settings }) => settings[key]);
  return (
    file && { value: file.settings[key] ?? '', where: `${file.path}: ${key === 'baseRef' ? 'worktree.baseRef' : key}` }
  );
}

/** A settings file's `env` is laid over the environment. */
export function variable(workspace: Workspace, name: Variable): Setting | undefined {
  const file = workspace.files.find(({ settings }) => settings.env[name]);
  const value = file?.settings.env[name] ?? workspace.inherited?.[name];
  return value ? { value, where: file ? `${file.path}: env.${name}` : `${name} in the environment` } : undefined;
}

export function switchedOn(workspace: Workspace, name: Variable): Setting | undefined {
  const found = variable(workspace, name);
  return found && /^(1|true|yes|on)$/i.test(found.value) ? found : undefined;
}

const PROVIDERS = ['BEDROCK', 'VERTEX', 'FOUNDRY', 'ANTHROPIC_AWS'] as const;

export const cloudProvider = (workspace: Workspace): Setting | undefined =>
  PROVIDERS.map((name) => switchedOn(workspace, `CLAUDE_CODE_USE_${name}`)).find(Boolean);

/** An alias stays an alias unless a variable pins it: which model it means changes with the client. */
export function resolveAlias(workspace: Workspace | undefined, model: string): string {
  if (!workspace || !isAlias(model)) return model;
  return variable(workspace, `ANTHROPIC_DEFAULT_${shortName(model).toUpperCase()}_MODEL` as Variable)?.value ?? model;
}

const COMPOUND_ALIASES = new Map([
  ['opusplan', 'sonnet'],
  ['best', 'opus'],
]);

export function mainModel(workspace: Workspace): (Setting & { readonly model: string }) | undefined {
  const found = variable(workspace, 'ANTHROPIC_MODEL') ?? setting(workspace, 'model');
  if (!found || found.value === 'default') return undefined;
  return { ...found, model: resolveAlias(workspace, COMPOUND_ALIASES.get(shortName(found.value)) ?? found.value) };
}

export const managedPrices = (workspace: Workspace | undefined): CustomPrices | undefined =>
  workspace?.files.find(({ scope, settings }) => scope === 'managed' && settings.prices)?.settings.prices;

/** The files whose permission rules the client reads at all. */
export function ruleFiles({ files }: Workspace): readonly SettingsFile[] {
  const managedOnly = files.some(({ scope, settings }) => scope === 'managed' && settings.managedRulesOnly);
  return managedOnly ? files.filter(({ scope }) => scope === 'managed') : files;
}

/** Files that came with the repository, whose allow rules wait for the trust dialog. */
export const filesAwaitingTrust = (workspace: Workspace): SettingsFile[] =>
  ruleFiles(workspace).filter(
    ({ scope, settings }) =>
      !workspace.trusted &&
      settings.rules.allow.length > 0 &&
      (scope === 'project' || (scope === 'local' && workspace.git?.tracksLocalSettings)),
  );
