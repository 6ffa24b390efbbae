// Where the main thread's model changed, and whether anything recorded explains it.
import { type Call, inOrder, type Mark, type Reply } from '../formats/events.ts';
import { familyOf, isLowerFamily, sameModel } from '../models/identity.ts';
import { ofType } from './facts.ts';
import { between } from './main-thread.ts';

export type ChangeCause = 'fallback' | '/model' | 'plan mode' | 'skill' | 'requested' | 'new run';

export interface ModelChange {
  readonly at: number;
  readonly from: string;
  readonly to: string;
  readonly cause?: ChangeCause;
}

export interface Downgrade {
  readonly replyId: string;
  readonly at: number;
  readonly model: string;
  readonly from: string;
  /** Whether `from` was asked for, or only the model that worked before. */
  readonly wasAsked: boolean;
}

export interface Circumstances {
  /** The main thread's marks. */
  readonly marks: readonly Mark[];
  readonly skillCalls: readonly { at: number; seq: number; id: string }[];
  readonly runEnds: readonly { at: number; seq: number; id: string }[];
}

export const mayChangeModel = ({ tool }: Call): boolean => tool === 'Skill' || tool.endsWith('PlanMode');

const fellBackTo = (marks: readonly Mark[], reply: Reply) =>
  ofType(marks, 'fallback').some((mark) => sameModel(mark.to, reply.model) && mark.at <= reply.endedAt);

/** What was recorded between `since` and `reply` that changes the model on purpose. */
function intentOf(
  reply: Reply,
  since: Reply | Mark,
  { marks, skillCalls, runEnds }: Circumstances,
): ChangeCause | undefined {
  const recent = between(marks, since, reply);
  const commands = ofType(recent, 'command').map(({ name }) => name);
  const modes = ofType(between(marks, undefined, reply), 'mode');
  const planned = modes.some(
    ({ mode }, index) => mode === 'plan' && recent.includes(modes[index + 1] ?? (modes[index] as Mark)),
  );
  const inTheGap = (event: Circumstances['runEnds'][number]) => inOrder(since, event) <= 0 && inOrder(event, reply) < 0;
  if (fellBackTo(recent, reply)) return 'fallback';
  if (commands.includes('model') || commands.includes('fast')) return '/model';
  if (planned || commands.includes('plan')) return 'plan mode';
  const slashCommandOpenedTurn =
    ofType(recent, 'command', 'prompt').at(-1)?.type === 'command' && !commands.includes('compact');
  if (reply.bySkill || skillCalls.some(inTheGap) || slashCommandOpenedTurn) return 'skill';
  return runEnds.some(inTheGap) ? 'new run' : undefined;
}

/** The first reply of each stretch on one model, with the last of the stretch before. */
function switches(work: readonly Reply[]) {
  const found: { before: Reply; reply: Reply }[] = [];
  let before: Reply | undefined;
  for (const reply of work) {
    if (before && !sameModel(before.model, reply.model)) found.push({ before, reply });
    before = reply;
  }
  return found;
}

export const modelChangesOf = (work: readonly Reply[], circumstances: Circumstances): ModelChange[] =>
  switches(work).map(({ before, reply }) => {
    const asked = reply.requestedModel && sameModel(reply.requestedModel, reply.model) ? 'requested' : undefined;
    const cause = intentOf(reply, before, circumstances) ?? (before.bySkill ? 'skill' : asked);
    return { at: reply.at, from: before.model, to: reply.model, cause };
  });

/** A reply by a lower family than the one that its own record says was asked for. */
export function servedLower(reply: Reply, marks: readonly Mark[]): Downgrade | undefined {
  const { id, at, model, requestedModel } = reply;
  if (!requestedModel || !isLowerFamily(model, requestedModel) || fellBackTo(marks, reply)) return undefined;
  return { replyId: id, at, model, from: requestedModel, wasAsked: true };
}

export function downgradeOf(work: readonly Reply[], circumstances: Circumstances): Downgrade | undefined {
  const { marks } = circumstances;
  const requests = ofType(marks, 'request').filter(({ model }) => model);
  for (const [index, reply] of work.entries()) {
    const before = work[index - 1];
    const { id: replyId, at, model } = reply;
    if (reply.requestedModel) {
      const found = servedLower(reply, marks);
      if (found) return found;
    } else if (!before || !sameModel(before.model, model)) {
      const request = between(requests, undefined, reply).at(-1);
      const from = request?.model ?? (familyOf(model) === 'haiku' ? before?.model : undefined);
      const since = request ?? before;
      if (!from || !since || !isLowerFamily(model, from)) continue;
      if (fellBackTo(marks, reply) || intentOf(reply, since, circumstances)) continue;
      return { replyId, at, model, from, wasAsked: request !== undefined };
    }
  }
  return undefined;
}
