// The client's order for choosing the main thread's model.
import { newestOf } from '../models/catalog.ts';
import { familyOf, sameModel, shortName } from '../models/identity.ts';
import { availableModel } from './available-models.ts';
import { resolveAlias, type Setting, setting, variable } from './effective.ts';
import type { Workspace } from './workspace.ts';

export interface MainModel extends Setting {
  /** The alias or id that `value` comes to outside plan mode. */
  readonly model: string;
}

const COMPOUND_ALIASES = new Map([
  ['opusplan', 'sonnet'],
  ['best', 'opus'],
]);

const meantBy = ({ value }: Setting) => COMPOUND_ALIASES.get(shortName(value)) ?? value;

/** The model in the definition that the `agent` setting makes the main thread. It beats the variable and the setting. */
function mainAgentModel(workspace: Workspace): Setting | undefined {
  const agent = setting(workspace, 'agent');
  const { model, path } = workspace.definitions.find(({ name }) => name === agent?.value) ?? {};
  return model && model !== 'inherit' ? { value: model, where: `${agent?.where}; ${path}: model` } : undefined;
}

/** What the set-up asks for, which `availableModels` may overrule. */
export function requestedMainModel(workspace: Workspace): Setting | undefined {
  const found = mainAgentModel(workspace) ?? variable(workspace, 'ANTHROPIC_MODEL') ?? setting(workspace, 'model');
  return found?.value === 'default' ? undefined : found;
}

/** Without `mayChange`, a setting is passed over rather than moved to an older version of its family. */
function onceAvailable(workspace: Workspace, found: Setting, mayChange: boolean): MainModel | undefined {
  const model = availableModel(workspace, meantBy(found));
  if (!model || model === resolveAlias(workspace, meantBy(found))) return model ? { ...found, model } : undefined;
  const family = familyOf(model);
  if (!mayChange && !(family && sameModel(model, newestOf(family)))) return undefined;
  return { value: model, model, where: `${found.where}, narrowed by availableModels` };
}

/** Undefined where the account's default runs. */
export function mainModel(workspace: Workspace): MainModel | undefined {
  const requested = requestedMainModel(workspace);
  const chosen = requested && onceAvailable(workspace, requested, shortName(requested.value) !== 'opusplan');
  const fallback = variable(workspace, 'ANTHROPIC_DEFAULT_MODEL');
  if (chosen || !fallback || ['haiku', 'opusplan', 'default'].includes(shortName(fallback.value))) return chosen;
  return onceAvailable(workspace, fallback, false);
}
