// Whether a run's result can be believed: its checks, and what else its owner would want to have seen.

import { countWhile } from '../../basics/lists.ts';
import type { ConversationText } from '../../basics/private-text.ts';
import type { RiskEffect, RiskKind } from '../../client/effects/effect.ts';
import { isEarlier, type Place, type Signal } from '../../client/records/events.ts';
import type { Workspace } from '../../client/settings/workspace.ts';
import type { Roster } from '../session/roster.ts';
import type { Subagent } from '../session/subagents.ts';
import type { Checked } from './checked.ts';
import { Checkouts } from './checkouts.ts';
import { type Check, checksOf } from './checks.ts';
import { commitsMadeBy, type MadeCommit } from './commits.ts';
import { type Deed, deedsOf, type OfCall } from './deeds.ts';

export type { Check };

export interface Risk extends OfCall {
  readonly kind: RiskKind;
  readonly input: ConversationText;
}

export interface StartedAgent extends OfCall {
  readonly program: string;
  readonly endedAt?: number;
}

export interface Trust {
  readonly checks: readonly Check[];
  readonly checked: Checked;
  /** The session's checkout has had an edit that needs checking. */
  readonly wasEdited: boolean;
  readonly risks: readonly Risk[];
  readonly commits: readonly (OfCall & MadeCommit)[];
  readonly startedAgents: readonly StartedAgent[];
  /** Each change of `checked`, in order. */
  readonly changes: readonly (Place & { readonly checked: Checked })[];
}

export interface TrustInput {
  readonly roster: Roster;
  readonly subagents: readonly Subagent[];
  readonly signals: readonly Signal[];
  readonly startCwd?: string;
  readonly workspace?: Workspace;
}

function risksOf({ made, of, effects }: Deed, checkouts: Checkouts): Risk[] {
  const holds = ({ ifInside, ifOutside, ifWeakens }: RiskEffect) =>
    (ifInside?.some((path) => checkouts.touch(path)) ?? true) &&
    !(ifOutside && checkouts.touch(ifOutside)) &&
    (!ifWeakens || made.answer?.output?.weakensTests);
  // A call that has not been seen to start may be waiting for permission.
  const hasBegun = made.state !== 'open' || made.start;
  return effects.flatMap((effect) =>
    effect.type === 'risk' && hasBegun && holds(effect) ? { ...of, kind: effect.kind, input: effect.input } : [],
  );
}

function commitsOf({ made, of, effects }: Deed) {
  const attempts = effects.filter((effect) => effect.type === 'commit');
  return commitsMadeBy(made, attempts).map((commit) => ({ ...of, ...commit }));
}

function startedAgentsOf({ made: { answer }, of, effects, end }: Deed): StartedAgent[] {
  const endedAt = answer?.shellId ? end?.place.at : answer?.at;
  return effects.flatMap((effect) =>
    effect.type === 'agent' ? { ...of, program: effect.program, endedAt: effect.isDetached ? undefined : endedAt } : [],
  );
}

export function trustOf(input: TrustInput): Trust {
  const deeds = deedsOf(input.roster, input.signals);
  const checkouts = new Checkouts(input.startCwd, input.workspace);
  return {
    ...checksOf(deeds, checkouts, input.subagents),
    risks: deeds.flatMap((deed) => risksOf(deed, checkouts)),
    commits: deeds.flatMap(commitsOf),
    startedAgents: deeds.flatMap(startedAgentsOf),
  };
}

/** As it stood before a place, such as the next prompt's, or else as it stands now. */
export function checkedBefore({ changes, checked }: Trust, place: Place | undefined): Checked {
  return place ? (changes[countWhile(changes, (change) => isEarlier(change, place)) - 1]?.checked ?? 'none') : checked;
}
