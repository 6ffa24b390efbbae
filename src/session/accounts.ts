// Everything about money in a run: the charges, the consultations that explain some of them, and the totals.
import { counted } from '../basics/figures.ts';
import { unique } from '../basics/lists.ts';
import { MAIN, type Mark, type Reply, type Total } from '../formats/events.ts';
import { shortName } from '../models/identity.ts';
import { mergeBills, runOf } from './bills.ts';
import { type Charge, chargesOf, covers, type Pricing } from './charges.ts';
import { type Consultation, consultationsOf, succeeded } from './consultations.ts';
import { ofType } from './facts.ts';
import type { Evidence } from './fold.ts';
import { balance, type Cost, withClientPrices } from './ledger.ts';
import { advisorBills, unseenCharges } from './log-split.ts';
import type { Roster } from './roster.ts';
import type { Subagent } from './subagents.ts';

interface Spending {
  readonly evidence: Evidence;
  readonly roster: Roster;
  readonly marks: readonly Mark[];
  readonly replies: readonly Reply[];
  /** The main thread's replies that are not its work. */
  readonly housekeeping: readonly Reply[];
  readonly totals: readonly Total[];
  readonly total: Total | undefined;
  readonly mainModel: string | undefined;
  readonly subagents: readonly Subagent[];
  readonly pricing: Pricing;
  readonly statusLineUsd: number | undefined;
  readonly hasMovedOn: (agentId: string | null, at: number) => boolean;
}

/** A bare result still gives the usage of its last reply, and with it any consultation in that reply. */
function lastReplyOf({ evidence, total, mainModel }: Spending): Reply[] {
  const usage = total?.result?.lastUsage;
  if (evidence.inputKind !== 'result' || !usage || !mainModel) return [];
  const { id, at, seq } = total;
  return [
    {
      kind: 'reply',
      id,
      thread: MAIN,
      at,
      seq: seq - 1,
      endedAt: at,
      model: mainModel,
      usage,
      stop: 'end_turn',
      usesTool: false,
    },
  ];
}

function replyCharges(spending: Spending): Charge[] {
  const { roster, total, marks, pricing } = spending;
  const housekeeping = new Set(spending.housekeeping);
  const logModel = ofType(marks, 'request').findLast(({ opensTurn }) => opensTurn)?.model;
  const charges: Charge[] = [];
  for (const reply of spending.replies.concat(lastReplyOf(spending))) {
    const agentId = roster.agentOf(reply.thread);
    const role = agentId ? 'subagents' : agentId === null && !housekeeping.has(reply) ? 'main' : 'other';
    charges.push(...chargesOf(reply, { role, agentId }, total, logModel, pricing));
  }
  return charges;
}

/** What is known to be missing from the part that the client's total does not cover. */
function gapsOf(
  { total, marks, subagents }: Spending,
  charges: readonly Charge[],
  consultations: readonly Consultation[],
): string[] {
  const later = charges.filter(({ covered }) => !covered);
  const isLater = (at: number) => !covers(total, { id: '', at, seq: at > (total?.at ?? 0) ? Infinity : 0 });
  const partial = unique(later.filter(({ reply }) => !reply?.stop).map(({ reply }) => reply)).length;
  const unpriced = unique(later.filter(({ usd }) => usd === undefined).map(({ model }) => shortName(model)));
  const hidden = subagents.filter(
    (agent) => !agent.onDisk && (agent.status === 'running' || isLater(agent.stints.at(-1)?.to ?? 0)),
  ).length;
  const unread = ofType(marks, 'misfit', 'damage').filter(
    (mark) => (mark.type === 'misfit' || mark.mayBeReply) && !covers(total, mark),
  ).length;
  const uncosted = consultations.filter((asked) => succeeded(asked) && !asked.tokens && isLater(asked.at)).length;
  return [
    unread > 0 && `${counted(unread, 'record')} could not be read`,
    unpriced.length > 0 && `no price for ${unpriced.join(', ')}`,
    partial > 0 && `no final usage for ${counted(partial, 'reply', 'replies')}`,
    hidden > 0 && `no transcript for ${counted(hidden, 'subagent')}`,
    uncosted > 0 && `no usage for ${counted(uncosted, 'consultation')}`,
  ].filter((gap) => gap !== false);
}

export function accountsOf(spending: Spending): { cost: Cost; consultations: Consultation[] } {
  const { evidence, roster, total, totals, mainModel, subagents, pricing, statusLineUsd, hasMovedOn } = spending;
  const { facts, inputKind, isFork } = evidence;
  const { carriedUsd, bills } =
    total && inputKind !== 'transcript'
      ? runOf(totals, total)
      : { carriedUsd: 0, bills: mergeBills(total?.bills ?? []) };

  let charges = withClientPrices(replyCharges(spending), bills);
  let advisorModel: string | undefined;
  if (total && (inputKind === 'log' || inputKind === 'result')) {
    const log = {
      results: totals.filter((other) => other === total || covers(total, other)),
      bills,
      seen: charges.filter(({ covered }) => covered),
      mainModel,
      subagents,
      unpricedAdvice: consultationsOf(facts, roster, charges, hasMovedOn).some(
        (asked) => succeeded(asked) && !asked.tokens,
      ),
      showsSubagents: inputKind === 'log',
    };
    const [bill, rival] = advisorBills(log);
    advisorModel = rival ? undefined : bill?.model;
    charges = [...charges, ...unseenCharges(log, pricing)];
  }

  const gaps = gapsOf(spending, charges, consultationsOf(facts, roster, charges, hasMovedOn));
  const cost = balance({ charges, total, carriedUsd, isFork, gaps, statusLineUsd });
  const consultations = consultationsOf(facts, roster, cost.charges, hasMovedOn).map((asked) =>
    succeeded(asked) && !asked.model ? { ...asked, model: advisorModel } : asked,
  );
  return { cost, consultations };
}
