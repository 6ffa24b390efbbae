// The client's order for choosing a subagent's model.
import { isBefore } from '../../basics/version.ts';
import { familyOf, isAlias } from '../models/identity.ts';
import { availableModel } from './available-models.ts';
import { cloudProvider, type Setting, switchedOn, variable } from './effective.ts';
import type { Workspace } from './workspace.ts';

export type ModelSource = 'call' | 'definition' | 'env-default' | 'env-forced' | 'inherited' | 'built-in' | 'unknown';

export const BUILT_IN_TYPES = ['general-purpose', 'claude', 'Explore', 'Plan', 'statusline-setup', 'claude-code-guide'];
const UNDEFINED_TYPES = ['fork', 'workflow-subagent'];

/** One place that could name the model. */
export interface Link {
  readonly step: 'call' | 'definition' | 'variable' | 'main model';
  readonly value?: string;
  readonly where?: string;
}

export interface ModelChoice {
  /** In the order that the client consults them. */
  readonly chain: readonly Link[];
  readonly winner?: Link['step'];
  readonly source: ModelSource;
  /** An alias or an id. */
  readonly model?: string;
}

export interface Spawn {
  readonly type: string | undefined;
  readonly namedModel?: string;
  readonly mainModel?: string;
  readonly version?: string;
}

export function subagentVariable(workspace: Workspace | undefined): Setting | undefined {
  const found = workspace && variable(workspace, 'CLAUDE_CODE_SUBAGENT_MODEL');
  return found && found.value !== 'inherit' && availableModel(workspace, found.value) ? found : undefined;
}

export function isForced(workspace: Workspace | undefined, version: string | undefined): boolean {
  if (isBefore(version, '2.1.251')) return subagentVariable(workspace) !== undefined;
  return (
    !isBefore(version, '2.1.257') && Boolean(workspace && switchedOn(workspace, 'CLAUDE_CODE_SUBAGENT_MODEL_FORCE'))
  );
}

function builtInModel({ type, mainModel, version }: Spawn, workspace: Workspace | undefined): string | undefined {
  if (type === 'statusline-setup') return 'sonnet';
  if (type === 'claude-code-guide') return 'haiku';
  if (type === 'Plan' || type === 'fork') return 'inherit';
  if (type !== 'Explore') return undefined;
  if (isBefore(version, '2.1.198')) return 'haiku';
  return familyOf(mainModel) === 'fable' && !(workspace && cloudProvider(workspace)) ? 'opus' : 'inherit';
}

export function chooseModel(spawn: Spawn, workspace: Workspace | undefined): ModelChoice {
  const { type = '', namedModel, mainModel, version } = spawn;
  const own = workspace?.definitions.find(({ name }) => name === type);
  const builtIn = !own && [...BUILT_IN_TYPES, ...UNDEFINED_TYPES].includes(type);
  const defined = own ? own.model : builtInModel(spawn, workspace);
  const env = subagentVariable(workspace);
  const forced = isForced(workspace, version) && type !== 'fork';

  const call: Link = { step: 'call', value: namedModel };
  const definition: Link = {
    step: 'definition',
    value: defined,
    where: own?.path ?? (builtIn ? 'built in' : 'not found'),
  };
  const fromEnv: Link = { step: 'variable', value: env?.value, where: env?.where };
  const main: Link = { step: 'main model', value: mainModel };
  const chain = forced ? [fromEnv, call, definition, main] : [call, definition, fromEnv, main];

  const won = ({ step, value }: Link, source: ModelSource): ModelChoice => {
    // In a call or a definition, the alias of the main model's own family means that very model.
    const meansMain = step !== 'variable' && value && isAlias(value) && familyOf(value) === familyOf(mainModel);
    return { chain, winner: step, source, model: meansMain ? mainModel : value && availableModel(workspace, value) };
  };
  const inherits: ModelChoice = { chain, winner: main.step, source: 'inherited', model: mainModel };
  const byDefault = env ? won(fromEnv, 'env-default') : inherits;
  const unlessBlocked = (choice: ModelChoice) => (choice.model ? choice : byDefault);

  if (type === 'fork') return inherits;
  if (forced && env) return won(fromEnv, 'env-forced');
  if (forced && !(builtIn && type === 'Explore')) return inherits;
  if (namedModel && !forced) return unlessBlocked(won(call, 'call'));
  // A plugin's or a command line's definition may name a model too, out of sight.
  if (!own && !builtIn) return { chain, source: 'unknown' };
  if (defined === 'inherit') return inherits;
  return defined ? unlessBlocked(won(definition, own ? 'definition' : 'built-in')) : byDefault;
}

export const SOURCE_IN_WORDS: Record<ModelSource, string> = {
  call: 'named in the call',
  definition: 'its definition',
  'env-default': 'the variable',
  'env-forced': 'forced by variable',
  inherited: 'inherited',
  'built-in': 'built in',
  unknown: 'reason unknown',
};
