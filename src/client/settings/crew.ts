import { unique } from '../../basics/lists.ts';
import { mainModel } from './main-model.ts';
import { BUILT_IN_TYPES, chooseModel, type ModelChoice } from './model-choice.ts';
import type { Workspace } from './workspace.ts';

export interface PlannedAgent extends ModelChoice {
  readonly type: string;
  readonly builtIn: boolean;
}

/** Every subagent that the project can launch, and what it would run on if its call names no model. */
export function crewOf(workspace: Workspace): PlannedAgent[] {
  const defined = workspace.definitions.map(({ name }) => name);
  return unique([...defined, ...BUILT_IN_TYPES]).map((type) => ({
    type,
    builtIn: !defined.includes(type),
    ...chooseModel({ type, mainModel: mainModel(workspace)?.model }, workspace),
  }));
}
