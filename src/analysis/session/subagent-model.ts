// Why a subagent runs on its model.
import { countWhile } from '../../basics/lists.ts';
import { isNamedBy, sameModel } from '../../client/models/identity.ts';
import { isEarlier, type Place } from '../../client/records/events.ts';
import { chooseModel, type ModelChoice } from '../../client/settings/model-choice.ts';
import type { Workspace } from '../../client/settings/workspace.ts';
import type { ReplyGroup } from '../summaries/reply-groups.ts';

export interface ModelContext {
  readonly work: readonly ReplyGroup[];
  readonly mainModel: string | undefined;
  readonly version: string | undefined;
  readonly workspace: Workspace | undefined;
}

interface Launched {
  readonly type: string | undefined;
  readonly namedModel: string | undefined;
  readonly place: Place;
  /** The model that replied for it. */
  readonly model: string | undefined;
  readonly parentModel: string | undefined;
}

/** Settings may have changed since the run, so their account stands only if it gives the model that replied. */
function confirmed(choice: ModelChoice, { model, parentModel }: Launched): ModelChoice {
  if (!model || (choice.model && isNamedBy(choice.model, model))) return choice;
  if (choice.source === 'inherited' && parentModel && sameModel(parentModel, model)) return choice;
  return { chain: choice.chain, source: 'unknown' };
}

export function modelChoicesIn({ work, mainModel: latest, version, workspace }: ModelContext) {
  // A crowd of subagents is mostly alike.
  const predictions = new Map<string, ModelChoice>();
  return (agent: Launched): ModelChoice => {
    const { type, namedModel, place } = agent;
    const mainModel = work[countWhile(work, ({ first }) => !isEarlier(place, first)) - 1]?.first.model ?? latest;
    const key = `${type}\n${namedModel}\n${mainModel}`;
    const predicted = predictions.get(key) ?? chooseModel({ type, namedModel, mainModel, version }, workspace);
    predictions.set(key, predicted);
    return confirmed(predicted, agent);
  };
}
