// Merges a session's settled replies into a few that cost the same and tell the same story of its models.
import { groupBy } from '../basics/lists.ts';
import { inOrder, type Reply, type Total } from '../formats/events.ts';
import { isLowerFamily } from '../models/identity.ts';
import type { PriceList } from '../models/prices.ts';
import { addTokens, promptSize } from '../models/tokens.ts';
import { covers } from '../session/charges.ts';

/** A thread's replies, cut wherever the model changes. */
function stretchesOf(replies: readonly Reply[]): Reply[][] {
  const stretches: Reply[][] = [];
  for (const reply of replies.toSorted(inOrder)) {
    const current = stretches.at(-1);
    if (current?.[0]?.model === reply.model) current.push(reply);
    else stretches.push([reply]);
  }
  return stretches;
}

/** A change of model is judged by a stretch's ends. After its first tool call, none of it can be housekeeping. */
function middleOf(stretch: readonly Reply[]): Reply[] {
  const firstCall = stretch.findIndex(({ usesTool }) => usesTool);
  return firstCall === -1 ? [] : stretch.slice(firstCall + 1, -1);
}

const isOrdinary = ({ at, usage, model, requestedModel = model }: Reply) =>
  at > 0 && !usage.passes && !usage.webSearches && !isLowerFamily(model, requestedModel);

const tierOf = ({ usage }: Reply) => usage.typicalPrompt ?? promptSize(usage.tokens);

/** Replies that agree in all of this are priced alike, so the price of their sum is the sum of their prices. */
function termsOf(reply: Reply, totals: readonly Total[], priceLists: readonly PriceList[]): string {
  const { model, requestedModel = model, at, stop, usage } = reply;
  const rates = priceLists.flatMap((list) =>
    [model, requestedModel].map((billed) => list.rates(billed, tierOf(reply), at, usage.terms)),
  );
  return JSON.stringify([requestedModel, !stop, rates, totals.map((total) => covers(total, reply))]);
}

const merge = (digest: Reply, reply: Reply): Reply => ({
  ...digest,
  usage: { ...digest.usage, tokens: addTokens(digest.usage.tokens, reply.usage.tokens), typicalPrompt: tierOf(digest) },
});

/** The digests, and the ids of the replies that they stand for. Replies after `horizon` are left alone. */
export function digestsOf(
  replies: Iterable<Reply>,
  horizon: number,
  totals: readonly Total[],
  priceLists: readonly PriceList[],
): { digests: Reply[]; merged: string[] } {
  const settled = [...replies].filter(({ at }) => at <= horizon);
  const groups = [...groupBy(settled, ({ thread }) => thread).values()]
    .flatMap(stretchesOf)
    .flatMap((stretch) => [
      ...groupBy(middleOf(stretch).filter(isOrdinary), (reply) => termsOf(reply, totals, priceLists)).values(),
    ]);
  return { digests: groups.map((group) => group.reduce(merge)), merged: groups.flat().map(({ id }) => id) };
}
