// Which turn caused each line of the main thread, each subagent and each charge. A turn is given by its index.
import { countWhile, groupBy, sum } from '../../basics/lists.ts';
import { reuser } from '../../basics/reuse.ts';
import { sameModel } from '../../client/models/identity.ts';
import type { Place, Total } from '../../client/records/events.ts';
import { type Charge, usdOf } from '../money/charges.ts';
import { rootLaunchesOf } from '../session/launches.ts';
import type { Roster } from '../session/roster.ts';
import type { Subagent } from '../session/subagents.ts';
import type { ReplyGroup } from '../summaries/reply-groups.ts';
import type { TurnStart } from './starts.ts';

export interface TurnOwners {
  ofLine(place: Pick<Place, 'seq'>): number;
  ofAgent(agentId: string): number;
  /** Each turn's work on the main thread. */
  readonly replies: ReadonlyMap<number, readonly ReplyGroup[]>;
  /** Each turn's subagents. A list stays the same object until the subagents or the turns change. */
  readonly crews: ReadonlyMap<number, readonly Subagent[]>;
  /** The parts of a charge. They add up to it. */
  ofCharge(charge: Charge): { turn: number; usd: number }[];
}

/** How much output each result added to what a charge is for: the main loop's own, or the rest of a model's bill. */
function outputAddedBy(results: readonly Total[], { role, billedAs }: Charge, mainModel: string | undefined): number[] {
  const billedBy = (total: Total | undefined) =>
    sum(total?.bills ?? [], ({ model, tokens }) => (sameModel(model, billedAs) ? tokens.output : 0));
  const sharesBill = mainModel !== undefined && sameModel(mainModel, billedAs);
  return results.map((total, index) => {
    const own = total.result?.mainTokens?.output ?? 0;
    if (role === 'main') return own;
    const sinceLast = total.result?.sinceLast;
    const added = sinceLast ? billedBy({ ...total, bills: sinceLast }) : billedBy(total) - billedBy(results[index - 1]);
    return Math.max(0, added - (sharesBill ? own : 0));
  });
}

interface OwnerSources {
  readonly starts: readonly TurnStart[];
  readonly results: readonly Total[];
  readonly work: readonly ReplyGroup[];
  readonly roster: Roster;
  readonly subagents: readonly Subagent[];
  readonly mainModel: string | undefined;
}

const reuseCrews = reuser<{ byAgent: Map<string | null, number>; crews: TurnOwners['crews'] }>();

/** What comes before any prompt belongs to the first turn. */
export function turnOwnersOf({ starts, results, work, roster, subagents, mainModel }: OwnerSources): TurnOwners {
  const lastThat = (hasBegun: (start: TurnStart) => boolean) => Math.max(0, countWhile(starts, hasBegun) - 1);
  const ofLine = ({ seq }: Pick<Place, 'seq'>) => lastThat((start) => start.seq <= seq);
  const ofTime = (at: number) => lastThat((start) => start.at <= at);

  const { byAgent, crews } = reuseCrews(
    subagents,
    [roster.threadOwners, ...starts.flatMap(({ at, seq }) => [at, seq])],
    () => {
      const roots = rootLaunchesOf(subagents, roster);
      const byAgent = new Map<string | null, number>();
      for (const { id, parentId, startedAt } of subagents) {
        const root = roots.get(id);
        byAgent.set(id, root ? ofLine(root) : (byAgent.get(parentId) ?? ofTime(startedAt)));
      }
      return { byAgent, crews: groupBy(subagents, ({ id }) => byAgent.get(id) ?? 0) };
    },
  );
  const ofAgent = (agentId: string) => byAgent.get(agentId) ?? 0;

  const ofResult = (result: Total, index: number) => (starts[0]?.prompt ? ofLine(result) : index);
  const replies = groupBy(work, ({ first }) => ofLine(first));
  const mayHaveSpent = (turn: number, { role, model }: Charge) =>
    role !== 'main' || (replies.get(turn)?.some(({ first }) => sameModel(first.model, model)) ?? true);

  /** What only a log's results show is shared among them. */
  const ofUnseen = (charge: Charge) => {
    const outputs = outputAddedBy(results, charge, mainModel);
    const shares = results
      .map((result, index) => ({ turn: ofResult(result, index), output: outputs[index] ?? 0 }))
      .filter(({ turn }) => mayHaveSpent(turn, charge));
    const whole = sum(shares, ({ output }) => output);
    if (whole === 0) return [{ turn: ofLine(results.at(-1) ?? { seq: 0 }), usd: usdOf(charge) }];
    return shares.map(({ turn, output }) => ({ turn, usd: (usdOf(charge) * output) / whole }));
  };
  const ofCharge = (charge: Charge) => {
    const { agentId, firstReply, at } = charge;
    if (!firstReply) return ofUnseen(charge);
    const turn = agentId ? ofAgent(agentId) : agentId === null ? ofLine(firstReply) : ofTime(at);
    return [{ turn, usd: usdOf(charge) }];
  };
  return { ofLine, ofAgent, replies, crews, ofCharge };
}
