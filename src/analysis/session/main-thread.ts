// What the main thread's work says about its model and its context.
import { maxBy } from '../../basics/lists.ts';
import { catalogEntry, LONG_WINDOW, STANDARD_WINDOW } from '../../client/models/catalog.ts';
import { familyOf, sameModel } from '../../client/models/identity.ts';
import { canHold } from '../../client/models/tokens.ts';
import type { Bill, Mark, Total } from '../../client/records/events.ts';
import { contextOf } from '../summaries/context-growth.ts';
import { hasTokens, lastOf, type ReplyGroup } from '../summaries/reply-groups.ts';
import { lastBefore, ofType } from './marks.ts';

export interface MainModel {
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

export function mainModelOf(work: readonly ReplyGroup[], marks: readonly Mark[], total: Total | undefined): MainModel {
  const group = work.at(-1);
  const last = group && lastOf(group);
  const requests = ofType(marks, 'request').filter(({ model }) => model);
  const init = requests.findLast(({ opensTurn }) => opensTurn);
  const billed = total?.result && mainBill(total);
  const model = last?.model ?? init?.model ?? billed?.model;
  const basis = last ? 'replies' : init ? 'init' : billed && 'usage';
  const asked = (last ? lastBefore(requests, last) : requests.at(-1))?.model;
  const requestedModel = last?.requestedModel ?? asked;

  const compaction = ofType(marks, 'compaction').at(-1);
  const compacted = compaction && (!last || last.seq < compaction.seq);
  const contextTokens = compacted ? compaction.tokensAfter : last && hasTokens(last) ? contextOf(last) : undefined;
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
