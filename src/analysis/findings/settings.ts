import { counted } from '../../basics/figures.ts';
import { isBefore } from '../../basics/version.ts';
import { filesAwaitingTrust } from '../../client/settings/effective.ts';
import { mainModel, requestedMainModel } from '../../client/settings/main-model.ts';
import { MANAGED_ONLY_KEYS } from '../../client/settings/settings.ts';
import { isInProject, type SettingsFile, type Workspace } from '../../client/settings/workspace.ts';
import { ofType } from '../session/marks.ts';
import type { Run } from '../session/run.ts';
import type { Draft, ProjectCheck, RunCheck, Show } from './finding.ts';

function untrusted(file: string, count: number, evidence: string, workspace: Workspace | undefined, show: Show): Draft {
  const key = `projects[${JSON.stringify(show(workspace?.root ?? '<the project>'))}].hasTrustDialogAccepted`;
  return {
    subject: file,
    message: `${counted(count, 'allow rule')} in ${show(file)} ${count === 1 ? 'is' : 'are'} ignored: this folder is not trusted.`,
    evidence,
    fix: `Open Claude Code here once and accept the trust dialog, or set ${key} to true in ${show(workspace?.trustFile ?? '~/.claude.json')}.`,
  };
}

const awaitingTrust = ({ path, settings }: SettingsFile, workspace: Workspace, show: Show) =>
  untrusted(
    path,
    settings.rules.allow.length,
    `${show(path)}: permissions.allow; ${show(workspace.trustFile)} has no trust for ${show(workspace.root)}`,
    workspace,
    show,
  );

export const allowRulesUntrustedInProject: ProjectCheck = ({ workspace, show }) =>
  filesAwaitingTrust(workspace).map((file) => awaitingTrust(file, workspace, show));

/** The files whose allow rules this run ignored. What it recorded beats today's trust, either way. */
export function ignoredFiles(run: Run, workspace: Workspace | undefined): SettingsFile[] {
  if (!workspace) return [];
  const warned = ofType(run.marks, 'untrusted');
  if (warned.length > 0) return workspace.files.filter(({ path }) => warned.some(({ file }) => file.includes(path)));
  const applied =
    isBefore(run.session.clientVersion, '2.1.195') || ofType(run.marks, 'project-rule-applied').length > 0;
  return applied ? [] : filesAwaitingTrust(workspace);
}

export const allowRulesUntrustedInRun: RunCheck = ({ run, workspace, show }) => {
  const warned = ofType(run.marks, 'untrusted');
  if (warned.length > 0)
    return warned.map(({ file, count }) => untrusted(file, count, 'The client said so on stderr.', workspace, show));
  return workspace ? ignoredFiles(run, workspace).map((file) => awaitingTrust(file, workspace, show)) : [];
};

export const settingsInvalid: ProjectCheck = ({ workspace, version, show }) =>
  workspace.droppedFiles
    .filter(({ since }) => !since || !isBefore(version, since))
    .map(({ path, fault }) => ({
      subject: path,
      message: `The client drops ${show(path)} whole, deny rules and all: ${show(fault)}.`,
      evidence: `${show(path)}: ${show(fault)}`,
      fix: `Correct ${show(path)}. It must be strict JSON, and each known key must have its documented type.`,
    }));

export const agentDefinitionInvalid: ProjectCheck = ({ workspace, show }) =>
  workspace.skippedDefinitions.map(({ path, fault }) => ({
    subject: path,
    message: `The client skips the agent in ${show(path)}: ${fault}.`,
    evidence: `${show(path)}: frontmatter`,
    fix: 'Begin the file with a line of ---, then "name: ..." and "description: ...", each on one line, then --- again.',
  }));

const misplacedSettings: ProjectCheck = ({ workspace, show }) =>
  workspace.files.flatMap((file) => {
    const { scope, path } = file;
    const { defaultMode = '', scopedKeys } = file.settings;
    const keys = scopedKeys.filter((key) =>
      MANAGED_ONLY_KEYS.includes(key) ? scope !== 'managed' : isInProject(file),
    );
    if (isInProject(file) && ['auto', 'bypassPermissions'].includes(defaultMode))
      keys.push(`permissions.defaultMode: ${defaultMode}`);
    return keys.map((key) => ({
      subject: `${path}:${key}`,
      message: `The client ignores ${key} in ${scope} settings.`,
      evidence: `${show(path)}: ${key}`,
      fix: `Move it to ${MANAGED_ONLY_KEYS.includes(key) ? 'managed settings' : '~/.claude/settings.json'}, or remove it.`,
    }));
  });

const wrongManagedValues: ProjectCheck = ({ workspace, show }) =>
  workspace.files.flatMap(({ path, faults = [] }) =>
    faults.map(({ key, fault }) => ({
      subject: `${path}:${key}`,
      message: `The client cannot use one managed setting, and keeps the others: ${show(fault)}.`,
      evidence: show(`${path}: ${key}`),
      fix: 'Ask whoever keeps the managed settings to correct it.',
    })),
  );

const blockedMainModel: ProjectCheck = ({ workspace, show }) => {
  const requested = requestedMainModel(workspace);
  if (!requested || mainModel(workspace)?.where.startsWith(requested.where)) return [];
  return [
    {
      message: `The client ignores the main model ${requested.value}, which availableModels does not allow.`,
      evidence: show(requested.where),
      fix: 'Name a model that is on that list, or add this one to it.',
    },
  ];
};

export const settingIgnored: ProjectCheck = (scene) =>
  [misplacedSettings, wrongManagedValues, blockedMainModel].flatMap((check) => check(scene));
