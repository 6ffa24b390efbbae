import { mayAdvise } from '../../client/models/advisors.ts';
import { shortName } from '../../client/models/identity.ts';
import { availableModel } from '../../client/settings/available-models.ts';
import { cloudProvider, resolveAlias, setting, switchedOn, variable } from '../../client/settings/effective.ts';
import { mainModel } from '../../client/settings/main-model.ts';
import type { Workspace } from '../../client/settings/workspace.ts';
import { ofType } from '../session/marks.ts';
import type { Draft, ProjectCheck, RunCheck, Show } from './finding.ts';

const REMOVE = 'remove "advisorModel"';
const KEEP = 'CLAUDE_CODE_ENABLE_DEPRECATED_ADVISOR';
const TELEMETRY_SWITCHES = ['DISABLE_TELEMETRY', 'CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC'] as const;

function obstacle(workspace: Workspace, advisor: string, main: string | undefined) {
  const provider = cloudProvider(workspace);
  if (provider)
    return { why: 'cloud providers do not serve it', ...provider, fix: `Use the Anthropic API, or ${REMOVE}.` };
  const off = switchedOn(workspace, 'CLAUDE_CODE_DISABLE_ADVISOR_TOOL');
  if (off) return { why: 'it is switched off', ...off, fix: `Unset CLAUDE_CODE_DISABLE_ADVISOR_TOOL, or ${REMOVE}.` };
  if (!availableModel(workspace, advisor))
    return { why: 'availableModels does not list it', where: undefined, fix: `List it there, or ${REMOVE}.` };
  if (switchedOn(workspace, 'CLAUDE_CODE_ENABLE_EXPERIMENTAL_ADVISOR_TOOL')) return undefined;
  const needsFlag = !switchedOn(workspace, KEEP);
  for (const name of needsFlag ? TELEMETRY_SWITCHES : []) {
    const quiet = variable(workspace, name);
    if (!quiet || /^(0|false)$/i.test(quiet.value)) continue;
    return {
      why: 'with telemetry off the client never fetches its feature flag',
      ...quiet,
      fix: `Set ${KEEP}=1, unset ${name}, or ${REMOVE}: the advisor is deprecated.`,
    };
  }
  if (!main || mayAdvise(resolveAlias(workspace, advisor), main)) return undefined;
  const fix = 'Choose an advisor at least as strong as the main model, such as /advisor fable.';
  return { why: `it may not advise ${shortName(main)}`, where: undefined, fix };
}

function inactive(workspace: Workspace, main: string | undefined, show: Show): Draft[] {
  const advisor = setting(workspace, 'advisorModel');
  const found = advisor && advisor.value !== 'off' && obstacle(workspace, advisor.value, main);
  if (!found) return [];
  return [
    {
      message: `The advisor (${shortName(advisor.value)}) is configured but cannot run: ${found.why}.`,
      evidence: show([advisor.where, found.where].filter(Boolean).join('; ')),
      fix: found.fix,
    },
  ];
}

export const advisorInactiveInProject: ProjectCheck = ({ workspace, show }) =>
  inactive(workspace, mainModel(workspace)?.model, show);

export const advisorInactiveInRun: RunCheck = ({ run, workspace, show }) => {
  const wasThere = run.consultations.length > 0 || ofType(run.marks, 'advisor-offered').length > 0;
  return workspace && !wasThere ? inactive(workspace, run.main.model, show) : [];
};
