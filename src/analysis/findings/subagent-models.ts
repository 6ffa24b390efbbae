import { some } from '../../basics/figures.ts';
import { unique } from '../../basics/lists.ts';
import { isBefore } from '../../basics/version.ts';
import { FAMILIES, type Family, familyOf, isNamedBy, shortName } from '../../client/models/identity.ts';
import { finderOf } from '../../client/rules/policy.ts';
import { placeOf } from '../../client/rules/rules.ts';
import { crewOf } from '../../client/settings/crew.ts';
import { resolveAlias } from '../../client/settings/effective.ts';
import { mainModel } from '../../client/settings/main-model.ts';
import { isForced, SOURCE_IN_WORDS, subagentVariable } from '../../client/settings/model-choice.ts';
import type { Workspace } from '../../client/settings/workspace.ts';
import { nameOf, type ProjectCheck, type RunCheck } from './finding.ts';

const FORCED_BY_PREFERENCE: readonly Family[] = ['sonnet', 'haiku', 'opus', 'fable'];

function forceFix(barred: readonly { family: Family }[]): string {
  const allowed = FORCED_BY_PREFERENCE.find((name) => barred.every(({ family }) => family !== name)) ?? 'haiku';
  return `Add to .claude/settings.json: "env": {"CLAUDE_CODE_SUBAGENT_MODEL": "${allowed}", "CLAUDE_CODE_SUBAGENT_MODEL_FORCE": "1"}`;
}

/** Deny and ask rules such as `Agent(model:opus)`. They see only the `model` parameter of a call. */
const modelRules = (workspace: Workspace) =>
  FAMILIES.flatMap((family) =>
    finderOf(workspace)({ request: { tool: 'Agent', subject: '', parameter: { name: 'model', value: family } } })
      .filter(({ parameter }) => parameter?.value !== '*')
      .map((rule) => ({ rule, family })),
  );

export const modelRuleBypassed: RunCheck = ({ run, workspace, show }) => {
  const rules = workspace && !isBefore(run.session.clientVersion, '2.1.178') ? modelRules(workspace) : [];
  if (rules.length === 0) return [];
  return run.subagents.flatMap((agent) => {
    const { id, model, namedModel, choice, type } = agent;
    const found = rules.find(({ family }) => familyOf(model) === family);
    const ruleSawIt = type !== 'workflow-subagent' && familyOf(namedModel) === found?.family;
    if (!model || !found || ruleSawIt) return [];
    return {
      subject: id,
      message: `${nameOf(agent)} ran on ${shortName(model)} (${SOURCE_IN_WORDS[choice.source]}), past the ${found.rule.list} rule ${found.rule.text}.`,
      evidence: `${show(placeOf(found.rule))}. The rule sees only a call's model parameter, and this launch did not name ${found.family}.`,
      fix: forceFix(rules),
      agentId: id,
      at: agent.startedAt,
    };
  });
};

export const modelRuleLeaks: ProjectCheck = ({ workspace, show }) =>
  modelRules(workspace).flatMap(({ rule, family }, _, rules) => {
    const reaching = crewOf(workspace).filter(({ model, source }) =>
      model ? familyOf(model) === family : source === 'inherited',
    );
    const types = (inherits: boolean) =>
      some(
        reaching.flatMap(({ type, source }) => ((source === 'inherited') === inherits ? type : [])),
        4,
      );
    const [named, inheriting] = [types(false), types(true)];
    const main = mainModel(workspace) ? 'the main model' : 'the main model, which is not pinned';
    const routes = [
      named && `by definition or variable (${named})`,
      inheriting && `by inheriting ${main} (${inheriting})`,
    ].filter(Boolean);
    if (routes.length === 0) return [];
    return {
      subject: `${rule.file.path}:${rule.text}:${family}`,
      message: `${rule.text} stops only calls that name it. Subagents still reach ${family} ${routes.join(', and ')}.`,
      evidence: show(placeOf(rule)),
      fix: forceFix(rules),
    };
  });

const NOT_FORCED_FIX = 'To make it win, add "CLAUDE_CODE_SUBAGENT_MODEL_FORCE": "1" beside it.';

export const subagentModelNotForcedInRun: RunCheck = ({ run, workspace, show }) => {
  const wanted = subagentVariable(workspace);
  if (!wanted || isForced(workspace, run.session.clientVersion)) return [];
  const others = run.subagents.filter(({ model }) => model && !isNamedBy(resolveAlias(workspace, wanted.value), model));
  if (others.length === 0) return [];
  const ran = unique(others.map((agent) => `${nameOf(agent)} on ${shortName(agent.model ?? '')}`));
  return [
    {
      message: `CLAUDE_CODE_SUBAGENT_MODEL=${wanted.value} is only a default, and did not keep ${some(ran)} from running.`,
      evidence: `${show(wanted.where)}. A call or a definition beats it, and Explore and Plan ignore it.`,
      fix: NOT_FORCED_FIX,
      at: others[0]?.startedAt,
    },
  ];
};

export const subagentModelNotForcedInProject: ProjectCheck = ({ workspace, show }) => {
  const wanted = subagentVariable(workspace);
  if (!wanted || isForced(workspace, undefined)) return [];
  const value = resolveAlias(workspace, wanted.value);
  const others = crewOf(workspace).filter(
    ({ source, model = '' }) => source === 'definition' && !isNamedBy(value, model) && !isNamedBy(model, value),
  );
  if (others.length === 0) return [];
  return [
    {
      message: `CLAUDE_CODE_SUBAGENT_MODEL=${wanted.value} loses to the model in the definition of ${some(others.map(({ type }) => type))}.`,
      evidence: show(wanted.where),
      fix: NOT_FORCED_FIX,
    },
  ];
};

export const exploreInherits: ProjectCheck = ({ workspace, show }) => {
  const explore = crewOf(workspace).find(({ type, builtIn }) => type === 'Explore' && builtIn);
  const family = familyOf(explore?.model);
  if (explore?.source === 'env-forced' || (family !== 'opus' && family !== 'fable')) return [];
  return [
    {
      message: `The built-in Explore would search on ${family}, because of the main model.`,
      evidence: show(mainModel(workspace)?.where ?? 'the main model'),
      fix: 'Replace it: write .claude/agents/explore.md with "name: Explore", a description and "model: haiku".',
    },
  ];
};
