// A run's checks, and what they came to at each moment.
import type { ConversationText } from '../../basics/private-text.ts';
import type { CheckKind, Effect } from '../../client/effects/effect.ts';
import type { Location } from '../../client/effects/location.ts';
import { isEarlier, type Place } from '../../client/records/events.ts';
import type { Subagent } from '../session/subagents.ts';
import type { CheckResult, JudgedCheck } from './check-results.ts';
import { type Checked, CheckedState, coversCheck } from './checked.ts';
import type { Checkouts } from './checkouts.ts';
import type { Deed, OfCall } from './deeds.ts';

export interface Check extends OfCall {
  readonly command: ConversationText;
  readonly kind: CheckKind;
  readonly result: CheckResult;
  /** Such as `2 failed`. */
  readonly tally?: string;
  /** `stale`: an edit followed. `replaced`: later checks have taken its place. `elsewhere`: it ran outside the session's checkout. */
  readonly standing: 'current' | 'stale' | 'replaced' | 'elsewhere';
}

/** Older checks than the last so many no longer stand, unless they failed. */
const MOST_STANDING = 30;

const isCodeEdit = (effect: Effect): effect is Effect & Location => effect.type === 'edit' && !effect.isProse;

/** The subagents that work in a worktree, which a log does not name. */
function isolatedOf(subagents: readonly Subagent[]): Set<string | null> {
  const isolated = new Set<string | null>();
  for (const { id, parentId, isolated: asked, sharesCheckout } of subagents) {
    if ((asked && !sharesCheckout) || isolated.has(parentId)) isolated.add(id);
  }
  return isolated;
}

/** The failures, and those of the latest checks that no later one covers. */
function standingChecks(checks: readonly JudgedCheck[], { failures }: CheckedState): Set<JudgedCheck> {
  const latest = checks.slice(-MOST_STANDING);
  const isCovered = (check: JudgedCheck, at: number) => latest.slice(at + 1).some((later) => coversCheck(later, check));
  return new Set([...latest.filter((check, at) => !isCovered(check, at)), ...failures]);
}

export function checksOf(deeds: readonly Deed[], checkouts: Checkouts, subagents: readonly Subagent[]) {
  const state = new CheckedState();
  const isolated = isolatedOf(subagents);
  const counted = new Set<JudgedCheck>();
  let own = checkouts.first;
  /** The checkouts with an edit that no pass has followed. */
  const unchecked = new Set<number | undefined>();
  const changes: (Place & { checked: Checked })[] = [];
  const note = ({ thread, at, seq }: Place) => {
    const { checked } = state;
    if (checked === 'passed') unchecked.delete(own);
    if (checked !== (changes.at(-1)?.checked ?? 'none')) changes.push({ thread, at, seq, checked });
  };
  let running: { check: JudgedCheck; place: Place }[] = [];
  const endBefore = (now: Place | undefined) => {
    if (running.length === 0) return;
    const ended = running.filter(({ place }) => !now || isEarlier(place, now));
    running = running.filter((one) => !ended.includes(one));
    for (const { check, place } of ended.sort((a, b) => a.place.at - b.place.at)) {
      state.end(check);
      note(place);
    }
  };

  /** The session's checkout follows the main thread. But checks in an untouched worktree say nothing of an edit left behind. */
  const follow = (checkout: number | undefined) => {
    const isBack = checkout === checkouts.first;
    if (checkout === own || (unchecked.has(own) && !unchecked.has(checkout) && !isBack)) return;
    own = checkout;
    if (isBack && unchecked.has(own)) state.edit();
  };

  for (const { made, of, from, effects, checks, end } of deeds) {
    if (!from) continue;
    endBefore(made.call);
    for (const edit of effects.filter(isCodeEdit)) unchecked.add(checkouts.of(edit));
    if (of.agentId === null) follow(checkouts.of(from) ?? own);
    const hasUnnamedWorktree = isolated.has(of.agentId) && checkouts.of(from) === own;
    const isOwn = (where: Location) => !hasUnnamedWorktree && checkouts.of(where) === own;
    for (const effect of effects) {
      if (isCodeEdit(effect) && isOwn(effect)) state.edit();
      const check = checks.find((one) => one.effect === effect);
      if (!check || check.effect.isStashed || !isOwn(check.effect)) continue;
      counted.add(check);
      state.begin(check);
      if (end) running.push({ check, place: end.place });
      else state.end(check);
    }
    note(made.call);
  }
  endBefore(undefined);

  const standing = standingChecks([...counted], state);
  const standingOf = (check: JudgedCheck): Check['standing'] => {
    if (!counted.has(check)) return 'elsewhere';
    if (!standing.has(check)) return 'replaced';
    return state.sinceEdit.has(check) ? 'current' : 'stale';
  };
  const listed = deeds.flatMap(({ of, checks }) =>
    checks.map((check): Check => {
      const { effect, result, tally } = check;
      return { ...of, command: effect.command, kind: effect.kind, result, tally, standing: standingOf(check) };
    }),
  );
  return { checks: listed, checked: state.checked, wasEdited: state.wasEdited, changes };
}
