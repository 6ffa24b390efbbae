// Whether a run's result can be believed: its checks, and what else its owner would want to have seen.
import { countWhile } from '../../basics/lists.ts';
import type { CheckKind, Effect, Location, RiskEffect, RiskKind } from '../../client/effects/effect.ts';
import { isEarlier, type Place, type Signal } from '../../client/records/events.ts';
import type { Workspace } from '../../client/settings/workspace.ts';
import type { Roster } from '../session/roster.ts';
import type { Subagent } from '../session/subagents.ts';
import type { ToolCall } from '../summaries/tool-calls.ts';
import { type BackgroundEnd, backgroundEnds } from './background.ts';
import { type CheckResult, foregroundChecksOf, type JudgedCheck, judgeChecks } from './check-results.ts';
import { type Checked, CheckedState } from './checked.ts';
import { Checkouts } from './checkouts.ts';
import { commitsMadeBy, type MadeCommit } from './commits.ts';

interface OfCall {
  readonly callId: string;
  readonly agentId: string | null;
  readonly at: number;
}

export interface Check extends OfCall {
  readonly command: string;
  readonly kind: CheckKind;
  readonly result: CheckResult;
  /** Such as `2 failed`. */
  readonly tally?: string;
  /** `stale`: an edit followed. `replaced`: a later check covers it. `elsewhere`: it ran on other code than the session's. */
  readonly standing: 'current' | 'stale' | 'replaced' | 'elsewhere';
}

export interface Risk extends OfCall {
  readonly kind: RiskKind;
  readonly input: string;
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

/** A call with effects that ran, or may be running. */
interface Deed {
  readonly made: ToolCall;
  readonly of: OfCall;
  readonly from?: Location;
  /** Without those that a failed check kept from happening. Checks are all there. */
  readonly effects: readonly Effect[];
  readonly checks: readonly JudgedCheck[];
  readonly end?: BackgroundEnd;
}

/** A shell command that fails has still run. Another tool has then done nothing. */
function hasRun({ call, state, start, answer }: ToolCall): boolean {
  if (call.tool !== 'Bash') return state === 'done' || state === 'launched';
  return state === 'failed' || state === 'interrupted' ? (start ?? answer?.exitCode) !== undefined : state !== 'denied';
}

function deedsOf({ roster, signals }: TrustInput): Deed[] {
  const calls = roster.calls.filter(({ call, answer }) => call.effects ?? answer?.commit);
  const endOf = backgroundEnds(calls, signals);
  return calls.flatMap((made) => {
    const { id: callId, thread, at, effects } = made.call;
    const { from, list = [] } = effects ?? {};
    const end = made.answer?.shellId ? endOf(made.answer.shellId) : undefined;
    const checks = end ? judgeChecks(made, end.ending) : foregroundChecksOf(made);
    const prevented: boolean[] = [];
    const isPrevented = ({ afterCheck = -1 }: Effect) => prevented[afterCheck] ?? false;
    for (const { result, effect } of checks) prevented.push(result === 'failed' || isPrevented(effect));
    // An agent that may have started may have spent money.
    const mayHaveRun = ({ type }: Effect) => hasRun(made) || (type === 'agent' && made.state !== 'denied');
    const happened = list.filter((effect) => effect.type === 'check' || (mayHaveRun(effect) && !isPrevented(effect)));
    return { made, of: { callId, agentId: roster.agentOf(thread) ?? null, at }, from, effects: happened, checks, end };
  });
}

/** The subagents that work in a worktree, which a log does not name. */
function isolatedOf(subagents: readonly Subagent[]): Set<string | null> {
  const isolated = new Set<string | null>();
  for (const { id, parentId, isolated: asked, sharesCheckout } of subagents) {
    if ((asked && !sharesCheckout) || isolated.has(parentId)) isolated.add(id);
  }
  return isolated;
}

function checksOf(deeds: readonly Deed[], checkouts: Checkouts, subagents: readonly Subagent[]) {
  const state = new CheckedState();
  const isolated = isolatedOf(subagents);
  const counted = new Set<JudgedCheck>();
  const changes: (Place & { checked: Checked })[] = [];
  const note = ({ thread, at, seq }: Place) => {
    const { checked } = state;
    if (checked !== (changes.at(-1)?.checked ?? 'none')) changes.push({ thread, at, seq, checked });
  };
  let running: { check: JudgedCheck; place: Place }[] = [];
  const endBefore = (now: Place | undefined) => {
    const ended = running.filter(({ place }) => !now || isEarlier(place, now));
    running = running.filter((one) => !ended.includes(one));
    for (const { check, place } of ended.sort((a, b) => a.place.at - b.place.at)) {
      state.end(check);
      note(place);
    }
  };

  let own = checkouts.first;
  for (const { made, of, from, effects, checks, end } of deeds) {
    if (!from) continue;
    endBefore(made.call);
    // The session's checkout moves when the main thread enters a worktree.
    if (of.agentId === null) own = checkouts.of(from) ?? own;
    const hasUnnamedWorktree = isolated.has(of.agentId) && checkouts.of(from) === own;
    const isOwn = (where: Location) => !hasUnnamedWorktree && checkouts.of(where) === own;
    const judged = new Map<Effect, JudgedCheck>(checks.map((check) => [check.effect, check]));
    for (const effect of effects) {
      if (effect.type === 'edit' && !effect.isProse && isOwn(effect)) state.edit();
      const check = judged.get(effect);
      if (!check || check.effect.isStashed || !isOwn(check.effect)) continue;
      counted.add(check);
      state.begin(check);
      if (end) running.push({ check, place: end.place });
      else state.end(check);
    }
    note(made.call);
  }
  endBefore(undefined);

  const listed = deeds.flatMap(({ of, checks }) =>
    checks.map((check): Check => {
      const { effect, result, tally } = check;
      const standing = counted.has(check) ? state.standingOf(check) : 'elsewhere';
      return { ...of, command: effect.command, kind: effect.kind, result, tally, standing };
    }),
  );
  return { checks: listed, checked: state.checked, wasEdited: state.wasEdited, changes };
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
  const deeds = deedsOf(input);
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
