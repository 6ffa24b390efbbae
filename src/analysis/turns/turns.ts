// What each prompt caused, and what that cost.
import { NO_TEXT } from '../../basics/excerpt.ts';
import { withoutRoundingNoise } from '../../basics/figures.ts';
import { countWhile, groupBy, sum, unique } from '../../basics/lists.ts';
import { reuser } from '../../basics/reuse.ts';
import { type Excerpt, MAIN, type Mark, type Place, type Total } from '../../client/records/events.ts';
import type { Charge } from '../money/charges.ts';
import type { Roster } from '../session/roster.ts';
import type { Subagent } from '../session/subagents.ts';
import { lastOf, type ReplyGroup } from '../summaries/reply-groups.ts';
import type { Summary } from '../summaries/summary.ts';
import { hasSucceeded, mergeTallies, type ToolTally, tallyOf } from '../summaries/tool-calls.ts';
import type { Checked } from '../trust/checked.ts';
import { checkedBefore, type Trust } from '../trust/trust.ts';
import { type TurnOwners, turnOwnersOf } from './owners.ts';
import { turnStartsOf } from './starts.ts';

export interface Turn {
  /** That of its prompt's mark, where it has one. */
  readonly id: string;
  /** Empty where the input does not record it, as most logs do not. */
  readonly prompt: Excerpt;
  readonly at?: number;
  /** When the main thread last replied in it. Absent while it runs. */
  readonly endedAt?: number;
  readonly lastWords?: Excerpt;
  /** With its consultations and its subagents, and without housekeeping. */
  readonly costUsd: number;
  /** Its subagents' too. */
  readonly calls: number;
  readonly failedCalls: number;
  readonly subagentIds: readonly string[];
  readonly files: readonly string[];
  /** As it stood when the turn ended. */
  readonly checked: Checked;
  /** Where the next turn begins on the main thread. */
  readonly end?: Place;
}

interface TurnSources {
  readonly mainMarks: readonly Mark[];
  readonly totals: readonly Total[];
  readonly work: readonly ReplyGroup[];
  readonly roster: Roster;
  readonly subagents: readonly Subagent[];
  readonly trust: Trust;
  readonly charges: readonly Charge[];
  readonly mainModel: string | undefined;
  readonly isLastTurnOver: boolean;
}

/** Counts the main thread's plain successes in a turn. A summary keeps only a signature and a line for each. */
function plainCallCounter({ plainSuccesses }: Summary, owners: TurnOwners): (turn: number) => number {
  const lines = plainSuccesses.filter((_, index) => index % 2 === 1).sort((a, b) => a - b);
  const upTo = (turn: number) => countWhile(lines, (seq) => owners.ofLine({ seq }) <= turn);
  return (turn) => upTo(turn) - upTo(turn - 1);
}

const NO_CREW: readonly Subagent[] = [];
const reuseWork = reuser<{ subagentIds: string[]; tools: ToolTally[] }>();

const workOfCrew = (crew: readonly Subagent[], { summaryOf }: Roster) =>
  reuseWork(crew, [], () => ({
    subagentIds: crew.map(({ id }) => id),
    tools: mergeTallies(crew.flatMap(({ id }) => summaryOf(id).tools)),
  }));

function costsByTurn(charges: readonly Charge[], owners: TurnOwners): Map<number, number> {
  const costs = new Map<number, number>();
  for (const charge of charges) {
    for (const { turn, usd } of owners.ofCharge(charge)) costs.set(turn, (costs.get(turn) ?? 0) + usd);
  }
  return costs;
}

export function turnsOf(sources: TurnSources): Turn[] {
  const { mainMarks, work, roster, subagents, mainModel, isLastTurnOver } = sources;
  const results = sources.totals.filter(({ result }) => result);
  const charges = sources.charges.filter(({ role }) => role !== 'other');
  const starts = turnStartsOf({ marks: mainMarks, results, work, hasReplies: charges.length > 0 });
  const owners = turnOwnersOf({ starts, results, work, roster, subagents, mainModel });

  const costs = costsByTurn(charges, owners);
  const plainCallsIn = plainCallCounter(roster.summaryOf(MAIN), owners);
  const notableCalls = groupBy(roster.summaryOf(MAIN).notableCalls, ({ call }) => owners.ofLine(call));
  const edits = groupBy(
    roster.calls.filter((made) => made.call.file && hasSucceeded(made)),
    ({ call }) => {
      const agentId = roster.agentOf(call.thread);
      return agentId === MAIN ? owners.ofLine(call) : agentId && owners.ofAgent(agentId);
    },
  );

  return starts.map(({ prompt, at }, index): Turn => {
    const groups = owners.replies.get(index) ?? [];
    const last = groups.at(-1);
    const end = starts[index + 1];
    const { subagentIds, tools } = workOfCrew(owners.crews.get(index) ?? NO_CREW, roster);
    const tallies = [...(notableCalls.get(index) ?? []).map(tallyOf), ...tools];
    return {
      id: prompt?.id ?? `turn:${index}`,
      prompt: { text: prompt?.text ?? NO_TEXT, source: prompt?.source },
      at: (prompt ? at : groups[0]?.first.at || at) || undefined,
      endedAt: (last && (end || isLastTurnOver) && lastOf(last).endedAt) || undefined,
      lastWords: groups.findLast(({ words }) => words)?.words,
      costUsd: withoutRoundingNoise(costs.get(index) ?? 0),
      calls: plainCallsIn(index) + sum(tallies, ({ calls }) => calls),
      failedCalls: sum(tallies, ({ failed }) => failed),
      subagentIds,
      files: unique((edits.get(index) ?? []).flatMap(({ call }) => call.file ?? [])),
      checked: checkedBefore(sources.trust, end),
      end: end && { thread: MAIN, at: end.at, seq: end.seq },
    };
  });
}
