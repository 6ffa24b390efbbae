// Where the main thread's model changed, and whether anything recorded explains it.
import { groupBy } from '../../basics/lists.ts';
import { reuser } from '../../basics/reuse.ts';
import { familyOf, isLowerFamily, sameModel } from '../../client/models/identity.ts';
import { bySeq, MAIN, type Mark, type Place, type Reply } from '../../client/records/events.ts';
import { lastOf, type ReplyGroup } from '../summaries/reply-groups.ts';
import { between, lastBefore, liesBetween, ofType } from './marks.ts';
import type { Roster } from './roster.ts';
import type { Subagent } from './subagents.ts';

type ChangeCause = 'fallback' | '/model' | 'plan mode' | 'skill' | 'requested' | 'new run';

export interface ModelChange {
  readonly at: number;
  readonly from: string;
  readonly to: string;
  readonly cause?: ChangeCause;
}

export interface Downgrade {
  readonly agentId: string | null;
  readonly replyId: string;
  readonly at: number;
  readonly model: string;
  readonly from: string;
  /** Whether `from` was asked for, or only the model that worked before. */
  readonly wasAsked: boolean;
}

/** What can change the main thread's model on purpose. Each list is in order, so that a gap is found by halving. */
export interface Circumstances {
  readonly fallbacks: readonly Mark<'fallback'>[];
  readonly requests: readonly Mark<'request'>[];
  readonly inputs: readonly Mark<'command' | 'prompt'>[];
  readonly commandsNamed: (name: string) => readonly Place[];
  /** Where plan mode began or ended. */
  readonly planChanges: readonly Place[];
  readonly skillCalls: readonly Place[];
  readonly runEnds: readonly Place[];
}

export function circumstancesOf(
  marks: readonly Mark[],
  skillCalls: readonly Place[],
  runEnds: readonly Place[],
): Circumstances {
  const modes = ofType(marks, 'mode');
  const commands = groupBy(ofType(marks, 'command'), ({ name }) => name);
  return {
    fallbacks: ofType(marks, 'fallback'),
    requests: ofType(marks, 'request').filter(({ model }) => model),
    // A command that the model answers is a prompt too, on the same line.
    inputs: [...ofType(marks, 'prompt'), ...ofType(marks, 'command')].sort(bySeq),
    commandsNamed: (name) => commands.get(name) ?? [],
    planChanges: modes.filter(({ mode }, index) => mode === 'plan' || modes[index - 1]?.mode === 'plan'),
    skillCalls,
    runEnds,
  };
}

/** A fallback may be recorded inside the reply that it led to, or just after it. */
export const fellBackTo = (fallbacks: readonly Mark<'fallback'>[], reply: Reply): boolean =>
  fallbacks.some(
    (mark) =>
      sameModel(mark.to, reply.model) &&
      (mark.at <= reply.endedAt || (mark.thread === reply.thread && mark.seq <= reply.seq)),
  );

/** What was recorded between `since` and `reply` that changes the model on purpose. */
function intentOf(reply: Reply, since: Place, circumstances: Circumstances): ChangeCause | undefined {
  const { fallbacks, inputs, commandsNamed, planChanges, skillCalls, runEnds } = circumstances;
  const inTheGap = (places: readonly Place[]) => liesBetween(places, since, reply);
  const wasTyped = (name: string) => inTheGap(commandsNamed(name));
  if (fellBackTo(between(fallbacks, since, { ...reply, seq: reply.seq + 0.5 }), reply)) return 'fallback';
  if (wasTyped('model') || wasTyped('fast')) return '/model';
  if (inTheGap(planChanges) || wasTyped('plan')) return 'plan mode';
  const commandOpenedTurn = inTheGap(inputs) && lastBefore(inputs, reply)?.type === 'command' && !wasTyped('compact');
  if (reply.skill || inTheGap(skillCalls) || commandOpenedTurn) return 'skill';
  return inTheGap(runEnds) ? 'new run' : undefined;
}

export const modelChangesOf = (work: readonly ReplyGroup[], circumstances: Circumstances): ModelChange[] =>
  work.flatMap(({ first: reply }, index) => {
    const group = work[index - 1];
    if (!group || sameModel(group.first.model, reply.model)) return [];
    const before = lastOf(group);
    const asked = reply.requestedModel && sameModel(reply.requestedModel, reply.model) ? 'requested' : undefined;
    const cause = intentOf(reply, before, circumstances) ?? (before.skill ? 'skill' : asked);
    return { at: reply.at, from: before.model, to: reply.model, cause };
  });

/** A reply by a lower family than the one that its own record says was asked for. */
function servedLower(
  reply: Reply,
  agentId: string | null,
  fallbacks: readonly Mark<'fallback'>[],
): Downgrade | undefined {
  const { id, at, model, requestedModel } = reply;
  if (!requestedModel || !isLowerFamily(model, requestedModel) || fellBackTo(fallbacks, reply)) return undefined;
  return { agentId, replyId: id, at, model, from: requestedModel, wasAsked: true };
}

export function downgradeOf(work: readonly ReplyGroup[], circumstances: Circumstances): Downgrade | undefined {
  const { fallbacks, requests } = circumstances;
  for (const [index, { first: reply }] of work.entries()) {
    const group = work[index - 1];
    const before = group && lastOf(group);
    const { id: replyId, at, model } = reply;
    if (reply.requestedModel) {
      const found = servedLower(reply, MAIN, fallbacks);
      if (found) return found;
    } else if (!before || !sameModel(before.model, model)) {
      const request = lastBefore(requests, reply);
      const from = request?.model ?? (familyOf(model) === 'haiku' ? before?.model : undefined);
      const since = request ?? before;
      if (!from || !since || !isLowerFamily(model, from)) continue;
      if (intentOf(reply, since, circumstances) || fellBackTo(fallbacks, reply)) continue;
      return { agentId: MAIN, replyId, at, model, from, wasAsked: request !== undefined };
    }
  }
  return undefined;
}

const reuseDowngrade = reuser<Downgrade | undefined>();

export function downgradeInSubagents(
  roster: Roster,
  subagents: readonly Subagent[],
  marks: readonly Mark[],
): Downgrade | undefined {
  return reuseDowngrade(subagents, [roster.threadOwners], () => {
    const fallbacks = ofType(marks, 'fallback');
    for (const { id } of subagents) {
      for (const { first } of roster.summaryOf(id).groups) {
        const found = servedLower(first, id, fallbacks);
        if (found) return found;
      }
    }
    return undefined;
  });
}
