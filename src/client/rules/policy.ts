// All that the client goes by when it decides on a call.
import { resolve } from 'node:path';
import { memo } from '../../basics/memo.ts';
import { awaitsTrust, managedRulesOnly } from '../settings/effective.ts';
import {
  type DecidingHook,
  PERMISSION_SWITCHES,
  type PermissionSwitch,
  type RuleList,
} from '../settings/permission-settings.ts';
import {
  type Folders,
  isInProject,
  LOCAL_SETTINGS,
  type SettingsFile,
  type SettingsPlace,
  type Workspace,
} from '../settings/workspace.ts';
import { namesBelow } from './path-patterns.ts';
import { type RuleFinder, type RuleQuery, ruleFinder } from './rule-index.ts';
import { type Rule, rulesOf } from './rules.ts';

export const PERMISSION_MODES = ['default', 'acceptEdits', 'plan', 'auto', 'dontAsk', 'bypassPermissions'] as const;
export type PermissionMode = (typeof PERMISSION_MODES)[number];

/** What only the files themselves can say. */
export interface Disk {
  readonly realPath: (path: string) => string;
  readonly isLink: (path: string) => boolean;
  /** Whether a skill sets tools or hooks of its own. Undefined if it is not found. */
  readonly skillAsks: (name: string) => boolean | undefined;
}

const NO_DISK: Disk = { realPath: (path) => path, isLink: () => false, skillAsks: () => undefined };

export interface PermissionPolicy {
  readonly mode: PermissionMode;
  readonly folders: Folders;
  /** The start folder, and then the added ones. */
  readonly workingFolders: readonly string[];
  /** Finds only the rules in force. */
  readonly find: RuleFinder;
  readonly hasReadRuleIn: (list: RuleList) => boolean;
  readonly switches: ReadonlySet<PermissionSwitch>;
  readonly hooks: readonly DecidingHook[];
  readonly disk: Disk;
  /** The narrowest file in which a new allow rule would count. */
  readonly fileForNewRules: SettingsPlace;
  /** The same once the folder is trusted, if it is not. */
  readonly whenTrusted?: PermissionPolicy;
}

export type PolicySource = Pick<
  Workspace,
  'files' | 'droppedFiles' | 'trusted' | 'trackingFolders' | 'folders' | 'root'
>;

export const modeNamed = (name: string | undefined): PermissionMode | undefined =>
  name === 'manual' ? 'default' : PERMISSION_MODES.find((mode) => mode === name);

/** The strongest file that has a switch decides. A project cannot turn its own prompts into denials. */
function switchesOf(files: readonly SettingsFile[]): Set<PermissionSwitch> {
  const isOn = (name: PermissionSwitch) =>
    files
      .filter((file) => name !== 'denyInsteadOfPrompting' || !isInProject(file))
      .map(({ settings }) => settings.switches?.[name])
      .find((on) => on !== undefined);
  return new Set(PERMISSION_SWITCHES.filter(isOn));
}

function modeOf(
  files: readonly SettingsFile[],
  switches: PermissionPolicy['switches'],
  asked?: PermissionMode,
): PermissionMode {
  const setIn = (file: SettingsFile) => {
    const mode = modeNamed(file.settings.defaultMode);
    return isInProject(file) && (mode === 'auto' || mode === 'bypassPermissions') ? undefined : mode;
  };
  const isDisabled = (mode: PermissionMode) =>
    (mode === 'auto' && switches.has('disableAutoMode')) ||
    (mode === 'bypassPermissions' && switches.has('disableBypassPermissionsMode'));
  return [asked, files.map(setIn).find(Boolean)].find((mode) => mode && !isDisabled(mode)) ?? 'default';
}

function fileForNewRules(source: PolicySource): SettingsPlace {
  if (managedRulesOnly(source)) return { scope: 'managed', path: 'the managed settings' };
  const local = source.files.find(({ path }) => path === LOCAL_SETTINGS);
  const isIgnored = local
    ? awaitsTrust(local, source)
    : source.droppedFiles.some(({ path }) => path === LOCAL_SETTINGS);
  if (!isIgnored) return { scope: 'local', path: LOCAL_SETTINGS };
  return source.files.find(({ scope }) => scope === 'user') ?? { scope: 'user', path: '~/.claude/settings.json' };
}

/** An unknown home keeps its `~`, so a rule for a path in it still reads `~/…`. */
export const foldersOf = ({ folders, root }: PolicySource): Folders =>
  folders ?? { start: root, home: '/~', config: '/~/.claude' };

export const absolutePath = (path: string, from: string, { home }: Folders): string =>
  resolve(
    from,
    path.replace(/^~(?=\/|$)/, () => home),
  );

const finders = memo((_: PolicySource['files']): { find?: RuleFinder } => ({}));

/** Every rule of the set-up that matches, in force or not. Built once for as long as the settings files are the same. */
export function finderOf(source: PolicySource): RuleFinder {
  const kept = finders(source.files);
  kept.find ??= ruleFinder(rulesOf(source), foldersOf(source));
  return kept.find;
}

const listsWithReadRules = memo(
  (rules: readonly Rule[]) => new Set(rules.filter(({ tool }) => tool === 'Read').map(({ list }) => list)),
);

export const isUntrusted = ({ list, file }: Rule, source: PolicySource): boolean =>
  list === 'allow' && awaitsTrust(file, source);

export function permissionPolicyOf(
  source: PolicySource,
  options: { mode?: PermissionMode; disk?: Disk } = {},
): PermissionPolicy {
  const { files } = source;
  const { mode, disk = NO_DISK } = options;
  const folders = foldersOf(source);
  const findAny = finderOf(source);
  const switches = switchesOf(files);
  const added = files
    .flatMap((file) => (!awaitsTrust(file, source) && file.settings.additionalDirectories) || [])
    .map((folder) => absolutePath(folder, folders.start, folders));
  return {
    mode: modeOf(files, switches, mode),
    folders,
    workingFolders: [folders.start, ...added, ...added.map(disk.realPath)],
    find: (query) => findAny(query).filter((rule) => !isUntrusted(rule, source)),
    hasReadRuleIn: (list) => listsWithReadRules(rulesOf(source)).has(list),
    switches,
    hooks: switches.has('disableAllHooks') ? [] : files.flatMap(({ settings }) => settings.hooks ?? []),
    disk,
    fileForNewRules: fileForNewRules(source),
    whenTrusted: source.trusted ? undefined : permissionPolicyOf({ ...source, trusted: true }, options),
  };
}

/** For a call that reached the person or was refused, which shows that no hook, sandbox or classifier let it through. */
export const byRulesAlone = (policy: PermissionPolicy): PermissionPolicy => ({
  ...policy,
  hooks: [],
  switches: new Set([...policy.switches, 'disableAutoMode' as const].filter((name) => name !== 'sandbox')),
  whenTrusted: policy.whenTrusted && byRulesAlone(policy.whenTrusted),
});

/** The first rule in `list` that matches any of `queries`. */
export function firstRule({ find }: PermissionPolicy, list: RuleList, queries: readonly RuleQuery[]): Rule | undefined {
  for (const query of queries) {
    const rule = find(query).find((found) => found.list === list);
    if (rule) return rule;
  }
  return undefined;
}

/** An absolute path, and its target if a symbolic link leads elsewhere. The client judges both. */
export const withTarget = (path: string, { disk }: PermissionPolicy): string[] => [
  ...new Set([path, disk.realPath(path)]),
];

export const isInside = (path: string, { workingFolders }: PermissionPolicy): boolean =>
  workingFolders.some((folder) => namesBelow(folder, path));

export const pathQuery = (access: 'Read' | 'Edit', path: string, { workingFolders }: PermissionPolicy): RuleQuery => ({
  access,
  path,
  folders: workingFolders,
});
