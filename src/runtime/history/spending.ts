// Prices a session's figures with the ledger of `report`, and cuts the result into parts that any grouping can add up.

import type { Role, UsageRow } from '../../analysis/money/books.ts';
import type { Cost } from '../../analysis/money/ledger.ts';
import type { CostBasis } from '../../basics/figures.ts';
import { byText, countWhile } from '../../basics/lists.ts';
import type { PriceList } from '../../client/models/prices.ts';
import { NO_TOKENS, type Tokens } from '../../client/models/tokens.ts';
import { quarterOf } from './calendar.ts';
import { branchOf, type SessionFigures } from './entry.ts';
import { NO_SKILL, UNKNOWN } from './groupings.ts';
import { NO_SAVINGS, type PossibleSaving, savingsIn, savingsInMiss } from './savings.ts';

/** What one spender spent in one quarter hour, on one branch and model. */
export interface Spend {
  /** 0 where the input gives no time. */
  readonly at: number;
  readonly role: Role;
  /** A subagent's type, or else the role. */
  readonly agent: string;
  readonly branch: string;
  readonly skill: string;
  readonly model: string;
  readonly usd: number;
  readonly tokens: Tokens;
  readonly cacheMissUsd: number;
  readonly consultations: number;
  readonly denials: number;
  readonly prompts: number;
  readonly savings: readonly PossibleSaving[];
}

export interface SessionSpending {
  readonly id: string;
  readonly project: string;
  /** Of its transcript or log. Absent once that has been deleted. */
  readonly path: string | undefined;
  readonly usd: number;
  readonly basis: CostBasis;
  /** Why it is a floor. */
  readonly gaps: readonly string[];
  readonly spends: readonly Spend[];
}

type Place = Pick<UsageRow, 'at' | 'role' | 'agentType' | 'branch' | 'skill' | 'model'>;

const spendAt = (
  { at, role, agentType, skill = NO_SKILL, model }: Place,
  branch: string | undefined,
): { -readonly [Key in keyof Spend]: Spend[Key] } => ({
  at,
  role,
  agent: role === 'subagents' ? (agentType ?? UNKNOWN) : role,
  branch: branch || UNKNOWN,
  skill,
  model,
  usd: 0,
  tokens: NO_TOKENS,
  cacheMissUsd: 0,
  consultations: 0,
  denials: 0,
  prompts: 0,
  savings: NO_SAVINGS,
});

export function spendingOf(
  figures: SessionFigures,
  cost: Cost,
  prices: PriceList,
  path: string | undefined,
): SessionSpending {
  const mainRows = figures.books.rows.filter(({ role }) => role === 'main');
  const spends: Spend[] = [];
  const add = (place: Place) => {
    const spend = spendAt(place, branchOf(place, mainRows));
    spends.push(spend);
    return spend;
  };
  for (const charge of cost.charges) {
    const spend = add(charge);
    spend.usd = charge.usd ?? 0;
    spend.tokens = charge.tokens;
    spend.savings = savingsIn(charge, prices);
  }
  for (const miss of cost.cacheMisses) {
    const spend = add(miss);
    spend.cacheMissUsd = miss.usd;
    spend.savings = savingsInMiss(miss, prices);
  }
  const replyTimes = mainRows.map(({ at }) => at).sort((a, b) => a - b);
  for (const incident of figures.incidents) {
    const { kind, at } = incident;
    // A prompt counts on the day of the reply that it paid for.
    const answeredAt =
      kind === 'prompt' ? replyTimes[countWhile(replyTimes, (time) => time < quarterOf(at))] : undefined;
    add({ ...incident, at: answeredAt ?? at })[`${kind}s`] = 1;
  }
  // A floor with no figure at all must still mark the total.
  if (spends.length === 0 && cost.basis === 'floor') add({ at: figures.lastAt, role: 'other', model: UNKNOWN });
  const { runUsd: usd, basis, gaps } = cost;
  return { id: figures.id, project: figures.project, path, usd, basis, gaps, spends };
}

/** One session may be seen twice, as when its transcript was copied. The one that shows more counts. */
export function fullestOfEach(sessions: Iterable<SessionSpending>): SessionSpending[] {
  const byId = new Map<string, SessionSpending>();
  for (const session of sessions) {
    const rival = byId.get(session.id);
    if (!rival || session.usd > rival.usd || (session.usd === rival.usd && !rival.path)) byId.set(session.id, session);
  }
  // Sums in floating point depend on their order, which the threads must not decide.
  return [...byId.values()].sort((a, b) => byText(a.id, b.id));
}
