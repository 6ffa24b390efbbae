// The client bills the model that it asked for, whichever answered. Logs and older transcripts do not record that on a reply.
import { groupBy } from '../../basics/lists.ts';
import { shortName } from '../../client/models/identity.ts';
import { canHold, type Tokens } from '../../client/models/tokens.ts';
import type { Bill } from '../../client/records/events.ts';
import type { ReplyGroup } from '../summaries/reply-groups.ts';
import { billFor, mergeBills } from './bills.ts';
import { tokensOf } from './ledger.ts';

export type AskedModel = (group: ReplyGroup, startedWith: string | undefined) => string;

/**
 * Gives the model that was asked for, from the one that the thread started with. That stands only where the bills
 * bear it out: its bill can hold the replies, and the bill of the model that answered cannot hold all of its `covered`.
 */
export function askedModelOf(bills: readonly Bill[], covered: readonly ReplyGroup[]): AskedModel {
  const merged = mergeBills(bills);
  const holds = (model: string, tokens: Tokens) => {
    const bill = billFor(model, merged);
    return bill !== undefined && canHold(bill.tokens, tokens);
  };
  const byModel = groupBy(covered, ({ first }) => shortName(first.model));
  const overflowing = new Set([...byModel].flatMap(([name, own]) => (holds(name, tokensOf(own)) ? [] : name)));
  return ({ first: { model, requestedModel }, tokens }, startedWith) => {
    if (requestedModel) return requestedModel;
    return startedWith && overflowing.has(shortName(model)) && holds(startedWith, tokens) ? startedWith : model;
  };
}
