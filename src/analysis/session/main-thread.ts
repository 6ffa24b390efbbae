// What the main thread's work says about its model and its context.
import { maxBy } from '../../basics/lists.ts';
import { catalogEntry, LONG_WINDOW, STANDARD_WINDOW } from '../../client/models/catalog.ts';
import { familyOf, sameModel } from '../../client/models/identity.ts';
import { canHold } from '../../client/models/tokens.ts';
import type { Bill, Mark, Total } from '../../client/records/events.ts';
import { contextOf } from '../summaries/context-growth.ts';
import { lastOf, type ReplyGroup } from '../summaries/reply-groups.ts';
import { liveBranchOf } from './live-branch.ts';
import { lastBefore, ofType, opensTurn } from './marks.ts';

export interface ModelAtWork {
  readonly model?: string;
  readonly requestedModel?: string;
  readonly basis?: 'replies' | 'init' | 'usage';
  readonly contextTokens?: number;
  readonly contextWindow?: number;
}

function mainBill({ bills, result }: Total): Bill | undefined {
  const own = result?.mainTokens;
  const run = result?.sinceLast?.length ? result.sinceLast : bills;
  const fitting = run.filter((bill) => !own || canHold(bill.tokens, own));
  const likely = fitting.filter((bill) => familyOf(bill.model) !== 'haiku');
  return maxBy(likely.length > 0 ? likely : fitting, (bill) => bill.tokens.output);
}

/** The size of the context as the live branch leaves it. A fork with no reply of its own has the one that it copied. */
function contextTokensOf(work: readonly ReplyGroup[], marks: readonly Mark[]): number | undefined {
  const isLive = liveBranchOf(marks);
  const group = work.findLast(({ first }) => isLive(first));
  const last = group ? lastOf(group) : ofType(marks, 'copied-reply').findLast(isLive);
  const compaction = ofType(marks, 'compaction').findLast(isLive);
  if (compaction && (!last || last.seq < compaction.seq)) return compaction.tokensAfter;
  return (last && contextOf(last)) || undefined;
}

export function mainModelOf(
  work: readonly ReplyGroup[],
  marks: readonly Mark[],
  total: Total | undefined,
): ModelAtWork {
  const group = work.at(-1);
  const last = group && lastOf(group);
  const requests = ofType(marks, 'request').filter(({ model }) => model);
  const init = requests.findLast(opensTurn);
  const replied = last ?? (init ? undefined : ofType(marks, 'copied-reply').at(-1));
  const billed = total?.result && mainBill(total);
  const model = replied?.model ?? init?.model ?? billed?.model;
  const basis = replied ? 'replies' : init ? 'init' : billed && 'usage';
  const asked = (last ? lastBefore(requests, last) : requests.at(-1))?.model;
  const requestedModel = last?.requestedModel ?? asked;
  const contextTokens = contextTokensOf(work, marks);
  if (!model) return { requestedModel, contextTokens };

  const stated = total?.bills.find((bill) => sameModel(bill.model, model))?.contextWindow;
  const isLong =
    [requestedModel, asked].some((id) => id && /\[1m\]$/i.test(id)) ||
    total?.bills.some((bill) => /\[1m\]$/i.test(bill.model) && sameModel(bill.model, model)) ||
    work.some(
      ({ first, largestPrompt }) =>
        first.model === model && (first.usage.passes ? contextOf(first) : largestPrompt) > STANDARD_WINDOW,
    );
  const contextWindow = stated ?? (isLong ? LONG_WINDOW : catalogEntry(model)?.window);
  return { model, requestedModel, basis, contextTokens, contextWindow };
}

export function lastLiveWordsOf(work: readonly ReplyGroup[], marks: readonly Mark[]): ReplyGroup['words'] {
  const isLive = liveBranchOf(marks);
  return work.findLast(({ first, words }) => words && isLive(first))?.words;
}
