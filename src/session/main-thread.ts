// Which of the main thread's replies are the work, and what they say about its model and its context.
import { maxBy } from '../basics/lists.ts';
import { type Bill, inOrder, type Mark, type Place, type Reply, type Total, type Usage } from '../formats/events.ts';
import { catalogEntry, LONG_WINDOW, STANDARD_WINDOW } from '../models/catalog.ts';
import { familyOf, sameModel } from '../models/identity.ts';
import { canHold, promptSize, type Tokens } from '../models/tokens.ts';
import { ofType } from './facts.ts';

export interface MainModel {
  readonly model?: string;
  readonly requestedModel?: string;
  readonly basis?: 'replies' | 'init' | 'usage';
  readonly contextTokens?: number;
  readonly contextWindow?: number;
}

/** The top level adds up every pass, so the context is that of the last one. */
export const lastPass = ({ tokens, passes }: Usage): Tokens =>
  passes?.findLast(({ by }) => by === 'executor')?.tokens ?? tokens;

export const contextOf = (reply: Reply): number => promptSize(lastPass(reply.usage));

type Placed = Place & { id: string };

export const between = <M extends Mark>(marks: readonly M[], from: Placed | undefined, to: Placed): M[] =>
  marks.filter((mark) => (!from || inOrder(from, mark) < 0) && inOrder(mark, to) < 0);

/** Sets aside the housekeeping, such as titles: toolless replies on another model, with a much smaller prompt. */
export function splitWork(replies: readonly Reply[], marks: readonly Mark[]): Record<'work' | 'housekeeping', Reply[]> {
  const compactions = ofType(marks, 'compaction');
  const isAside = (reply: Reply, work: Reply) =>
    !reply.usesTool &&
    !sameModel(reply.model, work.model) &&
    contextOf(reply) < contextOf(work) / 2 &&
    (inOrder(work, reply) < 0 ? between(compactions, work, reply) : between(compactions, reply, work)).length === 0;

  const work: Reply[] = [];
  const housekeeping: Reply[] = [];
  for (const reply of replies) {
    const previous = work.at(-1);
    if (previous && isAside(reply, previous)) {
      housekeeping.push(reply);
      continue;
    }
    // What opens a session has no work before it, and is judged by the first that follows.
    if (work.every((earlier) => isAside(earlier, reply))) housekeeping.push(...work.splice(0));
    work.push(reply);
  }
  return { work, housekeeping: housekeeping.sort(inOrder) };
}

function mainBill({ bills, result }: Total): Bill | undefined {
  const own = result?.mainTokens;
  const run = result?.sinceLast?.length ? result.sinceLast : bills;
  const fitting = run.filter((bill) => !own || canHold(bill.tokens, own));
  const likely = fitting.filter((bill) => familyOf(bill.model) !== 'haiku');
  return maxBy(likely.length > 0 ? likely : fitting, (bill) => bill.tokens.output);
}

export function mainModelOf(work: readonly Reply[], marks: readonly Mark[], total: Total | undefined): MainModel {
  const last = work.at(-1);
  const requests = ofType(marks, 'request').filter(({ model }) => model);
  const init = requests.findLast(({ opensTurn }) => opensTurn);
  const billed = total?.result && mainBill(total);
  const model = last?.model ?? init?.model ?? billed?.model;
  const basis = last ? 'replies' : init ? 'init' : billed && 'usage';
  const asked = (last ? between(requests, undefined, last) : requests).at(-1)?.model;
  const requestedModel = last?.requestedModel ?? asked;

  const compaction = ofType(marks, 'compaction').at(-1);
  const compacted = compaction && (!last || inOrder(last, compaction) < 0);
  const contextTokens = compacted ? compaction.tokensAfter : last && contextOf(last);
  if (!model) return { requestedModel, contextTokens };

  const stated = total?.bills.find((bill) => sameModel(bill.model, model))?.contextWindow;
  const isLong =
    [requestedModel, asked].some((id) => id && /\[1m\]$/i.test(id)) ||
    total?.bills.some((bill) => /\[1m\]$/i.test(bill.model) && sameModel(bill.model, model)) ||
    work.some((reply) => reply.model === model && contextOf(reply) > STANDARD_WINDOW);
  const contextWindow = stated ?? (isLong ? LONG_WINDOW : catalogEntry(model)?.window);
  return { model, requestedModel, basis, contextTokens, contextWindow };
}
