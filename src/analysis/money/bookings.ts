// Enters each thread's replies in the books: who spent them, and as which model the client billed them.
import { groupBy } from '../../basics/lists.ts';
import { reuser } from '../../basics/reuse.ts';
import { MAIN, type Reply } from '../../client/records/events.ts';
import { initsIn, lastBefore, ofType, onMain } from '../session/marks.ts';
import type { Survey } from '../session/survey.ts';
import { covers } from '../summaries/order.ts';
import { lastOf, type ReplyGroup } from '../summaries/reply-groups.ts';
import { type AskedModel, askedModelOf } from './asked-model.ts';
import type { Billing } from './billing.ts';
import { groupOfOne, type MissRow, rowsOf, type Spender, type UsageRow } from './books.ts';
import { missesIn } from './cache-misses.ts';
import { NOBODY } from './remainders.ts';

export interface BookingSources
  extends Pick<Survey, 'inputKind' | 'summaries' | 'marks' | 'roster' | 'subagents' | 'total'> {
  readonly work: readonly ReplyGroup[];
  readonly housekeeping: readonly ReplyGroup[];
  readonly mainModel: string | undefined;
}

interface Bookings {
  readonly rows: UsageRow[];
  readonly misses: MissRow[];
}

/** One spender's replies in order, and the model that each one's thread or turn started with. */
interface SpenderReplies {
  readonly spender: Spender;
  readonly groups: readonly ReplyGroup[];
  readonly startedWith?: (reply: Reply) => string | undefined;
}

/** A bare result still gives the usage of its last reply, and with it any consultation in that reply. */
function lastReplyOf({ inputKind, total, mainModel: model }: BookingSources): Reply[] {
  const usage = total?.result?.lastUsage;
  if (inputKind !== 'result' || !usage || !model) return [];
  const { id, at, seq } = total;
  return [
    { kind: 'reply', id, thread: MAIN, at, seq: seq - 1, endedAt: at, model, usage, stop: 'end_turn', usesTool: false },
  ];
}

function mainSpenders(sources: BookingSources): SpenderReplies[] {
  const inits = onMain(initsIn(sources.marks));
  return [
    {
      spender: { role: 'main', agentId: MAIN },
      groups: [...sources.work, ...lastReplyOf(sources).map(groupOfOne)],
      startedWith: (reply) => (lastBefore(inits, reply) ?? inits[0])?.model,
    },
    { spender: { role: 'other', agentId: MAIN }, groups: sources.housekeeping },
  ];
}

function otherSpenders({ summaries, roster, subagents }: BookingSources): SpenderReplies[] {
  const resolving = summaries.notes.filter(({ resolvedModel }) => resolvedModel);
  const resolvedModels = new Map(resolving.map(({ agentId, resolvedModel }) => [agentId, resolvedModel]));
  const unowned = summaries.extents.filter(({ thread }) => roster.agentOf(thread) === undefined);
  return [
    ...subagents.map(
      ({ id, type }): SpenderReplies => ({
        spender: { role: 'subagents', agentId: id, agentType: type },
        groups: roster.summaryOf(id).groups,
        startedWith: () => resolvedModels.get(id),
      }),
    ),
    ...unowned.map(({ thread }) => ({ spender: NOBODY, groups: summaries.threads.get(thread)?.groups ?? [] })),
  ];
}

function book(
  spenders: readonly SpenderReplies[],
  { roster, marks }: BookingSources,
  billing: Billing,
  askedFor: AskedModel,
): Bookings {
  const compactions = groupBy(ofType(marks, 'compaction'), ({ thread }) => roster.agentOf(thread));
  const rows: UsageRow[] = [];
  const misses: MissRow[] = [];
  for (const { spender, groups, startedWith } of spenders) {
    const rowsOfGroup = (group: ReplyGroup, before?: ReplyGroup) => {
      const coveredBy = billing.coveredBy(group.first);
      const billedAs = coveredBy === undefined ? group.first.model : askedFor(group, startedWith?.(group.first));
      return rowsOf(group, { spender, coveredBy, billedAs, previous: before && lastOf(before) });
    };
    for (const [index, group] of groups.entries()) rows.push(...rowsOfGroup(group, groups[index - 1]));
    if (spender.role !== 'other') misses.push(...missesIn(groups, compactions.get(spender.agentId) ?? [], rowsOfGroup));
  }
  return { rows, misses };
}

const reuseOthers = reuser<{ askedFor: AskedModel; others: Bookings }>();

export function bookingsOf(sources: BookingSources, billing: Billing): Bookings {
  const { roster, subagents, total } = sources;
  const main = mainSpenders(sources);
  // The main thread bears on how the others were billed only by its replies under the total.
  const underTotal = roster.summaryOf(MAIN).groups.filter(({ first }) => covers(total, first));
  const inputs = [roster.threadOwners, sources.inputKind, sources.mainModel, ...billing.totals, ...underTotal];
  const { askedFor, others } = reuseOthers(subagents, inputs, () => {
    const spenders = otherSpenders(sources);
    const groups = total ? [...main, ...spenders].flatMap((one) => one.groups) : [];
    const askedFor = askedModelOf(
      total?.bills ?? [],
      groups.filter(({ first }) => billing.isBilled(first)),
    );
    return { askedFor, others: book(spenders, sources, billing, askedFor) };
  });
  const { rows, misses } = book(main, sources, billing, askedFor);
  return { rows: rows.concat(others.rows), misses: misses.concat(others.misses) };
}
